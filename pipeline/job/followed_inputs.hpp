// A followed name, as one input after another.
#pragma once

#include <optional>
#include <string>

#include "pipeline/job/inputs.hpp"
#include "pipeline/job/reporter.hpp"
#include "stages/read/follower.hpp"

namespace untwist {

class FollowedInputs {
 public:
  FollowedInputs(const std::string& path, bool only_new, Reporter& reporter, NameWatcher& watcher,
                 const Stop& stop);

  /// Call it when the last input is finished. Null if that ended by an error, which would only
  /// repeat itself.
  const Input* next();

 private:
  std::optional<Follower> follower_;  ///< Until the end.
  Input input_;
  bool started_ = false;
};

}  // namespace untwist
