#pragma once

#include <functional>
#include <string>
#include <vector>

#include "oracle/suspects/tampering.h"

// The usual suspects: the mistakes that renderers of Stage3D make most often.
namespace s3dref::oracle {

struct Suspect {
  std::string name;    // for programs, such as "mipmaps-ignored"
  std::string charge;  // for people, such as "mipmaps are ignored"
  // It alters either the commands or the finished frame.
  Tampering tampering = {};
  std::function<BitmapData(BitmapData)> ofFrame = nullptr;
  bool isOfOneScene = false;  // it names a call
};

// What a scene's draws use, which rules out the suspects that could change nothing.
struct SceneSurvey {
  void note(const raster::Draw& draw, const DrawPlace& place);

  bool samples = false;
  bool samplesNearest = false;
  bool samplesLinear = false;
  bool samplesAnisotropic = false;
  bool samplesMipNearest = false;
  bool samplesMipLinear = false;
  bool clamps = false;
  bool repeats = false;
  bool blendsPremultiplied = false;
  bool testsStencil = false;
  bool rendersToTexture = false;
  std::size_t drawCount = 0;
  std::vector<std::size_t> drawCalls;  // by DrawPlace::ordinal
};

std::vector<Suspect> suspectsOfTheFrame();
std::vector<Suspect> suspectsOfTheCommands(const SceneSurvey& survey);
Suspect missingDraw(const scene::Script& script, const SceneSurvey& survey, std::size_t ordinal);

}  // namespace s3dref::oracle
