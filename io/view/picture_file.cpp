#include "io/view/picture_file.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "io/text/files.hpp"
#include "io/view/page.hpp"
#include "io/view/still.hpp"
#include "router/model/errors.hpp"

namespace mikami::view {

std::string formatExtension(const std::filesystem::path& path) {
  const std::filesystem::path name = path.extension() == ".gz" ? path.stem() : path;
  return boost::algorithm::to_lower_copy(name.extension().string());
}

PictureFormat pictureFormatOf(const std::filesystem::path& path) {
  const std::string extension = formatExtension(path);
  if (extension == ".html" || extension == ".htm") return PictureFormat::kPage;
  if (extension == ".png") return PictureFormat::kPng;
  if (extension == ".svg") return PictureFormat::kSvg;
  throw InputError(path.string() + ": the name of a picture must end in .html, .png or .svg");
}

void writePicture(const std::filesystem::path& path, const Scene& scene) {
  switch (pictureFormatOf(path)) {
    case PictureFormat::kPage:
      return writeFileAtomically(path, pageOf(scene));
    case PictureFormat::kPng:
      return writeFileAtomically(path, pngOf(scene));
    case PictureFormat::kSvg:
      return writeFileAtomically(path, svgOf(scene));
  }
}

}  // namespace mikami::view
