#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace s3dref::agal {

// Stage3D's error numbers for programs.
enum class Fault {
  tooShort = 3615,
  badMagic = 3616,
  badVersion = 3617,
  badTypeTag = 3618,
  badType = 3619,
  opcodeOutOfRange = 3620,
  opcodeNotImplemented = 3621,
  fragmentOpcode = 3622,
  nestingUnderflow = 3623,
  nestingOverflow = 3624,
  constantSources = 3625,
  unusedDestination = 3627,
  maskNotXyz = 3628,
  tooManyTokens = 3629,
  notFragmentProgram = 3630,
  notVertexProgram = 3631,
  varyingUnwritten = 3632,
  varyingPartial = 3633,
  colourUnwritten = 3634,
  positionUnwritten = 3635,
  unusedSource = 3636,
  samplerInVertexProgram = 3637,
  samplerMisplaced = 3638,
  indirectInFragmentProgram = 3639,
  indirectNotConstant = 3640,
  indirectCoordinates = 3641,
  badIndexType = 3642,
  indirectFieldsSet = 3643,
  varyingRead = 3644,
  attributeRead = 3645,
  outputRead = 3646,
  temporaryUnwritten = 3647,
  componentUnwritten = 3648,
  samplerWritten = 3649,
  varyingWritten = 3650,
  attributeWritten = 3651,
  constantWritten = 3652,
  emptyMask = 3653,
  reservedBits = 3654,
  unknownRegisterType = 3655,
  samplerRange = 3656,
  varyingRange = 3657,
  attributeRange = 3658,
  constantRange = 3659,
  outputRange = 3660,
  temporaryRange = 3661,
  cubeWraps = 3662,
  badDimension = 3664,
  badFilter = 3665,
  badMipmap = 3666,
  badWrap = 3667,
  badSpecialFlag = 3668,
  matrixSwizzled = 3689,
  samplerMissing = 3693,
  samplerConflict = 3696,
  colourMasked = 3701,
  swizzleNotScalar = 3703,
  versionAboveProfile = 3725,
  version2Opcode = 3726,
  blockLeftOpen = 3739,
  computedCoordinatesInBlock = 3741,
  derivativeInBlock = 3742,
  colourWrittenTwice = 3744,
  emptyBranch = 3748,
  depthOutputRange = 3749,
  depthInVertexProgram = 3750,
  outputInBlock = 3751,
  strayElse = 3752,
  depthMask = 3756,
  versionsDiffer = 3757,
  constantCondition = 3758,
  colourGap = 3775,
  instanceIdWritten = 3786,
  instanceIdInFragmentProgram = 3788,
  vertexOpcode = 3803,
  anisotropicVertexSampler = 3804,
};

// Where the validator is looking. A message mentions as much of it as Flash's does.
struct Site {
  std::string_view program = "";
  std::size_t token = 0;  // from 1
  std::string_view opcode = "";
  std::string_view operand = "";

  // `value` is the offending number, for the messages that quote one.
  std::string describe(Fault fault, std::size_t value = 0) const;
  [[noreturn]] void reject(Fault fault, std::size_t value = 0) const;

  void require(bool holds, Fault fault, std::size_t value = 0) const {
    if (!holds) reject(fault, value);
  }
};

}  // namespace s3dref::agal
