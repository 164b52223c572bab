// usage: hash_ranges INSTRUCTION_SET < LIST
// Prints the hashes of the lowest and highest last frame that a GPU may draw for each listed scene.
#include <iostream>

#include "oracle/range/bounds.h"
#include "s3dref/enum_names.h"
#include "scene/play/frame_hash.h"
#include "scene/play/replay.h"

int main(int argc, char** argv) try {
  using namespace s3dref;
  const InstructionSet set = enumFromName<InstructionSet>(argc > 1 ? argv[1] : "").value();
  for (std::string file; std::getline(std::cin, file);) {
    const scene::Script script = scene::loadScript(file);
    if (script.frameCount == 0) continue;
    const auto print = [&](oracle::FrameBounds&& bounds) {
      std::cout << file << ' ' << scene::colourHash(bounds.low) << ' ' << scene::colourHash(bounds.high)
                << '\n';
    };
    oracle::computeBounds(script, oracle::forOneFrame(script, {.instructionSet = set}), print);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
