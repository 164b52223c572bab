#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "agal_vm/program.h"

namespace s3dref::agal {

// Why Program3D.upload refuses a pair of programs. what() is Flash's text, without "Error #NNNN: ".
struct Rejection : std::runtime_error {
  Rejection(int errorNumber, const std::string& message, bool argumentError = false)
      : runtime_error(message), number(errorNumber), isArgumentError(argumentError) {}

  int number;
  bool isArgumentError;  // otherwise its class is Error
  std::string culprit;   // "in 'mov oc, ft0'", if an instruction is at fault
};

// "Error #3647: TEXT (in 'mov oc, ft0')"
std::string describe(const Rejection& rejection);

struct LinkedPrograms {
  Program vertex;
  Program fragment;
};

// Makes the checks of Program3D.upload in Flash's order, and throws a Rejection at the first fault.
LinkedPrograms validate(std::span<const std::uint8_t> vertex, std::span<const std::uint8_t> fragment,
                        Profile profile);

// What the most able profile holds against one program, whatever it is paired with.
std::optional<Rejection> rejectionOf(std::span<const std::uint8_t> bytecode);

}  // namespace s3dref::agal
