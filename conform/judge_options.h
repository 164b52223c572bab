#pragma once

#include <string>
#include <vector>

#include "conform/judge/scene_judge.h"

namespace s3dref::conform {

// The options that decide this judge's verdicts, as every machine spells them. `given` is as in
// ConformOptions::optionWords.
std::string decidingOptions(const SceneJudge& judge, const std::vector<std::string>& given);

}  // namespace s3dref::conform
