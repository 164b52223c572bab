#include "scene/format/asset_loader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/image/image_file.h"
#include "base/image/png_truecolour.h"
#include "base/image/premultiply.h"
#include "base/os/files.h"
#include "base/parallel.h"
#include "scene/format/project_files.h"

namespace s3dref::scene {

namespace fs = std::filesystem;

namespace {

struct PackedPng {
  void operator()(std::span<std::uint8_t> room) const try {
    const std::span words(reinterpret_cast<std::uint32_t*>(room.data()), room.size() / 4);
    // The general decoder needs no room to spare, and can say what is wrong.
    if (!decodeTruecolourPng(file, shape.width, shape.height, shape.channels, words))
      std::ranges::copy(decodePng(file, name, limits).pixels, words.begin());
    if (shape.channels == 4) premultiply(words.first(static_cast<std::size_t>(shape.width) * shape.height));
  } catch (const FileError& error) {
    throw SceneError(fmt::format("{}: {}", call, error.what()));
  }

  ByteSpan file;
  TruecolourPng shape;
  std::string name;
  std::string call;
  Limits limits;
};

}  // namespace

AssetLoader::AssetLoader(Assets& assets, fs::path folder, fs::path root, const LoadOptions& options)
    : assets_(assets), folder_(std::move(folder)), root_(std::move(root)), options_(options) {}

ByteSpan AssetLoader::keep(std::vector<std::uint8_t> bytes, const JsonValue& place) {
  charge(bytes.size(), place.offset());
  return assets_.byteArrays.emplace_back(std::move(bytes));
}

const BitmapData* AssetLoader::bitmap(ByteSpan bgra, int width, int height, const JsonValue& place) {
  charge(bgra.size(), place.offset());
  BitmapData& made = assets_.bitmaps.emplace_back(width, height);
  std::memcpy(made.pixels.data(), bgra.data(), bgra.size());
  return &made;
}

ByteSpan AssetLoader::file(const JsonValue& name) {
  const auto [entry, isNew] = files_.try_emplace(resolve(name));
  if (isNew) entry->second = assets_.byteArrays.emplace_back(read(name));
  return entry->second;
}

const BitmapData* AssetLoader::image(const JsonValue& name) {
  const auto [entry, isNew] = images_.try_emplace(resolve(name));
  if (isNew) {
    pending_.push_back(
        {read(name), &assets_.bitmaps.emplace_back(), std::string(name.string()), name.offset(), {}});
    charge(4 * pixelCountOfPng(pending_.back().png, Limits{options_.limitFactor}), name.offset());
    entry->second = pending_.back().bitmap;
  } else {
    namedAgain_.insert(entry->second);
  }
  return entry->second;
}

void AssetLoader::leavePacked(const Script& script) {
  std::map<const BitmapData*, const Call*> onlyUploads;  // null where there are several
  for (const Call& call : script.calls) {
    call.visit([&]<class Kind>(const Kind& upload) {
      if constexpr (calls::BitmapUpload<Kind>) {
        const auto [entry, isNew] = onlyUploads.try_emplace(upload.source, &call);
        if (!isNew) entry->second = nullptr;
      }
    });
  }
  const Limits limits{options_.limitFactor};
  for (PendingImage& job : pending_) {
    const Call* upload = onlyUploads[job.bitmap];
    if (upload == nullptr || namedAgain_.contains(job.bitmap)) continue;
    try {
      const std::optional<TruecolourPng> shape = findTruecolourPng(job.png, job.name, limits);
      if (!shape) continue;
      job.bitmap->width = shape->width;
      job.bitmap->height = shape->height;
      (*assets_.packedBitmaps)[job.bitmap] =
          PackedPng{assets_.byteArrays.emplace_back(std::move(job.png)), *shape, job.name,
                    describeCall(script, *upload), limits};
    } catch (const FileError& error) {
      throw JsonError(job.offset, error.what());
    }
  }
  std::erase_if(pending_,
                [&](const PendingImage& job) { return assets_.packedBitmaps->contains(job.bitmap); });
}

void AssetLoader::decodeImages(const Script& script) {
  if (assets_.packedBitmaps) leavePacked(script);
  // The largest first, so that no thread is left with one at the end.
  std::stable_sort(pending_.begin(), pending_.end(),
                   [](const auto& a, const auto& b) { return a.png.size() > b.png.size(); });
  forEachInParallel(pending_.size(), options_.threads, [&](std::size_t index) {
    PendingImage& job = pending_[index];
    try {
      *job.bitmap = premultiplied(decodePng(job.png, job.name, Limits{options_.limitFactor}));
    } catch (const FileError& error) {
      job.error = error.what();
    }
  });
  for (const PendingImage& job : pending_) {
    if (!job.error.empty()) throw JsonError(job.offset, job.error);
  }
}

const fs::path& AssetLoader::resolve(const JsonValue& name) {
  const std::string_view text = name.string();
  if (const auto known = resolved_.find(text); known != resolved_.end()) return known->second;
  fs::path path = resolveWithin(root_, folder_, name);
  if (std::error_code error; !fs::is_regular_file(path, error))
    name.fail(fmt::format("cannot read {}: it is not a regular file", inQuotes(text)));
  return resolved_[std::string(text)] = std::move(path);
}

std::vector<std::uint8_t> AssetLoader::read(const JsonValue& name) {
  const fs::path& path = resolve(name);
  try {
    charge(fs::file_size(path), name.offset());
    return readFile(path, Limits{options_.limitFactor});
  } catch (const FileError& error) {
    name.fail(error.what());
  } catch (const fs::filesystem_error& error) {
    name.fail(error.what());
  }
}

void AssetLoader::charge(std::uint64_t bytes, std::size_t offset) {
  requireRoom(bytes, offset);
  assets_.byteCount += bytes;
}

void AssetLoader::requireRoom(std::uint64_t bytes, std::size_t offset) const {
  if (assets_.byteCount + bytes > options_.maxMemory)
    throw JsonError(offset, pastMemoryLimit("this data", assets_.byteCount + bytes, options_.maxMemory));
}

}  // namespace s3dref::scene
