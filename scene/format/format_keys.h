#pragma once

#include <array>
#include <string_view>

// The keys that loadScript accepts. A test holds docs/scene.schema.json to them.
namespace s3dref::scene {

inline constexpr int kFormatVersion = 1;
inline constexpr std::size_t kMaxSceneBytes = std::size_t{16} << 30;
inline constexpr std::size_t kMaxVideos = 8;

inline constexpr auto kSceneKeys =
    std::to_array<std::string_view>({"stage3d", "profile", "order", "blocks", "description", "showsNoDraw",
                                     "readings", "screenshots", "stage", "calls", "$schema"});
inline constexpr auto kCallKeys =
    std::to_array<std::string_view>({"call", "set", "on", "args", "id", "throws", "note", "viewport"});
inline constexpr auto kStageKeys =
    std::to_array<std::string_view>({"width", "height", "color", "videos", "viewports", "displayList"});
inline constexpr auto kScreenshotKeys =
    std::to_array<std::string_view>({"width", "height", "x", "y", "covered"});
inline constexpr auto kVideoKeys = std::to_array<std::string_view>({"frame", "rect"});
inline constexpr auto kViewportKeys = std::to_array<std::string_view>({"x", "y", "visible", "profile"});

}  // namespace s3dref::scene
