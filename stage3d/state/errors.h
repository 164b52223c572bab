#pragma once

#include <span>
#include <string>
#include <string_view>

#include "s3dref/enum_names.h"
#include "s3dref/stage3d_error.h"

// Flash's error numbers, classes and texts, apart from the AGAL validator's.
namespace s3dref::stage3d {

struct ErrorText {
  int number;
  ErrorClass errorClass;
  std::string_view text;  // %1 and %2 stand for arguments
};

std::span<const ErrorText> errorTexts();

Stage3DError flashError(int number, const std::string& cause = {}, std::initializer_list<int> arguments = {});

// 2007 and 2008, with the parameter's name as Flash gives it.
Stage3DError nullArgument(std::string_view parameter);
Stage3DError unacceptedValue(std::string_view parameter, const std::string& cause = {});

// Refuses a value that was cast from a number with no name.
template <class Enum>
Enum accepted(Enum value, std::string_view parameter) {
  if (static_cast<std::size_t>(value) >= namesOf(value).size()) throw unacceptedValue(parameter);
  return value;
}

}  // namespace s3dref::stage3d
