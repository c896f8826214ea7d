#include "stages/read/follow/follower.hpp"

#include <algorithm>
#include <chrono>
#include <functional>

#include "stages/read/file_source.hpp"
#include "stages/read/follow/last_bytes.hpp"

namespace untwist {

/// Reads one file from its start until it is rotated or truncated.
class Follower::CurrentFileSource final : public Source {
 public:
  CurrentFileSource(Follower& follower, int file, std::uint64_t backlog)
      : follower_(&follower), file_(file), backlog_(backlog) {}

  std::size_t read(std::span<char> out) override {
    if (read_.end() < backlog_)
      out = out.first(std::min<std::uint64_t>(out.size(), backlog_ - read_.end()));
    for (const auto start = Clock::now(); !cut_;) {
      follower_->report_missed();
      // Check for rotation before reading, so that the read sees everything that was written before
      // the rotation.
      const bool replaced = idle_ && ask(&FollowedName::is_replaced);
      const std::size_t count = read_at(file_, out, read_.end());
      if (notice_truncation()) return cut("truncated");
      if (count > 0) {
        read_.add({out.data(), count});
        idle_ = false;
        return count;
      }
      if (replaced) {
        ask(&FollowedName::move_on);
        return cut("rotated");
      }
      if (idle_) wait(start);
      idle_ = true;
    }
    return 0;
  }

  std::optional<FileId> id() const override { return regular_file_id(file_); }
  bool was_backlog() const override {
    return read_.end() < backlog_ || (read_.end() == backlog_ && !cut_);
  }
  bool was_cut() const override { return cut_; }

 private:
  using Clock = std::chrono::steady_clock;

  void wait(Clock::time_point since) const {
    int timeout_ms = -1;
    if (timeout_) {
      const auto left =
          std::chrono::ceil<std::chrono::milliseconds>(since + *timeout_ - Clock::now());
      if (left.count() <= 0) throw ReadTimedOut();
      timeout_ms = static_cast<int>(left.count());
    }
    NameWatcher::wait(follower_->name_, *follower_->stop_, timeout_ms);
  }

  template <typename Action>
  std::invoke_result_t<Action, FollowedName&> ask(Action action) const {
    return follower_->watcher_->with(follower_->name_, action);
  }

  /// Returns whether the bytes already read have been truncated away. Also reports a loss if unread
  /// bytes were truncated.
  bool notice_truncation() {
    std::uint64_t taken = ask(&FollowedName::take_truncated);
    const bool intact = read_.reread(std::bind_front(read_at, file_)) == read_.bytes();
    if (!intact) taken += ask(&FollowedName::take_truncated);
    // A writer without O_APPEND continues at its old offset. That restores the file's size at once,
    // and leaves a hole of NULs in place of the old text.
    const std::uint64_t wanted = std::max(read_.end(), backlog_);
    char unread = 0;
    const bool in_hole = !intact && read_at(file_, {&unread, 1}, wanted) == 1 && unread == '\0';
    if (taken > wanted || in_hole)
      follower_->on_loss_("lines were lost: the file was truncated before they could be read");
    return !intact;
  }

  std::size_t cut(std::string_view change) {
    follower_->change_ = change;
    cut_ = true;
    return 0;
  }

  Follower* follower_;
  int file_;
  std::uint64_t backlog_;
  LastBytes read_;
  bool idle_ = false;  ///< Whether the last read found nothing.
  bool cut_ = false;
};

Follower::Follower(const std::string& path, bool only_new, OnLoss on_loss, NameWatcher& watcher,
                   const Stop& stop)
    : on_loss_(std::move(on_loss)), watcher_(&watcher), name_(watcher.add(path)), stop_(&stop) {
  if (only_new) backlog_ = watcher.with(name_, &FollowedName::size);
}

std::unique_ptr<Source> Follower::open() {
  for (;; NameWatcher::wait(name_, *stop_)) {
    report_missed();
    const int file = watcher_->with(name_, &FollowedName::current);
    if (file >= 0)
      return std::make_unique<CurrentFileSource>(*this, file, std::exchange(backlog_, 0));
  }
}

void Follower::report_missed() const {
  if (!watcher_->with(name_, &FollowedName::take_missed)) return;
  on_loss_(
      "a file may have been missed: the log was rotated again before the new file could be opened");
}

}  // namespace untwist
