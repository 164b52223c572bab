#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace s3dref {

// The message lacks its subject: "ended with status 1".
struct ChildFailure : std::runtime_error {
  enum class Kind : std::uint8_t { ended, silent, outOfTurn };

  ChildFailure(Kind how, const std::string& predicate) : std::runtime_error(predicate), kind(how) {}

  Kind kind;
};

// A running program that exchanges lines of text on its standard input and output.
class ChildProgram {
 public:
  using Seconds = std::chrono::duration<double>;

  // Ends its input, then asks it to stop, then kills it and all that it started.
  virtual ~ChildProgram() = default;

  // Both throw ChildFailure.
  void send(std::string_view line);
  std::string receive(Seconds limit);

 protected:
  static constexpr std::chrono::seconds kTimeToQuit{3};  // after the end of its input

  bool owesAnswer() const { return owesAnswer_; }

 private:
  // Whether its input took the whole text.
  virtual bool write(std::string_view text) = 0;
  virtual std::string readWithin(int milliseconds) = 0;
  // How it has ended, if it has.
  virtual std::optional<std::string> ending() = 0;

  bool owesAnswer_ = true;
  std::string unread_;
};

// With no shell. It does not outlive this process. Throws std::system_error.
std::unique_ptr<ChildProgram> startProgram(std::vector<std::string> command);

// A new temporary folder. It goes with its last owner, or with this process, however that ends; but
// on Windows, that of a killed process stays until the next is made.
std::shared_ptr<const std::filesystem::path> makeScratchFolder();

}  // namespace s3dref
