#include "harness/report/picture_files.h"

#include <string>

#include "base/base64.h"
#include "base/json/json_text.h"
#include "base/os/files.h"

namespace s3dref::harness {
namespace {

// Without what would end a JUnit attachment, or make an upload of artifacts fail.
std::string asFileName(const std::string& text) {
  if (text == "..") return "__";
  std::string name = asValidUtf8(text);
  for (char& letter : name) {
    if (static_cast<unsigned char>(letter) < ' ' ||
        std::string_view(R"(/\:*?"<>|[])").find(letter) != std::string_view::npos)
      letter = '_';
  }
  return name;
}

void forEachPictureFile(const CaseResult& result, std::filesystem::path stem, const auto& visit) {
  if (!isFailure(result.status)) return;
  for (const auto& part : std::filesystem::path('/' + result.name).relative_path()) {
    if (part != ".") stem /= asFileName(part.string());
  }
  if (result.name.find_first_not_of("./") == std::string::npos) stem /= "_";
  for (const Exhibit& exhibit : result.exhibits) {
    std::string title = exhibit.title.empty() ? "" : '.' + exhibit.title;
    std::erase(title, ' ');
    for (std::size_t at = exhibit.pictures.size(); at-- > 0;) {
      const Picture& picture = exhibit.pictures[at];
      visit(picture, stem.string() + asFileName(title + '.' + picture.title + ".png"));
    }
  }
}

}  // namespace

void writePictureFiles(const SuiteResults& results, const std::filesystem::path& folder) {
  for (const CaseResult& result : results.cases) {
    forEachPictureFile(result, folder, [](const Picture& picture, const std::string& file) {
      writeFile(file, decodeBase64(picture.base64Png()));
    });
  }
}

std::vector<std::filesystem::path> pictureFilesOf(const CaseResult& result,
                                                  const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  forEachPictureFile(result, folder,
                     [&](const Picture&, const std::string& file) { files.emplace_back(file); });
  return files;
}

}  // namespace s3dref::harness
