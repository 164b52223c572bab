#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.h"
#include "harness/run/result.h"

namespace s3dref::conform {

// The results other than a pass that a project has accepted, as lines of "STATUS NAME" in a file. A
// `failed` one goes on with " # way: WORDS".
class KnownFailures {
 public:
  KnownFailures() = default;
  // Throws scene::FileError, with the line.
  explicit KnownFailures(const std::filesystem::path& file, Limits limits = {});

  std::vector<std::string> names() const;
  bool expects(const std::string& name) const { return entries_.contains(name); }

  // Turns a listed failure into `known`, and any change into a failure.
  void compare(const std::string& name, harness::CaseResult& result) const;
  // Makes the list agree with this result, which becomes `updated` if it did not.
  void learn(const std::string& name, harness::CaseResult& result);

  // Sorted by name. Comments stay with the entries that they are above or beside.
  std::string text() const;
  // Of the entries alone.
  std::string fingerprint() const;

 private:
  struct Failure {
    harness::Status status = harness::Status::failed;
    std::optional<harness::Way> way = std::nullopt;

    bool operator==(const Failure&) const = default;
  };

  struct Entry {
    Failure failure;
    std::string above;
    std::string beside;
  };

  // What the list should say of a case with this result.
  static std::optional<Failure> failureIn(const harness::CaseResult& result);
  static std::string quote(const Failure& failure);
  std::optional<Failure> listedFor(const std::string& name) const;

  std::string heading_;  // comments up to the last blank line before the first entry
  std::string footer_;
  std::map<std::string, Entry> entries_;
};

}  // namespace s3dref::conform
