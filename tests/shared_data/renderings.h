#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "base/json/json.h"
#include "scene/play/replay.h"

namespace s3dref::test {

// The names in a folder of the shared data that end in `suffix`, without it; one empty name if there are
// none, so that the test exists and can report its skip.
std::vector<std::string> sharedNames(const std::filesystem::path& folder, const std::string& suffix);
std::string testNameFor(const testing::TestParamInfo<std::string>& info);

std::vector<scene::Frame> framesOf(const scene::Script& script, const EngineOptions& engine);

// `pixels` is that key of a case's answer.
void expectListedPixels(const BitmapData& image, const JsonValue& pixels);

// Colour, depth and stencil of every frame, on 1, 2 and 7 threads with each instruction set.
void expectFastEngineToGive(const std::vector<scene::Frame>& reference, const scene::Script& script);

}  // namespace s3dref::test
