// Follows a file by name, as `tail -F` does. Each successive file at the path is a separate source.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "stages/read/follow/name_watcher.hpp"
#include "stages/read/source.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

class Follower {
 public:
  /// Called with an explanation when lines may have been lost before they could be read.
  using OnLoss = std::function<void(std::string how)>;

  /// If `only_new` is set, the file's current content is backlog: it is read, but its results are
  /// not written.
  Follower(const std::string& path, bool only_new, OnLoss on_loss, NameWatcher& watcher,
           const Stop& stop);
  Follower(const Follower&) = delete;
  Follower& operator=(const Follower&) = delete;
  ~Follower() { watcher_->remove(name_); }

  /// Waits for the file, and reads it from its start. The source ends only when the file is rotated
  /// or truncated, and must not outlive this object.
  std::unique_ptr<Source> open();

  /// Returns why the last source ended, "rotated" or "truncated", and clears that reason. Returns
  /// nullopt if the source ended in another way.
  std::optional<std::string_view> take_change() { return std::exchange(change_, std::nullopt); }

 private:
  class CurrentFileSource;

  void report_missed() const;

  OnLoss on_loss_;
  NameWatcher* watcher_;
  NameWatcher::Handle name_;
  const Stop* stop_;
  std::uint64_t backlog_ = 0;  ///< The number of backlog bytes at the start of the next source.
  std::optional<std::string_view> change_;
};

}  // namespace untwist
