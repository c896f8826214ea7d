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

  /// Returns false, with `errno` set, if the system reports a late write error.
  bool close() { return fd_ < 0 || ::close(std::exchange(fd_, -1)) == 0 || errno == EINTR; }

 private:
  int fd_;
};

/// Repeats a system call while a signal interrupts it.
template <typename Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

/// A value of `errno` in words.
inline std::string error_text(int error) {
  return std::generic_category().message(error) + (error == EMFILE ? "; raise ulimit -n" : "");
}
inline std::string last_error() { return error_text(errno); }

/// What makes a file the same under any name.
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

/// Asks for a larger pipe, which makes for fewer wake-ups. It is no fault if the system says no.
inline void enlarge_pipe(int fd) { fcntl(fd, F_SETPIPE_SZ, 1 << 20); }

}  // namespace untwist
