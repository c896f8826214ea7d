// A background thread that tracks changes to followed paths, however slowly their files are read.
#pragma once

#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "stages/read/follow/followed_name.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

/// This class is thread-safe.
class NameWatcher {
 public:
  struct Entry {
    FollowedName name;
    /// An eventfd that becomes readable when the path or its files may have changed.
    Descriptor wakeup;
  };
  using Handle = std::list<Entry>::iterator;

  NameWatcher();
  NameWatcher(const NameWatcher&) = delete;
  NameWatcher& operator=(const NameWatcher&) = delete;
  ~NameWatcher() { stop_.request(); }

  Handle add(const std::string& path);
  void remove(Handle entry);

  /// Calls `action` with the entry's `FollowedName` while holding the lock.
  template <typename Action>
  auto with(Handle entry, Action action) {
    const std::lock_guard lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return std::invoke(action, entry->name);
  }

  /// Blocks until the path or its files may have changed, or until the timeout. Throws the same
  /// exceptions as `Stop::wait_readable`.
  static void wait(Handle entry, const Stop& stop, int timeout_ms = -1);

 private:
  void run();
  void run_round(bool polling);

  Stop stop_;
  std::mutex mutex_;  ///< Guards `inotify_`, `entries_` and `failure_`.
  Inotify inotify_;
  std::list<Entry> entries_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace untwist
