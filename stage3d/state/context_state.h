#pragma once

#include <array>
#include <bitset>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>

#include "rasterizer/engine.h"
#include "s3dref/context3d.h"
#include "stage3d/state/call_listener.h"
#include "stage3d/state/ledger.h"
#include "stage3d/state/render_targets.h"
#include "stage3d/state/resource_state.h"

namespace s3dref::stage3d {

class QueuedEngine;

struct StreamSlot {
  std::shared_ptr<BufferState> buffer;
  int offsetWords = 0;
  VertexFormat format = VertexFormat::float4;
};

struct SamplerSlot {
  std::shared_ptr<TextureState> texture;
  agal::SamplerState state;
};

// All that the setters set.
struct DrawState {
  // Takes the sampler settings that the program's bytecode gives.
  void loadSamplers();

  std::shared_ptr<ProgramState> program;
  std::array<StreamSlot, agal::kMaxAttributes> streams;
  std::array<SamplerSlot, agal::kMaxSamplers> samplers;
  std::array<agal::Vec4, agal::kMaxVertexConstants> vertexConstants{};
  std::array<agal::Vec4, agal::kMaxFragmentConstants> fragmentConstants{};
  std::array<std::bitset<agal::kMaxVertexConstants>, 2> constantsSet;  // by program type; the others are zero

  TriangleFace culling = TriangleFace::none;
  FillMode fillMode = FillMode::solid;
  std::optional<raster::PixelRect> scissor;
  raster::DepthStencilState depthStencil;
  raster::BlendState blend;
};

// What stands behind a Context3D.
struct ContextState {
  // With no engine given, it makes one as the options say, behind a queue unless they ask for one thread.
  ContextState(Profile contextProfile, ContextOptions contextOptions, std::shared_ptr<raster::Engine> given);
  ContextState(const ContextState&) = delete;
  ContextState& operator=(const ContextState&) = delete;
  ~ContextState();

  bool disposed() const { return engine_ == nullptr; }
  void throwIfDisposed() const;
  // Frees every resource, and the engine.
  void release();

  // The queue while error checking is off, and else the engine itself.
  raster::Engine& engine();
  bool checksErrors() const { return checksErrors_; }
  void setChecksErrors(bool checks);

  void warn(const Stage3DError& error) const;
  // For the errors that Flash throws only with error checking on.
  void throwOrWarn(const Stage3DError& error) const;

  const Profile profile;
  const ContextOptions options;
  CallReporter report;
  Ledger ledger;
  RenderTargets targets;
  DrawState drawState;
  int maxBackBufferWidth = raster::kMaxTargetSide;
  int maxBackBufferHeight = raster::kMaxTargetSide;
  std::int64_t drawsThisFrame = 0;
  raster::Deadline deadline;
  bool discardsTexels = false;
  const std::unordered_map<const BitmapData*, raster::Texels::Unpack>* packedBitmaps = nullptr;
  bool keepsPacked = false;
  bool nextUnclearedIsGreen = false;
  std::function<void(bool recreate)> onDispose;  // set by the Stage3D that made it

 private:
  std::shared_ptr<raster::Engine> engine_;
  std::unique_ptr<QueuedEngine> queue_;
  bool checksErrors_ = false;
};

}  // namespace s3dref::stage3d
