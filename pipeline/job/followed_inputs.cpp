#include "pipeline/job/followed_inputs.hpp"

#include <fmt/core.h>

#include <utility>

namespace untwist {

FollowedInputs::FollowedInputs(const std::string& path, bool only_new, Reporter& reporter,
                               NameWatcher& watcher, const Stop& stop)
    : follower_(
          std::in_place, path, only_new,
          [path, &reporter](std::string how) {
            reporter.report(path, {Severity::input_error, 0, std::move(how)});
          },
          watcher, stop),
      input_{.name = path, .kind = Input::Kind::live, .open = [this](const Stop& /*stop*/) {
               return follower_->open();
             }} {
  if (status_of(path)) return;
  input_.diagnostic = InputDiagnostic{Severity::warning, 0, "waiting for the file to appear"};
  if (path.find_first_not_of("0123456789,-") == std::string::npos)
    input_.diagnostic->text += "; -f is --follow, and fields are selected with --field";
}

const Input* FollowedInputs::next() {
  if (!std::exchange(started_, true)) return &input_;
  const auto change = follower_->take_change();
  if (!change) {
    follower_.reset();
    return nullptr;
  }
  input_.diagnostic =
      InputDiagnostic{Severity::warning, 0, fmt::format("the file was {}; starting over", *change)};
  return &input_;
}

}  // namespace untwist
