#include "stages/read/follow/watched_files.hpp"

#include <sys/resource.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <utility>

#include "stages/read/file_source.hpp"

namespace untwist {
namespace {

std::int64_t nanoseconds(const statx_timestamp& time) {
  return time.tv_sec % 9'000'000'000 * 1'000'000'000 + time.tv_nsec;
}

/// Leaves some descriptors for the rest of the program, and for files that are followed by name.
std::size_t usable_descriptors() {
  constexpr rlim_t kReserved = 20;
  constexpr rlim_t kEnough = 1 << 16;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{std::max(limit.rlim_cur, std::min(limit.rlim_max, kEnough)), limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return (std::clamp(limit.rlim_cur, kReserved, kEnough) - kReserved) * 3 / 4;
}

}  // namespace

FileIdentity FileIdentity::of(const struct statx& status) {
  return {{makedev(status.stx_dev_major, status.stx_dev_minor), status.stx_ino},
          (status.stx_mask & STATX_BTIME) != 0 ? nanoseconds(status.stx_btime) : 0};
}

std::optional<struct statx> extended_status(int directory, const std::string& path, int flags) {
  struct statx status{};
  if (statx(directory, path.c_str(), flags, STATX_BASIC_STATS | STATX_BTIME, &status) != 0)
    return std::nullopt;
  return status;
}

WatchedFiles::WatchedFiles() : spare_descriptors_(usable_descriptors()) {}

WatchedFiles::Handle WatchedFiles::find(const FileIdentity& identity) const {
  const auto found = files_.find(identity);
  return found == files_.end() ? nullptr : found->second;
}

WatchedFiles::Handle WatchedFiles::add(FileState state) {
  Handle& file = files_[state.identity];
  return file = std::make_shared<File>(File{std::move(state)});
}

void WatchedFiles::release(const Handle& file) {
  if (file->state.is_in_tree || find(file->state.identity) != file) return;
  close(*file);
  files_.erase(file->state.identity);
  if (std::exchange(file->is_changed, false)) std::erase(changed_, file);
}

void WatchedFiles::add_path(const Handle& file, const std::string& path) {
  file->paths.push_back(path);
  file->state.path = path;
  file->state.is_in_tree = true;
  mark_changed(file);
}

void WatchedFiles::remove_path(const Handle& file, const std::string& path) {
  std::erase(file->paths, path);
  file->state.is_in_tree = !file->paths.empty();
  if (file->state.is_in_tree) file->state.path = file->paths.back();
  mark_changed(file);
}

void WatchedFiles::update(const Handle& file, const struct statx& status, bool was_notified) {
  FileState& state = file->state;
  const std::int64_t changed = nanoseconds(status.stx_ctime);
  if (!was_notified && status.stx_size == state.size && changed == state.status_changed) return;
  if (status.stx_size < state.size)
    state.size_before_truncation = std::max(state.size_before_truncation, state.size);
  state.size = status.stx_size;
  state.modified = nanoseconds(status.stx_mtime);
  state.status_changed = changed;
  mark_changed(file);
}

void WatchedFiles::mark_changed(const Handle& file) {
  if (!std::exchange(file->is_changed, true)) changed_.push_back(file);
  end_idleness(*file);
  if (file->fd || !file->state.is_in_tree) return;
  if (spare_descriptors_ == 0 && !idle_.empty()) close(*idle_.front());
  if (spare_descriptors_ == 0) return;
  if (Descriptor fd = open(file->state)) {
    file->fd = std::make_shared<Descriptor>(std::move(fd));
    --spare_descriptors_;
  }
}

std::vector<WatchedFiles::Handle> WatchedFiles::take_changes() {
  for (const Handle& file : changed_) file->is_changed = false;
  return std::exchange(changed_, {});
}

void WatchedFiles::set_idle(const Handle& file) {
  end_idleness(*file);
  if (file->fd && !file->is_changed) file->idle_position = idle_.insert(idle_.end(), file.get());
}

void WatchedFiles::end_idleness(File& file) {
  if (const auto position = std::exchange(file.idle_position, std::nullopt)) idle_.erase(*position);
}

void WatchedFiles::close(File& file) {
  end_idleness(file);
  if (std::exchange(file.fd, nullptr)) ++spare_descriptors_;
}

Descriptor WatchedFiles::open(const FileState& state) {
  Descriptor fd = open_without_waiting(state.path);
  const auto status = fd ? extended_status(fd.get(), "", AT_EMPTY_PATH) : std::nullopt;
  if (!status || FileIdentity::of(*status) == state.identity) return fd;
  fd.close();
  errno = ENOENT;
  return fd;
}

}  // namespace untwist
