// A background thread that tracks the files in followed directories, however slowly they are read.
#pragma once

#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "stages/read/follow/tree_index.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

/// One other thread may call the member functions.
class TreeWatcher {
 public:
  using Handle = WatchedFiles::Handle;
  struct Changes {
    std::vector<Handle> changed;
    std::vector<TreeIndex::Problem> problems;
  };

  /// `options` must outlive the watcher.
  explicit TreeWatcher(const TreeOptions& options);
  TreeWatcher(const TreeWatcher&) = delete;
  TreeWatcher& operator=(const TreeWatcher&) = delete;
  ~TreeWatcher() { stop_.request(); }

  Changes take_changes();
  /// Blocks until there may be changes, or until the timeout. Throws as `Stop::wait_readable` does.
  void wait(const Stop& stop, int timeout_ms);

  FileState state(const Handle& file);
  /// Says that the file has other content now. Returns the size at which it was seen to shrink.
  std::uint64_t note_rewrite(const Handle& file, int fd);
  /// Returns null if the file cannot be found at present. Throws `Failure` for any other error.
  std::shared_ptr<Descriptor> open(const Handle& file);
  /// See `TreeIndex::has_compressed_form`.
  bool has_compressed_form(const FileState& file);
  /// See the functions of the same names in `WatchedFiles`.
  void set_idle(const Handle& file);
  void release(const Handle& file);

 private:
  void run();

  Stop stop_;
  Descriptor wakeup_;
  std::mutex mutex_;  ///< Guards `files_`, `index_` and `failure_`.
  WatchedFiles files_;
  TreeIndex index_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace untwist
