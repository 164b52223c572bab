#include "record/movie/movie_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "backends/common/backend.h"
#include "backends/web/parts.h"
#include "base/json/json.h"
#include "base/json/json_text.h"
#include "base/limits.h"
#include "base/os/child_program.h"
#include "base/os/files.h"
#include "rasterizer/argb.h"
#include "record/movie/call_log.h"
#include "record/movie/input_events.h"
#include "record/movie/instrument.h"

namespace s3dref::record {
namespace {

constexpr double kLeastSecondsToStart = 60;

scene::StageLayout stageOf(const swf::Movie& movie, const std::optional<StageSize>& wanted) {
  const StageSize size = wanted.value_or(StageSize{movie.width(), movie.height()});
  scene::StageLayout stage;
  stage.width = std::clamp(size.width, 1, kLargestStageSide);
  stage.height = std::clamp(size.height, 1, kLargestStageSide);
  const auto background = std::ranges::find(movie.tags, swf::TagCode::setBackgroundColor, &swf::Tag::code);
  if (background != movie.tags.end() && background->body.size() >= 3)
    stage.color = argb::pack(background->body[0], background->body[1], background->body[2], 0);
  return stage;
}

// The other end of backends/web/record.mjs, which describes what the two say to each other.
class MovieRun {
 public:
  MovieRun(const std::filesystem::path& file, const RunOptions& options, const Warn& warn)
      : file_(file), options_(options), warn_(warn) {}

  scene::Script run(int frameCount) {
    swf::Movie movie = swf::loadMovie(file_, options_.limits);
    namesStage3D_ = instrument(movie, {});  // only to look at its code
    if (!namesStage3D_ && !mayLoadMovies(movie))
      fail("the movie never uses Stage3D: none of its code names it");
    const std::string path = canonical(file_).string();
    if (asValidUtf8(path) != path) fail("the browser cannot open a path that is not UTF-8");
    const scene::StageLayout stage = stageOf(movie, options_.stageSize);
    const std::string events =
        options_.inputEvents.empty() ? "[]" : loadInputEvents(options_.inputEvents, options_.limits);
    standIns_ = swf::loadMovie(backends::web::builtPart("stand_ins.swf"));

    scratch_ = makeScratchFolder();
    const std::filesystem::path& scratch = *scratch_;
    const std::unique_ptr<ChildProgram> browser = startProgram(backends::web::nodeCommand("record.mjs"));
    writeFile(
        scratch / "job.json",
        fmt::format(
            R"({{"movie": {}, "width": {}, "height": {}, "frames": {}, "wait": {}, "maxLogBytes": {}, "events": {}}})",
            stringAsJson(path), stage.width, stage.height, frameCount, 1000 * options_.secondsToWait,
            options_.limits.raised(kMaxLogBytes), events));
    serve(*browser);

    swf::Bytes log = readFile(scratch / "calls.log", options_.limits, kMaxLogBytes);
    const bool madeContext = !log.empty();
    scene::Script script = readCallLog(std::move(log), stage, options_.limits);
    if (script.frameCount == 0) fail(whyNoFrame(madeContext));
    script.name = file_.string();
    return script;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw FileError(file_, cause); }

  void serve(ChildProgram& browser) {
    while (true) {
      const JsonTape tape = parseJson(receive(browser));
      const JsonValue message(tape);
      if (message.find("done")) return;
      if (const auto cause = message.find("failed")) fail(std::string(cause->string()));
      if (const auto cause = message.find("badInput"))
        throw FileError(options_.inputEvents, std::string(cause->string()));
      if (const auto cause = message.find("unsupported"))
        throw backends::Unsupported(std::string(cause->string()));
      if (const auto text = message.find("warning"))
        warn_(fmt::format("{}: {}", file_.string(), text->string()));
      if (const auto time = message.find("time")) milliseconds_ = time->number();
      if (const auto name = message.find("instrument")) instrumentLoaded(*scratch_, name->string());
      browser.send(stringAsJson(scratch_->string()));
    }
  }

  std::string receive(ChildProgram& browser) const {
    const double seconds =
        milliseconds_ ? options_.secondsToHang : std::max(options_.secondsToHang, kLeastSecondsToStart);
    try {
      return browser.receive(ChildProgram::Seconds(seconds));
    } catch (const ChildFailure& failure) {
      if (failure.kind != ChildFailure::Kind::silent)
        fail(std::string("the browser broke down: it ") + failure.what());
      if (!milliseconds_) fail(fmt::format("Ruffle did not start in {} seconds (--timeout)", seconds));
      fail(fmt::format(
          "the movie hangs: it made no progress in {} seconds (--timeout), after {} ms on its own clock",
          seconds, *milliseconds_));
    }
  }

  void instrumentLoaded(const std::filesystem::path& scratch, std::string_view name) {
    try {
      swf::Movie movie = swf::parseMovie(readFile(scratch / "movie.swf", options_.limits), options_.limits);
      if (!instrument(movie, standIns_)) return;
      namesStage3D_ = true;
      updateFile(scratch / "movie.swf", swf::encodeMovie(movie, swf::Compression::none, options_.limits));
    } catch (const swf::FormatError& error) {
      fail(fmt::format("it loads {}, whose calls cannot be recorded: {}", inQuotes(name), error.what()));
    }
  }

  std::string whyNoFrame(bool madeContext) const {
    const std::string inTime =
        fmt::format("in {} seconds on its clock; it may need --input or a longer --wait",
                    milliseconds_.value_or(0) / 1000);
    if (madeContext) return "the movie got a Context3D, but presented no frame " + inTime;
    if (namesStage3D_) return "the movie never uses Stage3D: it asked for no Context3D " + inTime;
    return "the movie never uses Stage3D: neither its code nor any that it loaded names it";
  }

  const std::filesystem::path& file_;
  const RunOptions& options_;
  const Warn& warn_;
  std::shared_ptr<const std::filesystem::path> scratch_;
  swf::Movie standIns_;
  bool namesStage3D_ = false;
  std::optional<double> milliseconds_;  // the movie's clock, once it runs
};

}  // namespace

scene::Script runMovie(const std::filesystem::path& file, int frameCount, const RunOptions& options,
                       const Warn& warn) {
  try {
    return MovieRun(file, options, warn).run(frameCount);
  } catch (const swf::FormatError& error) {
    throw FileError(file, error.what());
  }
}

}  // namespace s3dref::record
