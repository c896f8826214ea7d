// The files that have borne one name, held open from when they appear until they have been read.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "stages/io/descriptor.hpp"
#include "stages/io/inotify.hpp"

namespace untwist {

/// It has no lock of its own, and never waits.
class FollowedName {
 public:
  /// Opens the file that bears the name now, if there is one.
  FollowedName(std::string path, Inotify& inotify);

  const std::string& path() const { return path_; }

  // For the watcher.

  /// Returns whether the event concerns this name, which then needs a `look`.
  bool notice(const Inotify::Event& event);
  /// Opens a file that is new under the name. Returns whether one may have come and gone unseen.
  bool look();

  // For the reader. The first two throw `Failure` if the file that is due cannot be opened.

  /// The file to read, or -1 if there is none yet.
  int current() const;
  /// Whether a later file has been written to.
  bool is_replaced() const;
  /// The current file's, when it was last seen.
  std::uint64_t size() const { return files_.empty() ? 0 : files_.front().size; }
  /// Closes the current file.
  void move_on();
  /// How many bytes truncations are known to have taken from the current file since the last call.
  std::uint64_t take_truncated();

 private:
  struct File {
    Descriptor fd;
    FileId id;
    Inotify::Watch watch;
    std::uint64_t size = 0;  ///< When it was last seen.
    std::uint64_t truncated = 0;

    void measure();
  };
  /// Where a file may arrive: at the name, or at the end of the links from it.
  struct Place {
    Inotify::Watch folder;
    std::string name;
  };

  bool open_new_file();

  std::string path_;
  Inotify* inotify_;
  std::vector<Place> places_;
  std::deque<File> files_;     ///< Oldest first.
  std::int64_t unopened_ = 0;  ///< The arrivals that were notified, less the files opened.
  bool events_dropped_ = false;
  std::optional<std::string> refusal_;  ///< Why the file at the name is not among `files_`,
  bool refused_text_ = false;           ///< and whether it had been written to by then.
};

}  // namespace untwist
