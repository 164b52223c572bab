#include "stage3d/state/queued_engine.h"

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <future>
#include <numeric>
#include <stdexcept>

namespace s3dref::stage3d {
namespace {

// Reports each draw's firstIndex and each buffer write's offset, on the thread that it is called on.
class ProbeEngine : public raster::Engine {
 public:
  explicit ProbeEngine(std::function<void(int)> onCommand) : onCommand_(std::move(onCommand)) {}

  void write(const raster::BufferPtr&, std::size_t byteOffset, std::span<const std::uint8_t>) override {
    onCommand_(static_cast<int>(byteOffset));
  }
  void draw(const raster::Target&, raster::Draw call) override { onCommand_(call.firstIndex); }

  void write(const raster::TexturePtr&, int, int, raster::Texels) override {}
  void clear(const raster::Target&, const raster::Clear&) override {}
  void finish() override {}
  void present(const raster::Target&) override {}
  raster::Texels read(const raster::TexturePtr&, int, int) override { return {}; }
  std::vector<std::uint32_t> readDepthStencil(const raster::Target&) override { return {}; }

 private:
  std::function<void(int)> onCommand_;
};

constexpr int kSeveralBatches = 5 * QueuedEngine::kBatchCommands + 3;

void queueDraws(QueuedEngine& queue, int count) {
  for (int i = 0; i < count; ++i) {
    raster::Draw call;
    call.firstIndex = i;
    queue.draw({}, std::move(call));
  }
}

TEST(QueuedEngine, DrawsReturnBeforeTheyRunAndPresentWaitsForThemAllInOrder) {
  std::promise<void> open;
  const std::shared_future<void> gate = open.get_future();
  std::vector<int> seen;
  ProbeEngine engine([&](int number) {
    gate.wait();
    seen.push_back(number);
  });
  QueuedEngine queue(engine);
  queueDraws(queue, kSeveralBatches);
  EXPECT_TRUE(seen.empty());
  open.set_value();
  queue.present({});

  std::vector<int> expected(kSeveralBatches);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(seen, expected);
}

TEST(QueuedEngine, TheCallerWaitsRatherThanOutgrowTheBound) {
  constexpr int kBound = QueuedEngine::kMaxBytes / QueuedEngine::kBatchBytes;
  std::atomic<int> queued = 0;
  int greatestLead = 0;
  ProbeEngine engine([&](int number) {
    // Let the caller get as far ahead as it can.
    while (number == 0 && queued < kBound) std::this_thread::yield();
    if (number == 0) std::this_thread::sleep_for(std::chrono::milliseconds(100));
    greatestLead = std::max(greatestLead, queued - number);
  });
  QueuedEngine queue(engine);
  const std::vector<std::uint8_t> bytes(QueuedEngine::kBatchBytes);
  for (; queued < 3 * kBound; ++queued) queue.write(raster::BufferPtr(), queued, bytes);
  queue.finish();
  EXPECT_EQ(greatestLead, kBound);
}

TEST(QueuedEngine, TheFirstExceptionReachesTheNextWaitOnce) {
  ProbeEngine engine([](int number) {
    if (number == 1) throw std::length_error("first");
    if (number == kSeveralBatches - 1) throw std::domain_error("second");
  });
  QueuedEngine queue(engine);
  queueDraws(queue, kSeveralBatches);
  EXPECT_THROW(queue.finish(), std::length_error);
  EXPECT_NO_THROW(queue.finish());
}

TEST(QueuedEngine, DestructionLetsGoOfQueuedResources) {
  ProbeEngine engine([](int) {});
  const auto buffer = std::make_shared<raster::Buffer>();
  {
    QueuedEngine queue(engine);
    for (int i = 0; i < kSeveralBatches; ++i) queue.write(buffer, 0, {});
    EXPECT_GT(buffer.use_count(), 1);
  }
  EXPECT_EQ(buffer.use_count(), 1);
}

}  // namespace
}  // namespace s3dref::stage3d
