// usage: write_random_scenes FOLDER COUNT
#include <fmt/format.h>

#include "base/os/files.h"
#include "conform/random/random_scene.h"

int main(int argc, char** argv) try {
  using namespace s3dref;
  if (argc != 3) throw std::invalid_argument("usage: write_random_scenes FOLDER COUNT");
  for (int seed = 0; seed < std::stoi(argv[2]); ++seed)
    s3dref::writeFile(fmt::format("{}/{:04}.json", argv[1], seed), s3dref::conform::randomScene(seed));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
