// A log in a followed directory: one sequence of bytes, whichever files hold it over time.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stages/read/follow/followed_file.hpp"

namespace untwist {

/// A log is read from the file in which it was found, under whatever name that has. If the file is
/// deleted or truncated, the log continues in a copy of it, as rotation with compression or with
/// `copytruncate` leaves one. Without a copy, the log ends after a grace period.
class FollowedLog : public std::enable_shared_from_this<FollowedLog> {
 public:
  using Clock = std::chrono::steady_clock;
  using File = std::unique_ptr<FollowedFile>;
  struct Released {
    TreeWatcher::Handle file;
    bool has_other_content;
  };

  /// A file that cannot be opened, or has left the directory, is read again at this interval.
  static constexpr std::chrono::milliseconds kPoll{200};

  /// `start` is the result of `FollowedFile::start`. The first `backlog` bytes give no output.
  FollowedLog(File file, std::string start, std::uint64_t backlog);

  /// The state of the log's first file when the log was found.
  const FileState& origin() const { return origin_; }
  /// Returns a source that reads the log from its start, and never blocks.
  std::unique_ptr<Source> open();

  /// From now on the log is not read, and only serves to recognise its copies.
  void ignore() { is_ignored_ = true; }
  bool is_ignored() const { return is_ignored_; }
  bool has_ended() const { return has_ended_; }
  bool has_known_content() const { return !start_.empty(); }

  /// Takes note of any change to the log's files. Those that no longer hold it are given up.
  void check();
  /// Whether the name and the age of a file suggest that it is a copy of this log.
  bool is_named_like_copy(const FileState& file, bool is_compressed) const;
  /// A quick test that `match` may succeed, which needs no `check` first.
  bool starts_alike(std::string_view start) const {
    return start_.starts_with(start) || start.starts_with(start_);
  }
  /// Returns how many first bytes `copy` shares with this log, or nothing if it is not a copy.
  /// `start` holds its first bytes.
  std::optional<std::size_t> match(FollowedFile& copy, std::string_view start);
  /// Adds a file in which the log can continue. `match` must have accepted it with this `start`.
  void add_copy(File copy, std::string start);
  /// Called when one of the log's files has changed.
  void on_change(const TreeWatcher::Handle& file);

  /// Call this when a read has thrown `WouldBlock`. Returns when to read again, even without a
  /// change.
  std::optional<Clock::time_point> pause();
  bool is_catching_up() const { return file_ && file_->is_catching_up(); }
  bool is_compressed() const { return file_ && file_->is_compressed(); }
  void free_decompressor();

  /// Returns the files that it has given up since the last call.
  std::vector<Released> take_released() { return std::exchange(released_, {}); }
  /// Returns why bytes were lost, once the log has ended with such a loss.
  std::optional<std::string> take_loss();

 private:
  class LogSource;

  bool is_in_tree() const { return file_ && state_.is_in_tree; }
  std::size_t read(std::span<char> out);
  std::size_t read_file(std::span<char> out);
  bool ends_alike(FollowedFile& copy);
  bool verify_copy();
  bool move_to_copy();
  void lose_truncated_file();
  void release(File file, bool has_other_content);

  FileState origin_;
  FileState state_;  ///< That of `file_`, or else of the last file.
  File file_;
  std::deque<File> copies_;
  std::vector<Released> released_;
  std::vector<FileIdentity> false_copies_;
  std::string start_;
  LastBytes read_;
  std::uint64_t backlog_;
  bool is_verified_ =
      true;  ///< If not, `file_` is a copy that has yet to be compared with `read_`.
  bool has_compressed_copy_ = false;
  bool is_ignored_;
  bool was_open_ = true;
  bool has_ended_ = false;
  std::optional<std::string> loss_;
  std::optional<Clock::time_point> grace_end_;
  std::optional<Clock::time_point> timeout_end_;
};

}  // namespace untwist
