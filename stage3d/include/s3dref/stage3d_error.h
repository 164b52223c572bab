#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace s3dref {

enum class ErrorClass : std::uint8_t { Error, ArgumentError, RangeError, TypeError };

// What Flash throws. what() reads "RangeError #3669: Bad input size. (the cause)".
class Stage3DError : public std::runtime_error {
 public:
  Stage3DError(ErrorClass errorClass, int number, const std::string& message, const std::string& cause = {});

  ErrorClass errorClass() const { return class_; }
  int number() const { return number_; }
  const std::string& message() const { return message_; }  // Flash's text, without the number
  const std::string& cause() const { return cause_; }      // what was wrong with this call; may be empty

 private:
  ErrorClass class_;
  int number_;
  std::string message_;
  std::string cause_;
};

}  // namespace s3dref
