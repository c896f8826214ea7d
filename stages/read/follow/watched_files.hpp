// What is known about the files in followed directories, and the descriptors that keep them open.
#pragma once

#include <sys/stat.h>

#include <compare>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stages/system/descriptor.hpp"

namespace untwist {

/// Identifies a file even if the inode of a deleted file has been used again.
struct FileIdentity {
  FileId id{};
  std::int64_t birth_time = 0;  ///< In nanoseconds. It is 0 if the file system does not record it.

  static FileIdentity of(const struct statx& status);
  friend auto operator<=>(const FileIdentity&, const FileIdentity&) = default;
};

/// Works as `statx` does.
std::optional<struct statx> extended_status(int directory, const std::string& path, int flags);

struct FileState {
  FileIdentity identity{};
  std::string path{};  ///< Its current path, or else its last one.
  /// The path that it seems to have been rotated from, or else the path at which it was found.
  std::string first_path{};
  std::size_t relative_start = 0;  ///< The length of the followed directory's path within `path`.
  bool is_selected = false;        ///< If not, it matters only as a copy of another file.
  bool is_in_tree = false;         ///< Whether it still has a path in a followed directory.
  std::uint64_t initial_size = 0;  ///< The number of its bytes that were there from the start.
  std::uint64_t size = 0;
  std::uint64_t size_before_truncation = 0;
  std::int64_t modified = 0;
  std::int64_t status_changed = 0;
};

/// A file is kept open from when it changes, so that deleting it loses nothing. If descriptors run
/// short, the files that have been idle longest are closed. This class is not thread-safe.
class WatchedFiles {
 public:
  struct File {
    FileState state{};
    std::vector<std::string> paths{};  ///< With links, there may be several.
    std::shared_ptr<Descriptor> fd{};
    bool is_changed = false;
    std::optional<std::list<File*>::iterator> idle_position{};
  };
  using Handle = std::shared_ptr<File>;

  /// Raises the process's limit on descriptors as far as is allowed.
  WatchedFiles();

  /// Returns null for an unknown file.
  Handle find(const FileIdentity& identity) const;
  Handle add(FileState state);
  /// Forgets a file, unless it is in the tree.
  void release(const Handle& file);

  void add_path(const Handle& file, const std::string& path);
  void remove_path(const Handle& file, const std::string& path);
  /// Records the file's size and times. It counts as changed if they differ, or if `was_notified`.
  void update(const Handle& file, const struct statx& status, bool was_notified);

  bool has_changes() const { return !changed_.empty(); }
  std::vector<Handle> take_changes();
  /// Says that all of the file has been read, so that it may be closed.
  void set_idle(const Handle& file);

  /// Opens the file at `state.path`. The result is invalid, with `errno` set, if that fails or is
  /// another file by now.
  static Descriptor open(const FileState& state);

 private:
  void mark_changed(const Handle& file);
  void end_idleness(File& file);
  void close(File& file);

  std::map<FileIdentity, Handle> files_;
  std::vector<Handle> changed_;
  std::list<File*> idle_;  ///< The open files that have been read, from the longest idle on.
  std::size_t spare_descriptors_;
};

}  // namespace untwist
