// Follows a file's name as `tail -F` does. Each file that bears the name is a source of its own.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "stages/read/name_watcher.hpp"
#include "stages/read/source.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

class Follower {
 public:
  /// Is told of lines that cannot be read any more.
  using OnLoss = std::function<void(std::string how)>;

  /// If `only_new`, what the file holds now is backlog.
  Follower(const std::string& path, bool only_new, OnLoss on_loss, NameWatcher& watcher,
           const Stop& stop);
  Follower(const Follower&) = delete;
  Follower& operator=(const Follower&) = delete;
  ~Follower() { watcher_->remove(name_); }

  /// Waits for the file, and reads it from its start. The source ends only when the file is rotated
  /// or truncated, and must not outlive this object.
  std::unique_ptr<Source> open();

  /// What ended the last source, once: "rotated" or "truncated". Nothing, if it did not end so.
  std::optional<std::string_view> take_change() { return std::exchange(change_, std::nullopt); }

 private:
  class Generation;

  void report_missed() const;

  OnLoss on_loss_;
  NameWatcher* watcher_;
  NameWatcher::Handle name_;
  const Stop* stop_;
  std::uint64_t backlog_ = 0;  ///< The bytes of it in the next source.
  std::optional<std::string_view> change_;
};

}  // namespace untwist
