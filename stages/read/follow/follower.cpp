#include "stages/read/follow/follower.hpp"

#include <algorithm>
#include <chrono>

#include "stages/read/file_source.hpp"

namespace untwist {

/// Reads one file from its start until it is rotated or truncated.
class Follower::Generation final : public Source {
 public:
  Generation(Follower& follower, int file, std::uint64_t backlog)
      : follower_(&follower), file_(file), backlog_(backlog) {}

  std::size_t read(std::span<char> out) override {
    if (offset_ < backlog_)
      out = out.first(std::min<std::uint64_t>(out.size(), backlog_ - offset_));
    for (const auto start = Clock::now(); !cut_;) {
      follower_->report_missed();
      // Check for rotation before reading, so that the read sees everything that was written before
      // the rotation.
      const bool replaced = idle_ && ask(&FollowedName::is_replaced);
      const std::size_t count = read_at(file_, out, offset_);
      if (notice_truncation()) return cut("truncated");
      if (count > 0) {
        remember({out.data(), count});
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
  bool was_backlog() const override { return offset_ < backlog_ || (offset_ == backlog_ && !cut_); }
  bool was_cut() const override { return cut_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kRemembered = 1024;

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
    const bool intact = is_intact();
    if (!intact) taken += ask(&FollowedName::take_truncated);
    // A writer without O_APPEND continues at its old offset. That restores the file's size at once,
    // and leaves a hole of NULs in place of the old text.
    const std::uint64_t wanted = std::max(offset_, backlog_);
    char unread = 0;
    const bool in_hole = !intact && read_at(file_, {&unread, 1}, wanted) == 1 && unread == '\0';
    if (taken > wanted || in_hole)
      follower_->on_loss_("lines were lost: the file was truncated before they could be read");
    return !intact;
  }

  /// Returns whether the file still holds the bytes that were read last. Comparing sizes is not
  /// enough, because a truncated file may already have grown again.
  bool is_intact() const {
    std::string now(last_bytes_.size(), '\0');
    std::size_t size = 0;
    for (std::size_t count = 1; count > 0 && size < now.size(); size += count) {
      count = read_at(file_, std::span(now).subspan(size), offset_ - now.size() + size);
    }
    return size == now.size() && now == last_bytes_;
  }

  void remember(std::string_view bytes) {
    last_bytes_ += bytes.substr(bytes.size() - std::min(bytes.size(), kRemembered));
    last_bytes_.erase(0, last_bytes_.size() - std::min(last_bytes_.size(), kRemembered));
    offset_ += bytes.size();
    idle_ = false;
  }

  std::size_t cut(std::string_view change) {
    follower_->change_ = change;
    cut_ = true;
    return 0;
  }

  Follower* follower_;
  int file_;
  std::uint64_t backlog_;
  std::uint64_t offset_ = 0;
  std::string last_bytes_;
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
    if (file >= 0) return std::make_unique<Generation>(*this, file, std::exchange(backlog_, 0));
  }
}

void Follower::report_missed() const {
  if (!watcher_->with(name_, &FollowedName::take_missed)) return;
  on_loss_("a file may have been missed: the name was rotated again before it could be opened");
}

}  // namespace untwist
