#include "stage3d/state/queued_engine.h"

#include <utility>

namespace s3dref::stage3d {
namespace {

template <class... Vectors>
std::size_t heapBytes(const Vectors&... vectors) {
  return (std::span(vectors).size_bytes() + ...);
}

}  // namespace

QueuedEngine::~QueuedEngine() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void QueuedEngine::drain() {
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return pendingBytes_ == 0; });
  }
  // The caller would only wait for the last, short batch, so it runs it.
  lastTarget_.reset();
  run(std::exchange(recording_, {}));
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void QueuedEngine::prepare(const raster::ProgramPtr& program) {
  record(Prepare{program}, heapBytes(program->vertex.instructions, program->fragment.instructions));
}

void QueuedEngine::reserve(const raster::Target& target) { record(Reserve{target}, 0); }

void QueuedEngine::write(const raster::BufferPtr& buffer, std::size_t byteOffset,
                         std::span<const std::uint8_t> bytes) {
  record(WriteBuffer{buffer, byteOffset, {bytes.begin(), bytes.end()}}, bytes.size());
}

void QueuedEngine::write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) {
  const std::size_t bytes = texels.bytes.size() + texels.source.size();
  record(WriteTexture{texture, face, level, std::move(texels)}, bytes);
}

void QueuedEngine::clear(const raster::Target& target, const raster::Clear& values) {
  record(Clear{shared(target), values}, 0);
}

void QueuedEngine::draw(const raster::Target& target, raster::Draw call) {
  const std::size_t bytes =
      heapBytes(call.vertexConstants, call.fragmentConstants, call.streams, call.samplers);
  record(Draw{shared(target), std::move(call)}, bytes);
}

void QueuedEngine::finish() {
  drain();
  inner_.finish();
}

void QueuedEngine::present(const raster::Target& target) {
  drain();
  inner_.present(target);
}

raster::Texels QueuedEngine::read(const raster::TexturePtr& texture, int face, int level) {
  drain();
  return inner_.read(texture, face, level);
}

std::vector<std::uint32_t> QueuedEngine::readDepthStencil(const raster::Target& target) {
  drain();
  return inner_.readDepthStencil(target);
}

// A run of draws shares one copy of its target.
QueuedEngine::SharedTarget QueuedEngine::shared(const raster::Target& target) {
  if (!lastTarget_ || *lastTarget_ != target) lastTarget_ = std::make_shared<raster::Target>(target);
  return lastTarget_;
}

void QueuedEngine::record(Command command, std::size_t payloadBytes) {
  recording_.commands.reserve(kBatchCommands);
  recording_.commands.push_back(std::move(command));
  recording_.bytes += sizeof(Command) + payloadBytes;
  if (recording_.commands.size() >= kBatchCommands || recording_.bytes >= kBatchBytes) handOver();
}

void QueuedEngine::handOver() {
  if (!thread_.joinable()) thread_ = std::thread([this] { serve(); });
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return pendingBytes_ < kMaxBytes; });
    waiting_.push_back(std::exchange(recording_, {}));
    pendingBytes_ += waiting_.back().bytes;
  }
  changed_.notify_all();
}

void QueuedEngine::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
    if (stopping_) return;
    Batch batch = std::move(waiting_.front());
    waiting_.pop_front();
    const std::size_t bytes = batch.bytes;
    lock.unlock();
    run(std::move(batch));
    lock.lock();
    pendingBytes_ -= bytes;
    changed_.notify_all();
  }
}

void QueuedEngine::run(Batch batch) {
  for (Command& command : batch.commands) {
    try {
      // Taken by value, so that a disposed resource is freed with its last command, not with the batch.
      std::visit([this](auto taken) { taken.run(inner_); }, std::move(command));
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
    }
  }
}

}  // namespace s3dref::stage3d
