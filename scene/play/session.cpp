#include "scene/play/session.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json/json.h"
#include "rasterizer/draw.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref::scene {
namespace {

// Most calls go to the method of their name. The others have overloads.
class Performer {
 public:
  Performer(Session& session, const Call& call) : session_(session), call_(call) {}

  template <class Kind>
  void operator()(const Kind& call) {
    using Subject = typename Kind::Subject;
    if constexpr (Kind::kRole == Role::create) {
      session_.resources[call_.resource] = makeOn(context(), call);
      session_.indexOf[session_.stateOf(call_.resource)] = call_.resource;
    } else if constexpr (std::same_as<Subject, Context3D>) {
      makeOn(context(), call);
    } else {
      if constexpr (calls::OneOf<Kind, calls::UploadBitmap, calls::UploadBitmapAsync,
                                 calls::UploadCubeBitmap>) {
        if (call.source == nullptr) return uploadNoBitmap(call);
      }
      makeOn(std::get<Subject>(session_.resources[call_.resource]), call);
    }
  }

  void operator()(const calls::SetFloatConstants& call) {
    (*this)(calls::SetConstants{call.programType, call.firstRegister, call.data, call.numRegisters});
  }
  void operator()(const calls::UploadFloatVertices& call) {
    (*this)(calls::UploadVertices{call.data, call.startVertex, call.numVertices});
  }
  // With no buffer, the format is not looked at.
  void operator()(const calls::SetVertexBufferAt& call) {
    makeOn(context(), call.buffer ? call : calls::SetVertexBufferAt{call.index, {}, call.bufferOffset});
  }
  void operator()(const calls::DisposeResource& /*call*/) { session_.resource(call_.resource).dispose(); }

  void operator()(const calls::RequestContext3D& call) {
    check(call.context3DRenderMode, 0);
    if (!call.profile.isNull) check(call.profile, 1);
    const Profile profile = call.profile.isNull ? Profile::baseline : call.profile.value;
    context() =
        layer().requestContext3D(call.context3DRenderMode.value, session_.forcedProfile.value_or(profile));
  }

  void operator()(const calls::DrawToBitmapData& call) {
    const int width = call.width.value_or(std::max(1, context().backBufferWidth()));
    const int height = call.height.value_or(std::max(1, context().backBufferHeight()));
    if (std::min(width, height) < 1 || std::max(width, height) > raster::kMaxTargetSide) {
      throw stage3d::flashError(
          2015, fmt::format("a side of {}x{} is not from 1 to {}", width, height, raster::kMaxTargetSide));
    }
    session_.readBack = BitmapData(width, height);
    context().copyBackBuffer(session_.readBack, call.srcRect, Point{call.destX, call.destY});
  }

  void operator()(const calls::EnableErrorChecking& set) { context().setEnableErrorChecking(set.value); }
  void operator()(const calls::IgnoreResourceLimits& set) { context().setIgnoreResourceLimits(set.value); }
  void operator()(const calls::MaxBackBufferWidth& set) { context().setMaxBackBufferWidth(set.value); }
  void operator()(const calls::MaxBackBufferHeight& set) { context().setMaxBackBufferHeight(set.value); }
  void operator()(const calls::LayerX& set) { layer().setX(set.value); }
  void operator()(const calls::LayerY& set) { layer().setY(set.value); }
  void operator()(const calls::LayerVisible& set) { layer().setVisible(set.value); }
  void operator()(const calls::DisplayList& set) {
    session_.stage.displayList = set.value != nullptr ? *set.value : BitmapData();
  }
  void operator()(const calls::SetVideoFrame& call) {
    std::vector<VideoSurface>& videos = session_.stage.videos;
    if (call.index < 0 || call.index >= std::ssize(videos))
      throw stage3d::flashError(2006, fmt::format("the stage has {} videos", videos.size()));
    videos[call.index].frame = call.frame != nullptr ? *call.frame : BitmapData();
  }

 private:
  Context3D& context() const { return session_.contexts[call_.viewport]; }
  Stage3D layer() const { return session_.stage.stage3D(call_.viewport); }
  std::string_view parameter(int at) const { return call_.method().parameters[at].name; }

  template <class Receiver, class Kind>
  auto makeOn(Receiver& receiver, const Kind& call)
      -> std::conditional_t<Kind::kRole == Role::create, typename Kind::Subject, void> {
    int at = 0;
    calls::forEachArgument(call, [&](const auto& argument) { this->check(argument, at++); });
    return calls::withArguments(
        call, [&](const auto&... arguments) { return Kind::makeOn(receiver, this->resolve(arguments)...); });
  }

  // Mipmapped textures refuse a null bitmap last of all, which is when they refuse an empty one.
  template <class Upload>
  void uploadNoBitmap(Upload upload) {
    constexpr int kInvalidBitmapData = 2015;
    const BitmapData empty;
    upload.source = &empty;
    try {
      (*this)(upload);
    } catch (const Stage3DError& error) {
      if (error.number() == kInvalidBitmapData) throw stage3d::nullArgument(parameter(0));
      throw;
    }
  }

  // What ActionScript refuses, and the API's types cannot carry.
  template <class Argument>
  void check(const Argument& argument, int at) const {
    if constexpr (std::same_as<Argument, calls::Bitmap> || requires { argument->data(); }) {
      if (!argument) throw stage3d::nullArgument(parameter(at));
    }
  }

  template <class Enum>
  void check(const calls::Name<Enum>& name, int at) const {
    // A disposed context refuses to create anything before it looks at the strings.
    if (name.isKnown() || (call_.role() == Role::create && context().isDisposed())) return;
    if (name.isNull) throw stage3d::nullArgument(parameter(at));
    throw stage3d::unacceptedValue(parameter(at), unknownName("value", *name.unknown, namesOf(Enum{})));
  }

  template <calls::OneOf<bool, int, double, std::optional<Rectangle>> Plain>
  static Plain resolve(const Plain& argument) {
    return argument;
  }
  template <class Element>
  static std::span<const Element> resolve(const calls::Data<Element>& data) {
    return *data;
  }
  static std::span<const float, 16> resolve(const calls::Matrix& matrix) {
    return resolve<float>(matrix).first<16>();
  }
  static const BitmapData& resolve(calls::Bitmap bitmap) { return *bitmap; }
  template <class Enum>
  static Enum resolve(const calls::Name<Enum>& name) {
    return name.value;
  }

  template <class Handle>
  Handle resolve(calls::Ref<Handle> resource) const {
    if (!resource) return {};
    if constexpr (std::same_as<Handle, TextureBase>) return session_.texture(resource.index);
    return std::get<Handle>(session_.resources[resource.index]);
  }

  Session& session_;
  const Call& call_;
};

}  // namespace

void Session::perform(const Call& call) { call.visit(Performer(*this, call)); }

Resource Session::resource(int index) const {
  return std::visit([](const Resource& handle) { return handle; }, resources[index]);
}

TextureBase Session::texture(int index) const {
  return std::visit(
      []<class Kind>(const Kind& handle) -> TextureBase {
        if constexpr (std::is_base_of_v<TextureBase, Kind>) return handle;
        return nullptr;
      },
      resources[index]);
}

const stage3d::ContextState& Session::context(int viewport) const {
  return stage3d::Access::stateOf(contexts[viewport]);
}

const stage3d::ResourceState* Session::stateOf(int index) const {
  return stage3d::Access::find<stage3d::ResourceState>(resource(index));
}

}  // namespace s3dref::scene
