#include "record/movie/movie_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "backends/common/backend.h"
#include "backends/web/parts.h"
#include "base/json/json.h"
#include "base/json/json_text.h"
#include "base/limits.h"
#include "base/os/child_program.h"
#include "base/os/files.h"
#include "harness/suites/discovery.h"
#include "rasterizer/argb.h"
#include "record/movie/call_log.h"
#include "record/movie/input_events.h"
#include "record/movie/instrument.h"
#include "scene/format/screenshots.h"

namespace s3dref::record {
namespace {

constexpr double kLeastSecondsToStart = 60;
constexpr double kUsualSecondsToWait = 10;
constexpr double kUsualSecondsToHang = 60;
constexpr StageSize kUsualPageSize = {800, 600};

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

std::string realPathAsJson(const std::filesystem::path& path) {
  const std::string real = canonical(path).string();
  if (asValidUtf8(real) != real) throw FileError(path, "the browser cannot open a path that is not UTF-8");
  return stringAsJson(real);
}

std::string realFolderAsJson(const std::filesystem::path& folder) {
  if (std::error_code error; !is_directory(folder, error)) throw FileError(folder, "there is no such folder");
  return realPathAsJson(folder);
}

// The other end of backends/web/record.mjs, which describes what the two say to each other.
class MovieRun {
 public:
  MovieRun(const std::filesystem::path& file, const RunOptions& options, const Warn& warn)
      : file_(file), options_(options), warn_(warn) {}

  scene::Script run(scene::FrameRange frames) {
    scene::Script script = isPage_ ? runPage(frames) : runSwf(frames);
    script.name = file_.string();
    const JsonTape tape =
        parseJson(readTextFile(*scratch_ / "screenshots.json", options_.limits), options_.limits);
    script.screenshots = scene::readScreenshots(JsonValue(tape));
    if (script.stage) {
      for (scene::Screenshot& screenshot : script.screenshots) screenshot.x = screenshot.y = 0;
    }
    return script;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw FileError(file_, cause); }

  scene::Script runSwf(scene::FrameRange frames) {
    swf::Movie movie = swf::loadMovie(file_, options_.limits);
    namesStage3D_ = instrument(movie, {});  // only to look at its code
    if (!namesStage3D_ && !mayLoadMovies(movie))
      fail("the movie never uses Stage3D: none of its code names it");
    const scene::StageLayout stage = stageOf(movie, options_.stageSize);
    const std::string job = jobFor({stage.width, stage.height}, frames);
    standIns_ = swf::loadMovie(backends::web::builtPart("stand_ins.swf"));
    runInBrowser(job);

    swf::Bytes log = readFile(*scratch_ / "calls.log", options_.limits, kMaxLogBytes);
    const bool madeContext = !log.empty();
    scene::Script script = readCallLog(std::move(log), stage, options_.limits);
    if (script.frameCount == 0) fail(whyNoFrame(madeContext));
    return script;
  }

  scene::Script runPage(scene::FrameRange frames) {
    readFile(file_, options_.limits);  // which says why, if it cannot
    runInBrowser(jobFor(options_.stageSize.value_or(kUsualPageSize), frames));
    const std::string text = readTextFile(*scratch_ / "calls.log", options_.limits, kMaxLogBytes);
    if (text.empty()) fail(whyNoFrame(false));
    scene::Script script = scene::parseScript(text, "the calls of " + file_.string(), {},
                                              {.limitFactor = options_.limits.factor});
    if (script.frameCount == 0) fail(whyNoFrame(true));
    for (scene::Call& call : script.calls) call.line = 0;
    return script;
  }

