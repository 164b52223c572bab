// Usage, from the project's root: canvas_examples NAME OUT.png [FRAME]

#include <s3dref/png.h>

#include <cstdio>
#include <map>
#include <string>

#include "examples.h"

int main(int argc, char** argv) try {
  const std::map<std::string, decltype(&drawRotatingCube)> examples = {
      {"rotating_cube", drawRotatingCube}, {"xml_cube", drawXmlCube}, {"lightmap_room", drawLightmapRoom}};
  if (argc < 3 || !examples.contains(argv[1])) {
    std::fputs("usage: canvas_examples rotating_cube|xml_cube|lightmap_room OUT.png [FRAME]\n", stderr);
    return 2;
  }
  s3dref::Canvas3D canvas(320, 240, 4);
  examples.at(argv[1])(canvas, "examples", argc > 3 ? std::stoi(argv[3]) : 0);
  s3dref::savePng(argv[2], canvas.image());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
