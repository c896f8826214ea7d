// Keeps track of which file is at each path in the followed directories.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "stages/diagnostic.hpp"
#include "stages/read/follow/inotify.hpp"
#include "stages/read/follow/watched_files.hpp"

namespace untwist {

struct TreeOptions {
  std::vector<std::string> directories;
  /// Whether a file or directory is left out. The number is the length of the followed directory's
  /// path within the string.
  std::function<bool(const std::string& path, std::size_t relative_start)> skips;
  /// Whether a file that is not left out is selected by its name.
  std::function<bool(const std::string& name)> includes;
  bool only_new = false;     ///< What the files hold at the start gives no output.
  bool decompresses = true;  ///< If not, a compressed file is read as it is stored.
};

/// A notification is only a hint to look at a path again, and the file system is the authority. So
/// a scan of everything makes up for notifications that are lost or never sent. This class is not
/// thread-safe.
class TreeIndex {
 public:
  struct Problem {
    std::string path;
    InputDiagnostic diagnostic;
  };

  /// Scans the directories for the first time. Both arguments must outlive the index.
  TreeIndex(const TreeOptions& options, WatchedFiles& files);

  /// A descriptor that becomes readable when there are notifications.
  int fd() const { return inotify_.fd(); }
  void handle_notifications();
  void scan_all();

  /// Whether there is a selected file whose path is that of `file` plus a compression suffix, and
  /// which is not older than `file`.
  bool has_compressed_form(const FileState& file) const;

  bool has_problems() const { return !problems_.empty(); }
  std::vector<Problem> take_problems() { return std::exchange(problems_, {}); }

 private:
  /// A path, and the length of the followed directory's path within it.
  struct Place {
    std::string path;
    std::size_t relative_start;
  };
  /// A directory, or a symbolic link to a file.
  struct Watched {
    Place place;
    Inotify::SharedWatch watch;
    std::uint64_t scan;  ///< The last scan that found it.
  };
  struct Entry {
    WatchedFiles::Handle file;
    std::uint64_t scan;
  };
  struct Round;

  void note(const Inotify::Event& event, Round& round);
  void note_loss(const Inotify::Event& event, const std::string& path, Round& round);
  void scan(const Place& directory);
  void look_at(const Place& place, bool was_notified, bool was_selected = false);
  WatchedFiles::Handle file_for(const Place& place, const struct statx& status, bool was_selected);
  void set_entry(const std::string& path, const WatchedFiles::Handle& file);
  void remember_vanished(const std::string& path);
  void watch(const Place& place, Inotify::SharedWatch added);
  bool includes(std::string_view path) const;

  const TreeOptions* options_;
  WatchedFiles* files_;
  Inotify inotify_;
  std::map<int, Watched> watched_;
  std::map<std::string, Entry> entries_;
  std::uint64_t scan_ = 0;
  bool is_first_scan_ = true;
  std::set<std::string> vanished_;       ///< Some paths that have recently lost their file.
  std::set<std::string> unseen_writes_;  ///< The paths of written files that are not open.
  std::set<std::string> unlisted_;       ///< The directories whose failure has been reported.
  std::vector<Problem> problems_;
};

}  // namespace untwist
