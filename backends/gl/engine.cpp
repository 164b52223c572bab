#include "backends/gl/engine.h"

#include <fmt/format.h>

#include <set>

#include "backends/gl/batch.h"

namespace s3dref::backends::gl {
namespace {

// Calls may come from any thread, and moving the context between threads is slow. So they are recorded, and
// whichever call needs their result runs them all.
class RecordingEngine : public raster::Engine {
 public:
  explicit RecordingEngine(Notice notice) : notice_(std::move(notice)) {}

  void prepare(const raster::ProgramPtr& program) override {
    record([program](Batch& batch) { batch.prepare(*program); });
  }

  void reserve(const raster::Target& target) override {
    record([target](Batch& batch) { batch.reserve(target); });
  }

  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override {
    record([buffer, byteOffset, copy = std::vector(bytes.begin(), bytes.end())](
               Batch& batch) { batch.write(*buffer, byteOffset, copy); },
           bytes.size());
  }

  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override {
    const std::size_t byteCount = texels.bytes.size();
    record([texture, face, level, texels = std::move(texels)](
               Batch& batch) mutable { batch.write(*texture, face, level, std::move(texels)); },
           byteCount);
  }

  void clear(const raster::Target& target, const raster::Clear& values) override {
    reportSamples(target.samples);
    record([target, values](Batch& batch) { batch.clear(target, values); });
  }

  void draw(const raster::Target& target, raster::Draw call) override {
    reportSamples(target.samples);
    record([target, call = std::move(call)](Batch& batch) { batch.draw(target, call); });
  }

  void finish() override {
    flush([](Batch& /*batch*/) { glFinish(); });
  }

  void present(const raster::Target& target) override {
    flush([&](Batch& batch) {
      batch.present(target);
      glFinish();
    });
  }

  raster::Texels read(const raster::TexturePtr& texture, int face, int level) override {
    raster::Texels texels;
    flush([&](Batch& batch) { texels = batch.read(*texture, face, level); });
    return texels;
  }

  std::vector<std::uint32_t> readDepthStencil(const raster::Target& target) override {
    std::vector<std::uint32_t> values;
    flush([&](Batch& batch) { values = batch.readDepthStencil(target); });
    return values;
  }

 private:
  using Command = std::function<void(Batch&)>;

  static constexpr std::size_t kCommandBytes = 1024;  // roughly, for a draw
  static constexpr std::size_t kMostRecordedBytes = 4 << 20;

  void record(Command command, std::size_t dataBytes = 0) {
    recordedBytes_ += kCommandBytes + dataBytes;
    if (recordedBytes_ > kMostRecordedBytes) return flush(std::move(command));
    commands_.push_back(std::move(command));
  }

  void flush(Command last) {
    std::vector<Command> commands = std::exchange(commands_, {});
    commands.push_back(std::move(last));
    recordedBytes_ = 0;
    device_.run([&] {
      Batch batch;
      for (Command& command : commands) std::exchange(command, {})(batch);
    });
  }

  void reportSamples(int wanted) {
    const int given = device_.driver().gpu.samplesFor(wanted);
    if (given == wanted || !notice_ || !reportedSamples_.insert(wanted).second) return;
    notice_(
        fmt::format("{} cannot take {} samples a pixel, and takes {}", device_.driver().name, wanted, given));
  }

  Device& device_ = Device::instance();
  Notice notice_;
  std::set<int> reportedSamples_;
  std::vector<Command> commands_;
  std::size_t recordedBytes_ = 0;
};

}  // namespace

BackendFacts describeDriver() { return Device::instance().driver(); }

std::unique_ptr<raster::Engine> makeEngine(const Notice& notice) {
  return std::make_unique<RecordingEngine>(notice);
}

}  // namespace s3dref::backends::gl
