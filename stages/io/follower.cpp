#include "stages/io/follower.hpp"

#include <sys/inotify.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/error.hpp"
#include "stages/io/file_source.hpp"

namespace untwist {

/// One file, from its start until it loses the name or its content.
class Follower::Generation final : public Source {
 public:
  explicit Generation(Follower& follower) : follower_(&follower) {}

  std::size_t read(std::span<char> out) override {
    while (!cut_) {
      // Asked before the read, so that the read sees all that was written before the change.
      const bool replaced = idle_ && follower_->replaced();
      const std::size_t count = read_at(follower_->file_.get(), out, offset_);
      if (!is_intact()) return cut("truncated");
      if (count > 0) {
        remember({out.data(), count});
        return count;
      }
      if (replaced) {
        follower_->file_ = std::exchange(follower_->next_, Descriptor());
        return cut("rotated");
      }
      if (idle_) follower_->wait();
      idle_ = true;
    }
    return 0;
  }

  std::optional<FileId> id() const override { return regular_file_id(follower_->file_.get()); }
  bool was_cut() const override { return cut_; }

 private:
  static constexpr std::size_t kRemembered = 1024;

  /// A file that was truncated may already be longer again, so its size would not tell.
  bool is_intact() const {
    std::string now(last_bytes_.size(), '\0');
    std::size_t size = 0;
    for (std::size_t count = 1; count > 0 && size < now.size(); size += count) {
      count = read_at(follower_->file_.get(), std::span(now).subspan(size),
                      offset_ - now.size() + size);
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
  std::uint64_t offset_ = 0;
  std::string last_bytes_;
  bool idle_ = false;  ///< Whether the last read found nothing.
  bool cut_ = false;
};

Follower::Follower(std::string path, const Stop& stop)
    : path_(std::move(path)), stop_(&stop), events_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

std::unique_ptr<Source> Follower::open() {
  while (!file_) {
    file_ = open_for_reading(path_);
    if (!file_ && errno != ENOENT) throw Failure("cannot open: {}", last_error());
    if (!file_) wait();
  }
  if (!regular_file_id(file_.get())) throw Failure("only a regular file can be followed");
  return std::make_unique<Generation>(*this);
}

// Notifications only shorten the wait: they miss writes from other machines, and may be refused.
void Follower::wait() {
  constexpr int kPollMs = 500;
  const std::string folder = std::filesystem::path(path_).parent_path() / ".";
  inotify_add_watch(events_.get(), folder.c_str(), IN_CREATE | IN_MOVED_TO);
  const int watch = inotify_add_watch(events_.get(), path_.c_str(), IN_MODIFY);
  // A write just before a new watch was set has sent no event, so look again at once.
  if (std::exchange(watch_, watch) != watch) return;

  stop_->wait_readable(events_.get(), kPollMs);
  std::array<char, 4096> events{};
  while (events_ && ::read(events_.get(), events.data(), events.size()) > 0) {
  }
}

// A logger goes on writing to the old file until it is told of the new one. So an empty new file
// is not yet a reason to leave the old.
bool Follower::replaced() {
  if (next_) return true;
  const auto named = status_of(path_);
  if (!named || named->st_size == 0 || FileId::of(*named) == regular_file_id(file_.get()))
    return false;
  next_ = open_for_reading(path_);
  if (!next_ && errno != ENOENT) throw Failure("cannot open the new file: {}", last_error());
  return static_cast<bool>(next_);
}

}  // namespace untwist
