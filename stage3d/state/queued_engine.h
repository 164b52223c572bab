#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <variant>
#include <vector>

#include "rasterizer/engine.h"

namespace s3dref::stage3d {

// The render thread. Calls that return nothing are recorded, with copies of their arguments, and a thread
// passes them on to another engine in batches. The other calls first wait for those, and then throw the
// first exception that any of them threw.
class QueuedEngine final : public raster::Engine {
 public:
  // A batch is handed over when it reaches either size, and waits while kMaxBytes are ahead of it.
  static constexpr std::size_t kBatchCommands = 128;
  static constexpr std::size_t kBatchBytes = 1 << 20;
  static constexpr std::size_t kMaxBytes = 16 << 20;

  // `inner` must outlive the queue. The thread starts with the first full batch.
  explicit QueuedEngine(raster::Engine& inner) : inner_(inner) {}
  // Abandons the work that has not begun.
  ~QueuedEngine() override;

  // Returns when `inner` has received everything, and is free to be called directly.
  void drain();

  void prepare(const raster::ProgramPtr& program) override;
  void reserve(const raster::Target& target) override;
  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override;
  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override;
  void clear(const raster::Target& target, const raster::Clear& values) override;
  void draw(const raster::Target& target, raster::Draw call) override;

  void finish() override;
  void present(const raster::Target& target) override;
  raster::Texels read(const raster::TexturePtr& texture, int face, int level) override;
  std::vector<std::uint32_t> readDepthStencil(const raster::Target& target) override;

 private:
  using SharedTarget = std::shared_ptr<const raster::Target>;

  struct Prepare {
    raster::ProgramPtr program;
    void run(raster::Engine& engine) const { engine.prepare(program); }
  };
  struct Reserve {
    raster::Target target;
    void run(raster::Engine& engine) const { engine.reserve(target); }
  };
  struct WriteBuffer {
    raster::BufferPtr buffer;
    std::size_t byteOffset;
    std::vector<std::uint8_t> bytes;
    void run(raster::Engine& engine) const { engine.write(buffer, byteOffset, bytes); }
  };
  struct WriteTexture {
    raster::TexturePtr texture;
    int face;
    int level;
    raster::Texels texels;
    void run(raster::Engine& engine) { engine.write(texture, face, level, std::move(texels)); }
  };
  struct Clear {
    SharedTarget target;
    raster::Clear values;
    void run(raster::Engine& engine) const { engine.clear(*target, values); }
  };
  struct Draw {
    SharedTarget target;
    raster::Draw call;
    void run(raster::Engine& engine) { engine.draw(*target, std::move(call)); }
  };
  using Command = std::variant<Prepare, Reserve, WriteBuffer, WriteTexture, Clear, Draw>;

  struct Batch {
    std::vector<Command> commands;
    std::size_t bytes = 0;
  };

  SharedTarget shared(const raster::Target& target);
  void record(Command command, std::size_t payloadBytes);
  void handOver();
  void serve();
  void run(Batch batch);

  raster::Engine& inner_;
  std::exception_ptr failure_;  // like inner_, the thread's while pendingBytes_ is above 0

  // The caller's.
  Batch recording_;
  SharedTarget lastTarget_;
  std::thread thread_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Batch> waiting_;
  std::size_t pendingBytes_ = 0;  // of the waiting batches and the running one
  bool stopping_ = false;
};

}  // namespace s3dref::stage3d
