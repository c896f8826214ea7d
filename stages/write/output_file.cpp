#include "stages/write/output_file.hpp"

#include <sys/xattr.h>

#include <array>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/read/file_source.hpp"
#include "stages/system/path.hpp"
#include "stages/write/temporary.hpp"
#include "stages/write/writer.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

/// Flushes the directory entry of `path` to disk. If the directory is writable but not readable, it
/// cannot be opened, so the whole file system is synced through `fd`, which must be open on `path`.
void sync_name(const fs::path& path, int fd) {
  const Descriptor directory = open_for_reading(directory_of(path));
  const bool synced = directory ? fsync(directory.get()) == 0 || errno == EINVAL : syncfs(fd) == 0;
  if (!synced) throw Failure("{}: cannot sync: {}", directory_of(path).string(), last_error());
}

/// Duplicates `fd` if it is inherited and writable. A close-on-exec descriptor was opened by this
/// process, so it cannot be the one that the user meant.
Descriptor copy_of_inherited(int fd) {
  if (fcntl(fd, F_GETFD) == 0 && (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY)
    return Descriptor::copy_of(fd);
  errno = EBADF;
  return Descriptor();
}

constexpr const char* kFaultyAttribute = "user.untwist.faulty";

/// The mark is part of the file, so that it is published and replaced together with the content.
/// Where an extended attribute cannot be set, a modification time of zero takes its place.
bool set_faulty_mark(int fd) {
  const std::array<timespec, 2> times{{{.tv_sec = 0, .tv_nsec = UTIME_OMIT}, {}}};
  return fsetxattr(fd, kFaultyAttribute, "1", 1, 0) == 0 || futimens(fd, times.data()) == 0;
}

class AtomicFile final : public Sink {
 public:
  AtomicFile(const fs::path& path, bool sync, Stop& stop)
      : target_(resolve_symlinks(path)),
        sync_(sync),
        writer_(temporary_.create_beside(target_), path, stop) {
    if (sync) writer_.sync_on_close();
  }

  void write(std::string_view lines) override { writer_.write(lines); }
  void mark_faulty() override { is_faulty_ = true; }

  std::optional<InputDiagnostic> close() override {
    writer_.flush();
    if (is_faulty_ && !set_faulty_mark(writer_.fd())) writer_.fail("mark it as having errors");
    const Descriptor keeps_the_lock = Descriptor::copy_of(writer_.fd());
    writer_.close();
    if (!temporary_.rename_to(target_)) writer_.fail("rename into place");
    if (sync_) sync_name(target_, keeps_the_lock.get());
    return std::nullopt;
  }

 private:
  fs::path target_;
  Temporary temporary_;
  bool sync_;
  bool is_faulty_ = false;
  Writer writer_;
};

}  // namespace

bool is_written_atomically(const fs::path& path) {
  if (is_descriptor_name(resolve_symlinks(path))) return false;
  const auto status = status_of(path);
  return !status || (S_ISREG(status->st_mode) && !own_descriptor(path));
}

void check_replaceable(const fs::path& path) {
  struct statx status{};
  const bool mounted = statx(AT_FDCWD, path.c_str(), 0, 0, &status) == 0 &&
                       (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
  if (!mounted || !is_written_atomically(path)) return;
  throw Failure(
      "{}: a mounted file cannot be replaced; mount its directory, or redirect standard output to "
      "it",
      path.string());
}

std::unique_ptr<Sink> open_output(const fs::path& path, bool sync, Stop& stop) {
  check_replaceable(path);
  if (is_written_atomically(path)) return std::make_unique<AtomicFile>(path, sync, stop);
  auto writer = std::make_unique<Writer>(open_in_place(path), path, stop);
  if (sync) writer->sync_on_close();
  return writer;
}

void mark_faulty(const fs::path& path) {
  const Descriptor fd = open_for_reading(path);
  if (fd ? !set_faulty_mark(fd.get()) : errno != ENOENT)
    throw Failure("{}: cannot mark it as having errors: {}", path.string(), last_error());
}

bool is_marked_faulty(const fs::path& path) {
  const auto status = status_of(path);
  return (status && status->st_mtime == 0) ||
         getxattr(path.c_str(), kFaultyAttribute, nullptr, 0) >= 0;
}

Descriptor open_in_place(const fs::path& path) {
  if (const auto fd = own_descriptor(path)) return copy_of_inherited(*fd);
  const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | O_TRUNC;
  return Descriptor(retry_on_eintr([&] { return open(path.c_str(), flags, 0666); }));
}

void make_directories(const fs::path& directory, bool sync) {
  std::error_code error;
  if (directory.empty() || fs::is_directory(directory, error)) return;
  make_directories(directory.parent_path(), sync);
  fs::create_directory(directory, error);
  if (error)
    throw Failure("{}: cannot create the directory: {}", directory.string(), error.message());
  if (sync) sync_name(directory, open_for_reading(directory).get());
}

}  // namespace untwist
