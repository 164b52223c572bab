#pragma once

#include <cstddef>
#include <optional>

#include "base/limits.h"
#include "record/swf/bytes.h"
#include "scene/model/script.h"

// Reads what the stand-ins wrote; backends/web/stand_ins/s3dref/standins/Log.hx defines it.
namespace s3dref::record {

inline constexpr std::size_t kMaxLogBytes = std::size_t{8} << 30;
inline constexpr std::size_t kMaxLoggedCalls = std::size_t{1} << 26;

// If several viewports yield frames, the script has the `stage`; otherwise only that viewport's calls.
// Nothing says yet which calls throw. Throws swf::FormatError.
scene::Script readCallLog(swf::Bytes log, const scene::StageLayout& stage, Limits limits = {});

}  // namespace s3dref::record
