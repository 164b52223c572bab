#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "s3dref/context3d.h"

namespace s3dref {

// Writes down, for as long as it lives, what is done with a context and its resources, as a scene that
// replays to the same bits (docs/library.md). Use it on the context's thread.
class Recorder {
 public:
  // Throws std::logic_error if the context has been used, or has a recorder.
  explicit Recorder(const Context3D& context);
  Recorder(Recorder&&) noexcept;
  Recorder& operator=(Recorder&&) noexcept;
  ~Recorder();

  // The calls so far, with all their data. Both throw std::runtime_error if a scene file cannot hold them.
  std::string text() const;
  void save(const std::filesystem::path& file) const;

 private:
  class Transcript;
  std::unique_ptr<Transcript> transcript_;
};

}  // namespace s3dref
