// The files that have borne one name, held open from when they appear until they have been read.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stages/read/inotify.hpp"
#include "stages/system/descriptor.hpp"

namespace untwist {

/// It has no lock of its own, and never waits.
class FollowedName {
 public:
  /// Opens the file that bears the name now, if there is one.
  FollowedName(std::string path, Inotify& inotify);

  // For the watcher. A round is `notice` for each event and then `look`, both again for as long as
  // files arrive, and at last `settle`.

  enum class News : std::uint8_t { none, written, arrived };

  News notice(const Inotify::Event& event);
  /// Opens a file that is new under the name.
  void look();
  /// Concludes that a file was missed if more have arrived in this round than can be accounted for.
  void settle();

  // For the reader.

  /// The file to read, or -1 if there is none yet. Throws `Failure` if it cannot be opened.
  int current() const;
  /// The current file's, when it was last seen.
  std::uint64_t size() const { return files_.empty() ? 0 : files_.front().size; }
  /// Whether a later file has been written to.
  bool is_replaced() const;
  /// Closes the current file, and the empty ones after it.
  void move_on();

  // These two tell what has happened since their last call.

  bool take_missed() { return std::exchange(missed_, false); }
  /// How many bytes truncations were seen to take from the current file.
  std::uint64_t take_truncated();

 private:
  struct File {
    Descriptor fd;
    FileId id;
    Inotify::SharedWatch watch;
    std::uint64_t size = 0;  ///< When it was last seen.
    std::uint64_t truncated = 0;

    void measure();
    bool has_text() const;
  };
  /// A file that bears the name, but is not open.
  struct Unopened {
    FileId id;
    bool has_text;
    std::optional<std::string> refusal;  ///< None if it is only a matter of time.
  };
  /// Where a file may arrive: at the name, or at the end of the links from it.
  struct Place {
    Inotify::SharedWatch folder;
    std::string name;
  };

  bool holds(FileId id) const;
  std::optional<Unopened> open(const struct stat& named);
  void drop_old_empty_files();

  std::string path_;
  Inotify* inotify_;
  std::vector<Place> places_;
  std::deque<File> files_;  ///< Oldest first.
  std::optional<Unopened> unopened_;
  bool missed_ = false;

  struct Round {
    std::size_t arrived = 0;
    std::size_t opened = 0;
    bool name_in_use = false;
    bool events_dropped = false;
  } round_;
};

}  // namespace untwist
