// An owned file descriptor, and helpers for the system calls around it.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <compare>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

namespace untwist {

class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() { close(); }

  static Descriptor copy_of(int fd) { return Descriptor(fcntl(fd, F_DUPFD_CLOEXEC, 0)); }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

  /// Returns false, with `errno` set, if the system reports a delayed write error.
  bool close() { return fd_ < 0 || ::close(std::exchange(fd_, -1)) == 0 || errno == EINTR; }

 private:
  int fd_;
};

/// Returns a path that leads to the file that is open as `fd`.
inline std::string descriptor_path(int fd) { return "/proc/self/fd/" + std::to_string(fd); }

/// Retries a system call for as long as it fails with EINTR.
template <typename Call>
auto retry_on_eintr(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

/// The error message for an `errno` value.
inline std::string error_text(int error) {
  return std::generic_category().message(error) +
         (error == EMFILE ? "; raise the limit with 'ulimit -n'" : "");
}
inline std::string last_error() { return error_text(errno); }

/// Identifies a file regardless of the path by which it is reached.
struct FileId {
  dev_t device;
  ino_t inode;

  static FileId of(const struct stat& status) { return {status.st_dev, status.st_ino}; }
  friend auto operator<=>(const FileId&, const FileId&) = default;
};

inline std::optional<struct stat> status_of(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

inline std::optional<struct stat> status_of(int fd) {
  struct stat status{};
  return fstat(fd, &status) == 0 ? std::optional(status) : std::nullopt;
}

/// The identity of a path or descriptor, if it is a regular file.
inline std::optional<FileId> regular_file_id(const auto& file) {
  const auto status = status_of(file);
  return status && S_ISREG(status->st_mode) ? std::optional(FileId::of(*status)) : std::nullopt;
}

/// Enlarges the buffer of a busy pipe, which reduces wake-ups. All of a user's pipes share a quota,
/// 64 MiB by default, beyond which every new pipe gets a tiny buffer. So a pipe is enlarged only
/// after it has carried `kBusy` bytes, and only to the size of one block.
class PipeGrowth {
 public:
  /// Records a transfer. It is not an error if `fd` is not a pipe or cannot be enlarged.
  void count(int fd, std::size_t bytes) {
    if (carried_ >= kBusy) return;
    carried_ += bytes;
    if (carried_ >= kBusy && fcntl(fd, F_GETPIPE_SZ) < kSize) fcntl(fd, F_SETPIPE_SZ, kSize);
  }

 private:
  static constexpr std::size_t kBusy = 2 << 20;
  static constexpr int kSize = 256 << 10;

  std::size_t carried_ = 0;
};

}  // namespace untwist
