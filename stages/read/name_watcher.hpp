// The thread that keeps up with followed names, however slowly their files are read.
#pragma once

#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "stages/read/followed_name.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

/// Any thread may call it.
class NameWatcher {
 public:
  struct Entry {
    FollowedName name;
    Descriptor bell;  ///< Can be read when there may be news of the name.
  };
  using Handle = std::list<Entry>::iterator;

  NameWatcher();
  NameWatcher(const NameWatcher&) = delete;
  NameWatcher& operator=(const NameWatcher&) = delete;
  ~NameWatcher() { stop_.request(); }

  Handle add(const std::string& path);
  void remove(Handle entry);

  /// Calls `action` with the name, while nothing else uses it.
  template <typename Action>
  auto with(Handle entry, Action action) {
    const std::lock_guard lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return std::invoke(action, entry->name);
  }

  /// Returns when something may have happened to the name or its files. Throws as `stop` does.
  static void wait(Handle entry, const Stop& stop, int timeout_ms = -1);

 private:
  void run();
  void make_round(bool polling);

  Stop stop_;
  std::mutex mutex_;  ///< Guards the next three.
  Inotify inotify_;
  std::list<Entry> entries_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace untwist
