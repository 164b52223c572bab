// usage: hash_scenes [ENGINE HOST_SETTING < LIST]
// Prints the colour, depth and stencil hashes of every frame of the listed scenes. ENGINE is "reference" or
// an instruction set; without arguments, the program lists those that it has. The setting "compile-at-once"
// turns every shader into machine code, and not only those that run for long.
#include <iostream>

#include "agal_vm/machine_code/machine_code.h"
#include "s3dref/enum_names.h"
#include "scene/play/frame_hash.h"
#include "scene/play/replay.h"
#include "tests/matrix/host_settings.h"

namespace s3dref::test {
namespace {

EngineOptions engineNamed(std::string_view name) {
  constexpr int kThreads = 2;  // so that threads of our own inherit the host's settings
  if (name == "reference") return {EngineKind::reference, kThreads};
  for (const InstructionSet set : availableInstructionSets()) {
    if (nameOf(set) == name) return {EngineKind::fast, kThreads, set};
  }
  throw std::invalid_argument("there is no engine " + std::string(name));
}

void compileAtOnce() {
  const agal::Routine empty;
  if (agal::writeX86({&empty, 1}, 8).entries.empty())
    throw std::runtime_error("this build compiles no shader");
  agal::batchesBeforeCompiling() = 0;
}

class HashPrinter : public scene::ReplayListener {
 public:
  void print(const std::string& file, const EngineOptions& engine) {
    file_ = file;
    scene::replay(scene::loadScript(file), {.engineOptions = engine, .readDepthStencil = true}, *this);
    requireHostSettings();
  }

 private:
  void afterCall(const scene::Call& /*call*/, scene::Session& /*session*/) override { requireHostSettings(); }
  bool wantsFrame(int /*index*/) override { return true; }

  void frame(scene::Frame&& frame) override {
    const auto& [width, height, samples] = frame.depthStencil;
    std::cout << file_ << ' ' << frame.index << ' ' << scene::colourHash(frame.image) << ' '
              << scene::depthHash(width, height, samples) << ' ' << scene::stencilHash(width, height, samples)
              << '\n';
  }

  void requireHostSettings() const {
    if (observeHostSettings() != host_)
      throw std::runtime_error(file_ + ": the host's settings were changed");
  }

  const std::string host_ = observeHostSettings();
  std::string file_;
};

}  // namespace
}  // namespace s3dref::test

int main(int argc, char** argv) try {
  using namespace s3dref;
  if (argc != 3) {
    std::cout << "reference\n";
    for (const InstructionSet set : availableInstructionSets()) std::cout << nameOf(set) << '\n';
    return 0;
  }
  if (argv[2] == std::string_view("compile-at-once")) {
    test::compileAtOnce();
  } else {
    test::applyHostSetting(argv[2]);
  }
  test::HashPrinter printer;
  for (std::string file; std::getline(std::cin, file);) printer.print(file, test::engineNamed(argv[1]));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
