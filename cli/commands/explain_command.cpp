#include <fmt/format.h>

#include <stdexcept>
#include <tuple>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "cli/options/command.h"
#include "cli/options/frame_arguments.h"
#include "cli/options/gpu_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/output/history_json.h"
#include "oracle/check/range_judge.h"
#include "oracle/debug/history_text.h"
#include "oracle/debug/pixel_range.h"
#include "oracle/verdict/likeness.h"

namespace s3dref::cli {
namespace {

class ExplainCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    const auto acceptPixel = [this](const std::string& given) {
      std::tie(question_.pixel.x, question_.pixel.y) = parsePixel(given, 0);
    };
    arguments.add("--pixel", "X,Y", "From the top left, counting from 0", acceptPixel).required = true;
    declareFrame(arguments, question_.frame);
    arguments.flag("--trace", question_.trace, "Show each AGAL instruction with its registers and texels");
    arguments.text("--texture", question_.texture, "The pixel is in this render texture").valueName = "ID";
    arguments.integer("--face", question_.face, "The side of that cube texture (default 0)", 0, 5);
    arguments.path("--picture", picture_, "Hold this picture's pixel against what a GPU may draw");
    declareOrigin(arguments, rules_);
    declareGpu(arguments, gpu_);
    arguments.flag("--json", json_, "Print the history as JSON");
    replay_.declareOrder(arguments);
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    if (question_.face != 0 && question_.texture.empty())
      throw std::invalid_argument("--face needs --texture");
    if (!picture_.empty() && !question_.texture.empty())
      throw std::invalid_argument("--picture shows a frame, so it takes no --texture");
    const scene::Script script = replay_.load(scene_);
    question_.order = replay_.replayOptions().order;
    if (!picture_.empty()) question_.order = TestOrder::gpu;
    const oracle::PixelHistory history = oracle::historyOfPixel(script, question_);
    Json json = historyAsJson(question_, history);
    std::string text = oracle::historyAsText(script, question_, history);
    if (!picture_.empty())
      addRange(script, rangeOfPixel(script, question_.pixel, history, gpu_.over()), json, text);
    json_ ? printJson(json) : fmt::print("{}", text);
    return ExitStatus::passed;
  }

 private:
  void addRange(const scene::Script& script, const oracle::PixelRange& range, Json& json,
                std::string& text) const {
    const auto [x, y] = question_.pixel;
    const std::optional<std::uint32_t> colour = pixelOver(readImage(picture_, limits), rules_, x, y);
    if (!colour)
      throw FileError(picture_, fmt::format("the picture does not reach pixel {},{} of the frame", x, y));
    const auto [low, high] = range.inFrame;
    const oracle::FrameBounds bounds{0, BitmapData(1, 1, low), BitmapData(1, 1, high), {}};
    const int excess = oracle::channelDistance(*colour, nearestInRange(bounds, 0, *colour));
    const auto rgba = [](std::uint32_t argb) {
      return oracle::storedColourOf({argb, 0}, raster::TexelFormat::bgra8);
    };
    Json& object = json["range"] = {{"low", rgba(low)}, {"high", rgba(high)},     {"picture", rgba(*colour)},
                                    {"excess", excess}, {"steps", Json::array()}, {"widened_by", nullptr},
                                    {"cause", nullptr}};
    text += "\nwhat a GPU may have there:\n";
    for (const auto& [call, after] : range.steps) {
      object["steps"].push_back(
          {{"call", call->index}, {"low", rgba(after.low)}, {"high", rgba(after.high)}});
      text += fmt::format("  after call {} ({}): {}\n", call->index, call->method().name,
                          oracle::colourRangeText(after.low, after.high));
    }
    text += fmt::format(
        "the picture has {}, which is {} {}\n", oracle::colourRangeText(*colour, *colour),
        excess > 0 ? fmt::format("{} {} outside", excess, excess == 1 ? "level" : "levels") : "within",
        oracle::colourRangeText(low, high));
    if (range.widest == nullptr) return;
    object["widened_by"] = range.widest->index;
    object["cause"] = range.cause;
    text += fmt::format("the range's width of {} comes mostly from {}: {}\n", range.inFrame.width(),
                        describeCall(script, *range.widest), range.cause);
  }

  std::filesystem::path picture_;
  oracle::RangeRules rules_;
  oracle::GpuChoice gpu_;
  std::filesystem::path scene_;
  oracle::PixelQuestion question_;
  bool json_ = false;
  ReplayArguments replay_{limits};
};

const Registration<ExplainCommand> kExplain("explain", "Tell the history of one pixel");

}  // namespace
}  // namespace s3dref::cli
