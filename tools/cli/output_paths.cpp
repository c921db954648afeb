#include "tools/cli/output_paths.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <vector>

#include "io/view/picture_file.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& output, std::string_view cause) {
  throw InputError(fmt::format("{}: cannot write: {}", output.string(), cause));
}

/// Follows links. Empty if the path is, or cannot be followed.
fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

void validate(const fs::path& output, const std::vector<fs::path>& taken) {
  if (output.empty()) return;
  std::error_code ignored;
  const fs::file_status status = fs::status(output, ignored);
  if (fs::is_directory(status) || !output.has_filename()) refuse(output, "it names a folder");
  if (fs::is_other(status)) return;  // A device or a pipe holds nothing that could be lost.

  const fs::path target = resolved(output);
  // The final slash makes this fail unless the parent is a folder.
  if (target.empty() || access((target.parent_path() / "").c_str(), W_OK | X_OK) != 0) {
    refuse(output, std::generic_category().message(errno));
  }
  for (const fs::path& other : taken) {
    if (resolved(other) == target) refuse(output, "this run uses that file for something else");
  }
}

/// `fs::equivalent` refuses to compare pipes.
bool isStandardOutput(const fs::path& path) {
  struct stat file {};
  struct stat standard {};
  return stat(path.c_str(), &file) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
         file.st_dev == standard.st_dev && file.st_ino == standard.st_ino;
}

}  // namespace

void validateOutputPaths(const OutputPaths& outputs, const DesignPaths& inputs,
                         std::vector<fs::path> otherInputs) {
  std::vector<fs::path> taken = std::move(otherInputs);
  taken.insert(taken.end(), inputs.lefs.begin(), inputs.lefs.end());
  taken.push_back(inputs.guide);
  if (outputs.isWiresOnly) taken.insert(taken.end(), {inputs.def, inputs.base});
  validate(outputs.def, taken);
  taken.insert(taken.end(), {inputs.def, outputs.def});
  validate(outputs.jsonReport, taken);
  taken.push_back(outputs.jsonReport);
  validate(outputs.drcReport, taken);
  taken.push_back(outputs.drcReport);
  validate(outputs.rc, taken);
  taken.push_back(outputs.rc);
  validate(outputs.picture, taken);
  if (!outputs.picture.empty()) view::pictureFormatOf(outputs.picture);
}

bool takesStandardOutput(const OutputPaths& outputs) {
  return isStandardOutput(outputs.def) || isStandardOutput(outputs.jsonReport) ||
         isStandardOutput(outputs.drcReport) || isStandardOutput(outputs.rc);
}

}  // namespace mikami
