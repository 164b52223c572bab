#include <fmt/format.h>

#include <array>
#include <bit>
#include <csetjmp>
#include <cstdio>
#include <utility>

#include "base/image/image_formats.h"
#include "base/image/image_tags.h"
#include "base/os/files.h"

// It needs <cstdio> before it.
#include <jpeglib.h>

namespace s3dref {
namespace {

constexpr int kMaxJpegScans = 500;  // each is a pass over the image, and can take only a few bytes
constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kPictureIndexMarker = JPEG_APP0 + 2;

class JpegDecoder {
 public:
  explicit JpegDecoder(std::filesystem::path name) : name_(std::move(name)) {
    state.client_data = this;
    state.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    // After a warning, such as for a file that is cut short, libjpeg would make up the pixels.
    errors_.emit_message = [](j_common_ptr common, int level) {
      if (level < 0) fail(common);
    };
    progress_.progress_monitor = [](j_common_ptr common) {
      if (of(common).state.input_scan_number > kMaxJpegScans) std::longjmp(of(common).escape_, 1);
    };
    run([&] { jpeg_create_decompress(&state); });
    state.progress = &progress_;
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&state); }

  // libjpeg fails by a long jump, so `calls` may own nothing that has a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(escape_) == 0) return calls();
    if (cause_[0] == 0)
      throw FileError(name_, fmt::format("it has over the limit of {} scans", kMaxJpegScans));
    throw FileError(name_, fmt::format("not a valid JPEG file: {}", cause_.data()));
  }

  // What follows the label in the first such segment.
  std::span<const std::uint8_t> segment(int marker, std::string_view label) const {
    for (jpeg_saved_marker_ptr saved = state.marker_list; saved != nullptr; saved = saved->next) {
      const std::span<const std::uint8_t> data(saved->data, saved->data_length);
      if (saved->marker == marker && asCharacters(data).starts_with(label)) return data.subspan(label.size());
    }
    return {};
  }

  jpeg_decompress_struct state{};

 private:
  static JpegDecoder& of(j_common_ptr common) { return *static_cast<JpegDecoder*>(common->client_data); }

  [[noreturn]] static void fail(j_common_ptr common) {
    common->err->format_message(common, of(common).cause_.data());
    std::longjmp(of(common).escape_, 1);
  }

  std::filesystem::path name_;
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf escape_{};
  std::array<char, JMSG_LENGTH_MAX> cause_{};
};

}  // namespace

StoredImage decodeStoredJpeg(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                             Limits limits) {
  using namespace std::string_view_literals;
  JpegDecoder decoder(name);
  jpeg_decompress_struct& state = decoder.state;
  decoder.run([&] {
    jpeg_mem_src(&state, bytes.data(), bytes.size());
    for (const int marker : {kExifMarker, kPictureIndexMarker}) jpeg_save_markers(&state, marker, 0xFFFF);
    jpeg_read_header(&state, TRUE);
  });
  checkImageSize(state.image_width, state.image_height, name, limits);
  if (state.out_color_space == JCS_CMYK)
    throw FileError(name, "a CMYK picture cannot be read; save it as RGB");

  const auto exif = decoder.segment(kExifMarker, "Exif\0\0"sv);
  StoredImage stored{{}, {exif.begin(), exif.end()}};
  const bool onlyPreviews = listsOnlyPreviews(decoder.segment(kPictureIndexMarker, "MPF\0"sv));
  BitmapData& image = stored.first.rounded;
  image.width = static_cast<int>(state.image_width);
  image.height = static_cast<int>(state.image_height);
  image.pixels.reserve(std::size_t{state.image_width} * state.image_height);
  state.out_color_space = std::endian::native == std::endian::little ? JCS_EXT_BGRA : JCS_EXT_ARGB;
  decoder.run([&] {
    jpeg_start_decompress(&state);
    for (int y = 0; y < image.height; ++y) {
      image.pixels.resize(image.pixels.size() + image.width);  // so a false size touches no memory
      auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
      jpeg_read_scanlines(&state, &row, 1);
    }
    jpeg_finish_decompress(&state);
  });
  const std::string_view rest = asCharacters(bytes.last(state.src->bytes_in_buffer));
  stored.hasMorePictures = !onlyPreviews && rest.find("\xFF\xD8\xFF") != std::string_view::npos;
  return stored;
}

}  // namespace s3dref
