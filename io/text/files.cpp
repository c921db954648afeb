#include "io/text/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <memory>
#include <random>
#include <system_error>
#include <vector>

#include "router/model/errors.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami {
namespace {

namespace fs = std::filesystem;

/// Large enough that zlib bypasses its own buffer, small enough to stay in the cache.
constexpr unsigned kChunkBytes = 1 << 18;
/// More than most DEFs shrink by. Memory that is reserved and never touched costs nothing.
constexpr size_t kExpectedPackingRatio = 16;
/// Where Linux gives up as well.
constexpr int kMaxSymlinkHops = 40;
/// Before the umask.
constexpr mode_t kNewFileMode = 0666;

/// Blames the machine or the user, by the kind of error.
[[noreturn]] void failToWrite(const fs::path& path, int error) {
  const std::string message =
      fmt::format("{}: cannot write: {}", path.string(), std::generic_category().message(error));
  for (const int userError : {ENOENT, ENOTDIR, EISDIR, EACCES, EPERM, EROFS, ELOOP, ENAMETOOLONG}) {
    if (error == userError) throw InputError(message);
  }
  throw MachineError(message);
}

/// Writes and closes the descriptor. Returns 0 or the error number.
int writeAndClose(int descriptor, std::string_view content, bool pack) {
  gzFile file = gzdopen(descriptor, pack ? "wb1" : "wbT");
  if (file == nullptr) {
    close(descriptor);
    return ENOMEM;
  }
  int error = 0;
  if (gzfwrite(content.data(), 1, content.size(), file) != content.size()) error = errno;
  if (gzclose(file) != Z_OK && error == 0) error = errno;
  return error;
}

/// The file that the path leads to, which need not exist. Empty if it is a device, a pipe or an
/// open descriptor such as `/dev/stdout`, none of which may be replaced.
fs::path replaceableFile(const fs::path& path) {
  std::error_code error;
  if (fs::is_other(fs::status(path, error))) return {};
  fs::path target = path;
  for (int hop = 0; fs::is_symlink(fs::symlink_status(target, error)); ++hop) {
    if (hop == kMaxSymlinkHops) failToWrite(path, ELOOP);
    const fs::path folder = fs::canonical(fs::absolute(target).parent_path(), error);
    if (folder.string().starts_with("/proc/")) return {};
    target = folder / fs::read_symlink(target, error);
  }
  return target;
}

class TextReader {
 public:
  TextReader(const fs::path& path, size_t maxBytes)
      : path_(path), maxBytes_(maxBytes), file_(gzopen(path.c_str(), "rbe"), gzclose) {
    if (!file_) refuseBySystem();
    gzbuffer(file_.get(), kChunkBytes / 2);
  }

  std::string read() {
    std::error_code hasNoSize;
    const size_t size = fs::file_size(path_, hasNoSize);
    if (hasNoSize) {
      readKeeping(maxBytes_);
      return std::move(text_);
    }
    if (size > maxBytes_) refuseAsTooLarge();
    const bool isPacked = gzdirect(file_.get()) == 0;
    const size_t expected = std::min(isPacked ? size * kExpectedPackingRatio : size, maxBytes_);
    reserveLarge(text_, expected);
    // What unpacks to more than expected is measured first, so that a refusal takes no memory.
    if (const size_t total = readKeeping(isPacked ? expected : maxBytes_); total > text_.size()) {
      if (gzrewind(file_.get()) != 0) refuseBySystem();
      text_.clear();
      text_.reserve(total);
      readKeeping(maxBytes_);
    }
    return std::move(text_);
  }

 private:
  /// Reads to the end and returns the length. No more than `keptBytes` go into `text_`.
  size_t readKeeping(size_t keptBytes) {
    size_t total = 0;
    std::vector<char> buffer(kChunkBytes);
    for (int count = 0; (count = gzread(file_.get(), buffer.data(), kChunkBytes)) > 0;) {
      const std::string_view chunk(buffer.data(), static_cast<size_t>(count));
      if (chunk.find('\0') != std::string_view::npos) {
        refuse("has NUL bytes, so it is binary or UTF-16; save it as ASCII or UTF-8 text");
      }
      total += chunk.size();
      if (total > maxBytes_) refuseAsTooLarge();
      if (total <= keptBytes) text_ += chunk;
    }
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) refuseBySystem();
    if (status == Z_BUF_ERROR) refuse("the gzip data is truncated");
    if (status != Z_OK) refuse("the gzip data is damaged");
    return total;
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", path_.string(), cause));
  }
  [[noreturn]] void refuseBySystem() const {
    refuse("cannot read: " + std::generic_category().message(errno));
  }
  [[noreturn]] void refuseAsTooLarge() const {
    refuse(fmt::format("larger than the limit of {} bytes, unpacked", maxBytes_));
  }

  const fs::path& path_;
  size_t maxBytes_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::string text_;
};

}  // namespace

std::string readFile(const fs::path& path, size_t maxBytes) {
  return TextReader(path, maxBytes).read();
}

void writeFileAtomically(const fs::path& path, std::string_view content) {
  if (path.empty()) failToWrite(path, ENOENT);
  const bool pack = path.extension() == ".gz";
  const fs::path target = replaceableFile(path);
  if (target.empty()) {
    const int stream = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    const int error = stream < 0 ? errno : writeAndClose(stream, content, pack);
    if (error != 0) failToWrite(path, error);
    return;
  }

  struct stat existing {};
  const bool exists = stat(target.c_str(), &existing) == 0;
  if (exists && S_ISDIR(existing.st_mode)) failToWrite(path, EISDIR);
  if (exists && access(target.c_str(), W_OK) != 0) failToWrite(path, errno);

  const fs::path temporary =
      target.parent_path() / fmt::format(".mikami-{}-{:x}.tmp", getpid(), std::random_device()());
  const mode_t mode = exists ? existing.st_mode & ACCESSPERMS : kNewFileMode;
  const int descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) failToWrite(path, errno);
  // Undoes the umask. A file system without permissions refuses, and loses nothing by it.
  if (exists) fchmod(descriptor, mode);
  int error = writeAndClose(descriptor, content, pack);
  if (error == 0 && rename(temporary.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) {
    unlink(temporary.c_str());
    failToWrite(path, error);
  }
}

}  // namespace mikami
