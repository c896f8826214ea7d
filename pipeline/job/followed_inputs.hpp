// Presents a followed path as a sequence of inputs, with a new one after each rotation or
// truncation.
#pragma once

#include <optional>
#include <string>

#include "pipeline/job/inputs.hpp"
#include "pipeline/job/reporter.hpp"
#include "stages/read/follow/follower.hpp"

namespace untwist {

class FollowedInputs {
 public:
  FollowedInputs(const std::string& path, bool only_new, Reporter& reporter, NameWatcher& watcher,
                 const Stop& stop);

  /// Returns the next input. Call it only after the previous input has finished. Returns null if
  /// that input ended with an error, because the error would only recur.
  const Input* next();

 private:
  std::optional<Follower> follower_;  ///< Reset when `next` returns null.
  Input input_;
  bool started_ = false;
};

}  // namespace untwist
