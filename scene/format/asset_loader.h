#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/json/json.h"
#include "scene/model/script.h"

namespace s3dref::scene {

// Fills a script's Assets, within the memory limit. Each file is read once, and only from within
// `root`. Errors are JsonErrors at the value that asked for the data.
class AssetLoader {
 public:
  AssetLoader(Assets& assets, std::filesystem::path folder, std::filesystem::path root,
              const LoadOptions& options);

  ByteSpan keep(std::vector<std::uint8_t> bytes, const JsonValue& place);
  const BitmapData* bitmap(ByteSpan bgra, int width, int height, const JsonValue& place);
  ByteSpan file(const JsonValue& name);
  // It stays empty until decodeImages.
  const BitmapData* image(const JsonValue& name);

  // Or leaves them packed, if the script's Assets take such.
  void decodeImages(const Script& script);

  // Counts memory that the script takes in other ways. `offset` is where in its text.
  void charge(std::uint64_t bytes, std::size_t offset);
  // The same for memory that it takes only for a while.
  void requireRoom(std::uint64_t bytes, std::size_t offset) const;

  Assets& held() const { return assets_; }

 private:
  struct PendingImage {
    std::vector<std::uint8_t> png;
    BitmapData* bitmap;
    std::string name;
    std::size_t offset;
    std::string error;
  };

  void leavePacked(const Script& script);
  const std::filesystem::path& resolve(const JsonValue& name);
  std::vector<std::uint8_t> read(const JsonValue& name);

  Assets& assets_;
  std::filesystem::path folder_;
  std::filesystem::path root_;
  LoadOptions options_;
  std::map<std::string, std::filesystem::path, std::less<>> resolved_;
  std::map<std::filesystem::path, ByteSpan> files_;
  std::map<std::filesystem::path, const BitmapData*> images_;
  std::set<const BitmapData*> namedAgain_;
  std::vector<PendingImage> pending_;
};

}  // namespace s3dref::scene
