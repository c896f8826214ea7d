#include "stages/io/output_file.hpp"

#include <fnmatch.h>
#include <sys/file.h>

#include <atomic>
#include <mutex>
#include <set>

#include "core/error.hpp"
#include "stages/io/file_source.hpp"
#include "stages/io/writer.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTemporaryPattern = ".untwist-[0-9]*-[0-9]*.tmp";

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

void sync_folder(const fs::path& folder) {
  const Descriptor fd = open_for_reading(folder);
  if (!fd || (fsync(fd.get()) != 0 && errno != EINVAL)) {
    throw Failure("{}: cannot sync: {}", folder.string(), last_error());
  }
}

/// The standard descriptor that `path` is another name for, such as /dev/stdout.
std::optional<int> standard_descriptor(const fs::path& path) {
  const auto status = status_of(path);
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    const auto standard = status ? status_of(fd) : std::nullopt;
    if (standard && FileId::of(*standard) == FileId::of(*status)) return fd;
  }
  return std::nullopt;
}

/// The name of a temporary file, which is removed unless it was renamed.
class Temporary {
 public:
  Temporary() = default;
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary() {
    const std::lock_guard lock(mutex);
    if (open_paths.erase(path_) > 0) unlink(path_.c_str());
  }

  /// The file is locked while open, which is how `remove_litter` knows that it is in use.
  Descriptor create_beside(const fs::path& target) {
    static std::atomic<std::uint64_t> serial = 0;
    const auto old = status_of(target);
    const mode_t mode = old ? old->st_mode & 0777 : 0666;
    Descriptor fd;
    do {
      path_ = folder_of(target) / fmt::format(".untwist-{}-{}.tmp", getpid(), serial++);
      fd = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    } while (!fd && (errno == EEXIST || errno == EINTR));
    if (!fd) return fd;
    flock(fd.get(), LOCK_EX | LOCK_NB);
    if (old) fchmod(fd.get(), mode);
    const std::lock_guard lock(mutex);
    open_paths.insert(path_);
    return fd;
  }

  bool rename_to(const fs::path& target) {
    if (rename(path_.c_str(), target.c_str()) != 0) return false;
    const std::lock_guard lock(mutex);
    open_paths.erase(path_);
    return true;
  }

  static void remove_all() {
    const std::lock_guard lock(mutex);
    for (const std::string& path : open_paths) unlink(path.c_str());
  }

 private:
  static inline std::mutex mutex;
  static inline std::set<std::string> open_paths;
  std::string path_;
};

class PublishedFile final : public Sink {
 public:
  PublishedFile(const fs::path& path, bool sync, Stop& stop)
      : target_(past_links(path)),
        sync_(sync),
        writer_(temporary_.create_beside(target_), path, stop) {}

  void write(std::string_view lines) override { writer_.write(lines); }

  std::optional<Note> close() override {
    writer_.flush();
    if (sync_ && fsync(writer_.fd()) != 0) writer_.fail("sync");
    const Descriptor keeps_the_lock = Descriptor::copy_of(writer_.fd());
    writer_.close();
    if (!temporary_.rename_to(target_)) writer_.fail("rename into place");
    if (sync_) sync_folder(folder_of(target_));
    return std::nullopt;
  }

 private:
  fs::path target_;
  Temporary temporary_;
  bool sync_;
  Writer writer_;
};

}  // namespace

fs::path past_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int i = 0; i < kMostLinks && fs::is_symlink(path, error); ++i) {
    path = folder_of(path) / fs::read_symlink(path, error);
  }
  return path;
}

bool is_published(const fs::path& path) {
  const auto status = status_of(path);
  return !status || (S_ISREG(status->st_mode) && !standard_descriptor(path));
}

std::unique_ptr<Sink> open_output(const fs::path& path, bool sync, Stop& stop) {
  if (is_published(path)) return std::make_unique<PublishedFile>(path, sync, stop);
  return std::make_unique<Writer>(open_in_place(path, false), path, stop);
}

Descriptor open_in_place(const fs::path& path, bool append) {
  if (const auto fd = standard_descriptor(path)) return Descriptor::copy_of(*fd);
  const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (append ? O_APPEND : O_TRUNC);
  return Descriptor(uninterrupted([&] { return open(path.c_str(), flags, 0666); }));
}

void make_folders(const fs::path& folder, bool sync) {
  std::error_code error;
  if (folder.empty() || fs::is_directory(folder, error)) return;
  make_folders(folder.parent_path(), sync);
  fs::create_directory(folder, error);
  if (error) throw Failure("{}: cannot create the directory: {}", folder.string(), error.message());
  if (sync) sync_folder(folder_of(folder));
}

void remove_open_temporaries() { Temporary::remove_all(); }

void remove_litter(const fs::path& folder) {
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; entry != fs::end(entry); entry.increment(error)) {
    if (fnmatch(kTemporaryPattern, entry->path().filename().c_str(), 0) != 0) continue;
    const Descriptor fd = open_for_reading(entry->path());
    const bool in_use = fd && flock(fd.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!in_use) unlink(entry->path().c_str());
  }
}

}  // namespace untwist
