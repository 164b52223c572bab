#pragma once

#include <string>
#include <vector>

#include "oracle/conform/scene_judge.h"

namespace s3dref::oracle {

// The options that decide this judge's verdicts, as every machine spells them. `given` is as in
// ConformOptions::optionWords.
std::string decidingOptions(const SceneJudge& judge, const std::vector<std::string>& given);

}  // namespace s3dref::oracle