  std::string jobFor(StageSize size, scene::FrameRange frames) const {
    const std::filesystem::path real = canonical(file_);
    const std::filesystem::path root = options_.root.empty() ? real.parent_path() : options_.root;
    const std::string rootAsJson = realFolderAsJson(root);
    if (*real.lexically_relative(canonical(root)).begin() == "..")
      fail(fmt::format("it is not within its root, {}", root.string()));
    std::vector<std::string> mappings;
    mappings.reserve(options_.mappings.size());
    for (const auto& [url, folder] : options_.mappings)
      mappings.push_back(
          fmt::format(R"({{"url": {}, "folder": {}}})", stringAsJson(url), realFolderAsJson(folder)));
    const std::string events = !options_.spelledEvents.empty() ? options_.spelledEvents
                               : options_.inputEvents.empty()
                                   ? "[]"
                                   : loadInputEvents(options_.inputEvents, options_.limits);
    return fmt::format(
        R"({{"kind": "{}", "file": {}, "root": {}, "mappings": [{}], "width": {}, "height": {}, "firstFrame": {}, )"
        R"("frames": {}, "wait": {}, "maxLogBytes": {}, "events": {}}})",
        kind(), realPathAsJson(file_), rootAsJson, fmt::join(mappings, ", "), size.width, size.height,
        frames.first, frames.last + 1, 1000 * options_.secondsToWait.value_or(kUsualSecondsToWait),
        options_.limits.raised(kMaxLogBytes), events);
  }

  void runInBrowser(const std::string& job) {
    scratch_ = makeScratchFolder();
    const std::unique_ptr<ChildProgram> browser = startProgram(backends::web::nodeCommand("record.mjs"));
    writeFile(*scratch_ / "job.json", job);
    serve(*browser);
  }

  const char* kind() const { return isPage_ ? "page" : "movie"; }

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
      if (const auto text = message.find("obstacle")) obstacle_ = text->string();
      if (const auto time = message.find("time")) milliseconds_ = time->number();
      if (const auto name = message.find("instrument")) instrumentLoaded(*scratch_, name->string());
      browser.send(stringAsJson(scratch_->string()));
    }
  }

  std::string receive(ChildProgram& browser) const {
    const double toHang = options_.secondsToHang.value_or(kUsualSecondsToHang);
    const double seconds = milliseconds_ ? toHang : std::max(toHang, kLeastSecondsToStart);
    try {
      return browser.receive(ChildProgram::Seconds(seconds));
    } catch (const ChildFailure& failure) {
      if (failure.kind != ChildFailure::Kind::silent)
        fail(std::string("the browser broke down: it ") + failure.what());
      if (!milliseconds_) fail(fmt::format("the browser did not start in {} seconds (--timeout)", seconds));
      fail(fmt::format(
          "the {} hangs: it made no progress in {} seconds (--timeout), after {} ms on its own clock", kind(),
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
    if (!obstacle_.empty())
      return fmt::format("the {} presented no frame, after this: {}", kind(), obstacle_);
    const std::string inTime =
        fmt::format("in {} seconds on its clock; it may need --input or a longer --wait",
                    milliseconds_.value_or(0) / 1000);
    if (madeContext) return fmt::format("the {} got a Context3D, but presented no frame {}", kind(), inTime);
    if (isPage_) return "the page never uses Stage3D: it asked OpenFL for no Context3D " + inTime;
    if (namesStage3D_) return "the movie never uses Stage3D: it asked for no Context3D " + inTime;
    return "the movie never uses Stage3D: neither its code nor any that it loaded names it";
  }

  const std::filesystem::path& file_;
  const RunOptions& options_;
  const Warn& warn_;
  const bool isPage_ =
      harness::hasExtension(file_.string(), ".html") || harness::hasExtension(file_.string(), ".htm");
  std::string obstacle_;  // what most likely kept it from its frames
  std::shared_ptr<const std::filesystem::path> scratch_;
  swf::Movie standIns_;
  bool namesStage3D_ = false;
  std::optional<double> milliseconds_;  // the movie's clock, once it runs
};

}  // namespace

scene::Script runMovie(const std::filesystem::path& file, scene::FrameRange frames, const RunOptions& options,
                       const Warn& warn) {
  try {
    return MovieRun(file, options, warn).run(frames);
  } catch (const swf::FormatError& error) {
    throw FileError(file, error.what());
  }
}

}  // namespace s3dref::record
