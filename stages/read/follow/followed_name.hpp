// Tracks the successive files at one followed path, such as a log that is rotated. Each file is
// kept open from when it appears until it has been read.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stages/read/follow/inotify.hpp"
#include "stages/system/descriptor.hpp"

namespace untwist {

/// This class is not thread-safe, and never blocks.
class FollowedName {
 public:
  /// Opens the file that is currently at `path`, if there is one.
  FollowedName(std::string path, Inotify& inotify);

  // Called by the watcher thread. In each round it calls `on_event` for every event and then
  // `open_new_file`, repeats both steps while files keep arriving, and finally calls `end_round`. A
  // file "arrives" when it is created at the path or renamed to it.

  enum class Change : std::uint8_t { none, written, arrived };

  Change on_event(const Inotify::Event& event);
  /// Opens the file at the path if it is not already open.
  void open_new_file();
  /// Ends the round. Records a missed file if the round had more arrivals than can be accounted
  /// for.
  void end_round();

  // Called by the reading thread.

  /// The file to read, or -1 if there is none yet. Throws `Failure` if it cannot be opened.
  int current() const;
  /// The size of the current file when it was last measured.
  std::uint64_t size() const { return files_.empty() ? 0 : files_.front().size; }
  /// Whether a later file has been written to.
  bool is_replaced() const;
  /// Closes the current file, and the empty ones after it.
  void move_on();

  // `take_missed` and `take_truncated` each report what has happened since their previous call.

  bool take_missed() { return std::exchange(missed_, false); }
  /// The number of bytes that the current file is known to have lost to truncation.
  std::uint64_t take_truncated();

 private:
  struct File {
    Descriptor fd;
    FileId id;
    Inotify::SharedWatch watch;
    std::uint64_t size = 0;  ///< The size when the file was last measured.
    std::uint64_t truncated = 0;

    void measure();
    bool has_text() const;
  };
  /// A file that is at the path but could not be opened.
  struct OpenFailure {
    FileId id;
    bool has_text;
    std::optional<std::string> error_message;  ///< The error message. Unset for a transient error.
  };
  /// A directory entry where a file may arrive: the path itself, or the final target of its
  /// symbolic links.
  struct DirectoryEntry {
    Inotify::SharedWatch directory;
    std::string name;
  };

  bool holds(FileId id) const;
  std::optional<OpenFailure> open(const struct stat& named);
  void drop_old_empty_files();

  std::string path_;
  Inotify* inotify_;
  std::vector<DirectoryEntry> entries_;
  std::deque<File> files_;  ///< Oldest first.
  std::optional<OpenFailure> open_failure_;
  bool missed_ = false;

  struct Round {
    std::size_t arrived = 0;
    std::size_t opened = 0;
    bool name_in_use = false;
    bool events_dropped = false;
  } round_;
};

}  // namespace untwist
