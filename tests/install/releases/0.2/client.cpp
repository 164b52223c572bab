#include <s3dref/check.h>
#include <s3dref/png.h>
#include <s3dref/scene.h>

#include <iostream>

using namespace s3dref;

int main() {
  const Scene scene = Scene::load("scenes/level/floor.json", {.limitFactor = 2});
  for (const char* picture : {"scenes/level/floor.golden.1.png", "scenes/level/floor.golden.png"}) {
    const RangeResult result =
        checkRanges(scene, loadPng(picture), {.subPixelBits = 8, .timeLimit = std::chrono::minutes(5)});
    std::cout << "passed " << (result.verdict == Verdict::passed) << ", failed "
              << (result.verdict == Verdict::failed) << ", narrow " << (result.narrowShare > 0.5)
              << ", warnings " << result.warnings.size() << '\n';
  }
}
