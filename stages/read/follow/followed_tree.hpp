// Follows directories. It tells new logs from copies of known ones, and gives the logs turns.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "stages/read/follow/followed_log.hpp"

namespace untwist {

/// One thread reads all the logs. It calls `next`, reads from that log, and calls `pause` if the
/// read throws `WouldBlock`, or `finish` if it will read no more.
class FollowedTree {
 public:
  using LogId = std::uint64_t;
  using OnProblem = std::function<void(const std::string& path, const InputDiagnostic&)>;

  FollowedTree(TreeOptions options, OnProblem on_problem, const Stop& stop);

  /// Blocks until a log may have something to read. Throws as `Stop::wait_readable` does.
  LogId next();
  FollowedLog& log(LogId id) { return *logs_.at(id).log; }
  void pause(LogId id);
  /// `has_failed` says that the reading has stopped before the end of the log.
  void finish(LogId id, bool has_failed);

 private:
  using Clock = FollowedLog::Clock;
  using Handle = TreeWatcher::Handle;
  /// Sorts the successive logs of one name from the oldest on.
  using Age = std::tuple<std::int64_t, std::uint64_t, LogId>;
  struct Entry {
    std::shared_ptr<FollowedLog> log;
    Age age;
  };
  struct NewFile {
    FollowedLog::File file;
    FileState state;
    std::string start;
  };

  static constexpr std::size_t kMostDecompressors = 4;

  LogId current() const { return ready_.at(turns_.front()).begin()->second; }
  void end_turn();
  void handle_changes();
  void check(LogId id, const Handle& changed = nullptr);
  void collect_from(LogId id);
  std::optional<NewFile> inspect(const Handle& file);
  std::optional<LogId> original_of(const NewFile& new_file);
  std::optional<std::size_t> match(LogId id, const NewFile& new_file);
  LogId add_log(NewFile new_file);
  void remember_ended(LogId id);
  void set_ready(LogId id);
  void set_not_ready(LogId id);

  TreeOptions options_;
  OnProblem on_problem_;
  const Stop* stop_;
  TreeWatcher watcher_;

  std::map<LogId, Entry> logs_;
  LogId next_id_ = 0;
  std::uint64_t round_ = 0;
  std::map<Handle, LogId> owners_;
  std::vector<Handle> unowned_;    ///< The files that have to be inspected.
  std::vector<Handle> postponed_;  ///< Those that could not be found when they were inspected.
  std::set<Handle> unreadable_;    ///< Those whose failure has been reported.
  std::deque<LogId> ended_;        ///< These are kept for a time, since a copy may still appear.
  std::deque<LogId> compressed_;   ///< The paused logs that still have their decompressors.
  std::set<LogId> interrupted_;    ///< The compressed logs whose turn has ended before their data.

  /// The logs that may have something to read, by their first path. Those of one path are read from
  /// the oldest on, so that the lines of a rotated log stay in order.
  std::map<std::string, std::map<Age, LogId>> ready_;
  std::deque<std::string> turns_;  ///< The keys of `ready_`, in the order of their turns.
  int reads_in_turn_ = 0;
  std::set<std::pair<Clock::time_point, LogId>> timers_;
};

}  // namespace untwist
