// An LD_PRELOAD library that injects faults into system calls. The variable FAULT selects one:
//   flaky       reads and writes are short, or fail with EINTR or EAGAIN
//   eio         reads fail from byte 100,000 of a file on
//   enospc      writes to files fail from byte 100,000 on
//   close       closing a regular file that is open only for writing fails
//   rename      every rename fails
//   fsync       every fsync fails
//   swept       the first two temporary files are removed just before they are locked
//   xattr       no extended attribute can be set
//   threads     only FAULT_THREADS threads can be started
//   grow, shrink  the file FAULT_FILE changes size at the first pread

#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

namespace {

constexpr off_t kLimit = 100'000;

bool is_fault(std::string_view name) { return secure_getenv("FAULT") == name; }

template <typename Function>
Function* next(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int fail(int error) {
  errno = error;
  return -1;
}

mode_t type_of(int fd) {
  struct stat status{};
  return fstat(fd, &status) == 0 ? status.st_mode & S_IFMT : 0;
}

bool is_output_file(int fd) {
  return type_of(fd) == S_IFREG && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_WRONLY;
}

/// Calls `transfer` with a size that the fault may have reduced, or fails without calling it.
/// `flaky` skips transfers of up to 16 bytes, because those come from the runtime itself.
ssize_t disturb(int fd, std::size_t size, off_t offset, bool writing, auto transfer) {
  static std::atomic<unsigned> calls = 0;
  if (is_fault("flaky") && size > 16 && (type_of(fd) == S_IFREG || type_of(fd) == S_IFIFO)) {
    const unsigned luck = calls++ * 2654435761U >> 16;
    if (luck % 4 == 0) return fail(luck % 8 == 0 && type_of(fd) == S_IFIFO ? EAGAIN : EINTR);
    size = 1 + luck % size;
  }
  if (is_fault(writing ? "enospc" : "eio") && type_of(fd) == S_IFREG) {
    if (offset >= kLimit) return fail(writing ? ENOSPC : EIO);
    size = std::min<std::size_t>(size, kLimit - offset);
  }
  return transfer(size);
}

void change_file() {
  static std::atomic_flag done;
  if (!(is_fault("grow") || is_fault("shrink")) || done.test_and_set()) return;
  const int fd = open(secure_getenv("FAULT_FILE"), O_WRONLY | O_APPEND);
  if ((is_fault("grow") ? write(fd, "p\n", 2) : ftruncate(fd, kLimit + 2)) < 0) std::abort();
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
#pragma GCC visibility push(default)
extern "C" {

ssize_t read(int fd, void* to, size_t size) {
  return disturb(fd, size, lseek(fd, 0, SEEK_CUR), false,
                 [&](size_t n) { return next(read, "read")(fd, to, n); });
}

ssize_t pread(int fd, void* to, size_t size, off_t at) {
  change_file();
  return disturb(fd, size, at, false,
                 [&](size_t n) { return next(pread, "pread")(fd, to, n, at); });
}

ssize_t write(int fd, const void* from, size_t size) {
  return disturb(fd, size, lseek(fd, 0, SEEK_CUR), true,
                 [&](size_t n) { return next(write, "write")(fd, from, n); });
}

int fsetxattr(int fd, const char* name, const void* value, size_t size, int flags) {
  if (is_fault("xattr")) return fail(ENOTSUP);
  return next(fsetxattr, "fsetxattr")(fd, name, value, size, flags);
}

int close(int fd) {
  const bool failing = is_fault("close") && is_output_file(fd);
  const int result = next(close, "close")(fd);
  return failing ? fail(EIO) : result;
}

int flock(int fd, int operation) noexcept {
  static std::atomic<int> calls = 0;
  if (is_fault("swept") && is_output_file(fd) && calls++ < 2)
    std::filesystem::remove(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(fd)));
  return next(flock, "flock")(fd, operation);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* settings, void* (*run)(void*),
                   void* argument) noexcept {
  static std::atomic<long> started = 0;
  if (is_fault("threads") && started++ >= std::strtol(secure_getenv("FAULT_THREADS"), nullptr, 10))
    return EAGAIN;
  using Create = int(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
  return next<Create>(nullptr, "pthread_create")(thread, settings, run, argument);
}

int fsync(int fd) { return is_fault("fsync") ? fail(EIO) : next(fsync, "fsync")(fd); }

int rename(const char* from, const char* to) noexcept {
  return is_fault("rename") ? fail(EACCES) : next(rename, "rename")(from, to);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
