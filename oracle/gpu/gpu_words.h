#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/gpu/gpu_model.h"

namespace s3dref::oracle {

inline constexpr std::array<std::string_view, 3> kPrecisionNames = {"strict", "desktop", "mobile"};

// The command-line options that give this model; none for the default one.
std::vector<std::string> wordsFor(const GpuModel& gpu);

}  // namespace s3dref::oracle
