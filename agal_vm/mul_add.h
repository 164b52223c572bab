#pragma once

namespace s3dref {

// a * b + c, rounded once, with no such instruction. Some C libraries' fmaf rounds twice.
float softwareMulAdd(float a, float b, float c);

}  // namespace s3dref
