// Follows a file's name as `tail -F` does. Each file that bears the name is a source of its own.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "stages/io/descriptor.hpp"
#include "stages/io/source.hpp"
#include "stages/io/stop.hpp"

namespace untwist {

class Follower {
 public:
  Follower(std::string path, const Stop& stop);

  /// Waits for the file, and reads it from its start. The source ends only when the file is rotated
  /// or truncated, and must not outlive this object.
  std::unique_ptr<Source> open();

  /// What ended the last source, once: "rotated" or "truncated". Nothing, if it did not end so.
  std::optional<std::string_view> take_change() { return std::exchange(change_, std::nullopt); }

 private:
  class Generation;

  /// Returns when something may have happened to the file or its name.
  void wait();
  /// Whether another file bears the name and has been written to. If so it is held in `next_`.
  bool replaced();

  std::string path_;
  const Stop* stop_;
  Descriptor events_;
  int watch_ = -1;  ///< On the file that bore the name at the last wait.
  Descriptor file_;
  Descriptor next_;  ///< Held open so that a second rotation cannot take it away unread.
  std::optional<std::string_view> change_;
};

}  // namespace untwist
