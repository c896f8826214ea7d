// Reads the content of one file in a followed directory, which may be compressed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "stages/read/follow/last_bytes.hpp"
#include "stages/read/follow/tree_watcher.hpp"
#include "stages/read/text_source.hpp"

namespace untwist {

/// The functions that read throw `Failure` if the file cannot be read or decompressed.
class FollowedFile {
 public:
  /// `watcher` must outlive this object.
  FollowedFile(TreeWatcher& watcher, TreeWatcher::Handle handle, bool decompresses)
      : watcher_(&watcher),
        handle_(std::move(handle)),
        is_compressed_(decompresses ? std::nullopt : std::optional(false)) {}

  const TreeWatcher::Handle& handle() const { return handle_; }
  FileState state() const { return watcher_->state(handle_); }

  /// Returns false if the file cannot be found at present. The functions below need it open.
  bool open();
  /// Gives up the descriptor. If `is_idle`, the watcher may close its own too.
  void close(bool is_idle);

  /// Returns 0 at the present end of the content, and also while `is_catching_up`.
  std::size_t read_at(std::span<char> out, std::uint64_t offset);
  /// Returns the first `LastBytes::kSize` bytes of the content, or as many as there are so far.
  std::string start();
  /// Whether the file still has the stored bytes that were read from it.
  bool is_intact() const;
  /// Call this when `is_intact` has returned false. Returns the size at which the file was seen to
  /// shrink, or 0.
  std::uint64_t note_rewrite() { return watcher_->note_rewrite(handle_, fd_->get()); }

  bool is_compressed() const { return is_compressed_.value_or(false); }
  /// Whether the last read stopped on the way to its offset, so that other files get their turn.
  bool is_catching_up() const { return is_catching_up_; }
  void free_decompressor() { decompressor_.reset(); }

 private:
  class StoredBytes;

  std::size_t read_stored(std::span<char> out, std::uint64_t offset);
  std::size_t read_compressed(std::span<char> out, std::uint64_t offset);
  void restart_decompressor();

  TreeWatcher* watcher_;
  TreeWatcher::Handle handle_;
  std::shared_ptr<Descriptor> fd_;
  std::string stored_start_;
  LastBytes stored_end_;

  std::optional<bool> is_compressed_;  ///< It is unset until there are enough bytes to tell.
  std::optional<TextSource> decompressor_;
  std::uint64_t position_ = 0;  ///< The offset in the content that the decompressor has reached.
  bool is_at_end_ = false;      ///< Whether it has used all the stored bytes that there were.
  bool is_catching_up_ = false;
};

}  // namespace untwist
