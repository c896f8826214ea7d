#include "stages/read/follow/tree_watcher.hpp"

#include <sys/eventfd.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "stages/system/thread.hpp"

namespace untwist {

TreeWatcher::TreeWatcher(const TreeOptions& options)
    : wakeup_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)), index_(options, files_) {
  if (!wakeup_) throw Failure("cannot follow: {}", last_error());
  thread_ = start_thread([this] { run(); });
}

// Scans find the changes that inotify does not report. Their interval grows with their cost, which
// keeps an idle run at a small, fixed share of one core.
void TreeWatcher::run() try {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::nanoseconds kShortestInterval = std::chrono::milliseconds(500);
  constexpr int kIntervalOverCost = 500;
  for (auto next_scan = Clock::now() + kShortestInterval;;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(next_scan - Clock::now());
    stop_.wait_readable(index_.fd(), std::max(static_cast<int>(left.count()), 0));
    const std::lock_guard lock(mutex_);
    index_.handle_notifications();
    if (Clock::now() >= next_scan) {
      const auto start = thread_cpu_time();
      index_.scan_all();
      next_scan = Clock::now() +
                  std::max(kShortestInterval, (thread_cpu_time() - start) * kIntervalOverCost);
    }
    if (files_.has_changes() || index_.has_problems()) eventfd_write(wakeup_.get(), 1);
  }
} catch (...) {
  const std::lock_guard lock(mutex_);
  failure_ = std::current_exception();
  eventfd_write(wakeup_.get(), 1);
}

TreeWatcher::Changes TreeWatcher::take_changes() {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  return {files_.take_changes(), index_.take_problems()};
}

void TreeWatcher::wait(const Stop& stop, int timeout_ms) {
  eventfd_t signals = 0;
  if (stop.wait_readable(wakeup_.get(), timeout_ms)) eventfd_read(wakeup_.get(), &signals);
}

FileState TreeWatcher::state(const Handle& file) {
  const std::lock_guard lock(mutex_);
  return file->state;
}

std::uint64_t TreeWatcher::note_rewrite(const Handle& file, int fd) {
  const std::lock_guard lock(mutex_);
  index_.handle_notifications();  // They tell of any copy that was made first.
  if (const auto status = extended_status(fd, "", AT_EMPTY_PATH))
    files_.update(file, *status, false);
  file->state.initial_size = 0;
  return std::exchange(file->state.size_before_truncation, 0);
}

std::shared_ptr<Descriptor> TreeWatcher::open(const Handle& file) {
  const std::lock_guard lock(mutex_);
  for (int attempt = 0; attempt < 2 && !file->fd; ++attempt) {
    if (attempt > 0) index_.handle_notifications();  // The file may just have been renamed.
    if (!file->state.is_in_tree) continue;
    if (Descriptor fd = WatchedFiles::open(file->state))
      return std::make_shared<Descriptor>(std::move(fd));
    if (errno != ENOENT && errno != EWOULDBLOCK) throw Failure("cannot open: {}", last_error());
  }
  return file->fd;
}

bool TreeWatcher::has_compressed_form(const FileState& file) {
  const std::lock_guard lock(mutex_);
  return index_.has_compressed_form(file);
}

void TreeWatcher::set_idle(const Handle& file) {
  const std::lock_guard lock(mutex_);
  files_.set_idle(file);
}

void TreeWatcher::release(const Handle& file) {
  const std::lock_guard lock(mutex_);
  files_.release(file);
}

}  // namespace untwist
