#include "stages/io/output_file.hpp"

#include "core/error.hpp"
#include "stages/io/file_source.hpp"
#include "stages/io/temporary.hpp"
#include "stages/io/writer.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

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

}  // namespace untwist
