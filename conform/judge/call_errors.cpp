#include "conform/judge/call_errors.h"

#include <fmt/format.h>

#include <map>

namespace s3dref::conform {

std::vector<ErrorMismatch> compareErrors(const scene::Script& script, const backends::Rendering& rendering) {
  // An error without a number must not pass for success.
  std::map<std::size_t, int> thrown;
  for (const backends::ThrownError& error : rendering.errors)
    thrown[error.call] = error.number != 0 ? error.number : -1;
  std::vector<ErrorMismatch> mismatches;
  for (const scene::Call& call : script.calls) {
    const auto found = thrown.find(call.index);
    const int number = found != thrown.end() ? found->second : 0;
    if (number != call.throws) mismatches.push_back({call.index, call.throws, number});
  }
  return mismatches;
}

std::string describe(const scene::Script& script, const ErrorMismatch& mismatch) {
  std::string outcome = fmt::format("threw {}", mismatch.thrown);
  if (mismatch.thrown <= 0) outcome = mismatch.thrown == 0 ? "succeeded" : "threw an error with no number";
  return fmt::format(
      "call {} ({}) should {}, but {}", mismatch.call, script.calls[mismatch.call].method().name,
      mismatch.expected != 0 ? fmt::format("throw {}", mismatch.expected) : "succeed", outcome);
}

}  // namespace s3dref::conform
