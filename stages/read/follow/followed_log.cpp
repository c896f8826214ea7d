#include "stages/read/follow/followed_log.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "stages/read/suffixes.hpp"
#include "stages/system/path.hpp"

namespace untwist {
namespace {

/// How long a log that has left the directory waits for more bytes, or for a copy.
constexpr std::chrono::seconds kGracePeriod{2};

/// Whether `name` is to `original` as `app.1.log` is to `app.log`.
bool has_number_before_extension(std::string_view name, std::string_view original) {
  const std::string_view stem = original.substr(0, original.rfind('.'));
  return name.size() > original.size() && name.starts_with(stem) &&
         name.ends_with(original.substr(stem.size())) &&
         is_rotation_suffix(name.substr(stem.size(), name.size() - original.size()));
}

}  // namespace

class FollowedLog::LogSource final : public Source {
 public:
  explicit LogSource(std::shared_ptr<FollowedLog> log) : log_(std::move(log)) {}

  std::size_t read(std::span<char> out) override {
    std::optional<Clock::time_point>& timeout_end = log_->timeout_end_;
    const std::uint64_t offset = log_->read_.end();
    if (offset < log_->backlog_)
      out = out.first(std::min<std::uint64_t>(out.size(), log_->backlog_ - offset));
    const std::size_t count = log_->read(out);
    if (log_->file_) log_->file_->close(false);
    if (count > 0 || log_->has_ended_ || !timeout_) timeout_end.reset();
    if (count > 0 || log_->has_ended_) return count;
    if (timeout_ && !timeout_end) timeout_end = Clock::now() + *timeout_;
    if (!timeout_end || Clock::now() < *timeout_end) throw WouldBlock();
    timeout_end.reset();
    throw ReadTimedOut();
  }

  std::optional<FileId> id() const override { return log_->origin_.identity.id; }
  bool was_backlog() const override {
    return log_->backlog_ > 0 && log_->read_.end() <= log_->backlog_;
  }
  bool was_cut() const override { return true; }

 private:
  std::shared_ptr<FollowedLog> log_;
};

FollowedLog::FollowedLog(File file, std::string start, std::uint64_t backlog)
    : origin_(file->state()),
      state_(origin_),
      file_(std::move(file)),
      start_(std::move(start)),
      backlog_(backlog),
      has_compressed_copy_(file_->is_compressed()),
      is_ignored_(!origin_.is_selected) {}

std::unique_ptr<Source> FollowedLog::open() {
  read_ = LastBytes();
  return std::make_unique<LogSource>(shared_from_this());
}

// Returns 0 if there is nothing to read at present, or if the log has ended.
std::size_t FollowedLog::read(std::span<char> out) {
  while (file_ || move_to_copy()) {
    was_open_ = file_->open();
    const std::size_t count = was_open_ ? read_file(out) : 0;
    if (count > 0) return count;
    if (!file_) continue;
    state_ = file_->state();
    if (state_.is_in_tree || file_->is_catching_up()) {
      grace_end_.reset();
      return 0;
    }
    if (!grace_end_) grace_end_ = Clock::now() + kGracePeriod;
    if (Clock::now() < *grace_end_ && (was_open_ || copies_.empty())) return 0;
    if (!file_->is_compressed() && state_.size > std::max(read_.end(), backlog_))
      loss_ = "lines were lost: the file was deleted before they could be read";
    release(std::move(file_), false);
  }
  if (!grace_end_) grace_end_ = Clock::now() + kGracePeriod;
  has_ended_ = Clock::now() >= *grace_end_;
  return 0;
}

// The file is checked after it is read, so bytes that were written after a truncation are not used.
std::size_t FollowedLog::read_file(std::span<char> out) {
  if (!is_verified_ && !verify_copy()) return 0;
  const std::size_t count = file_->is_intact() ? file_->read_at(out, read_.end()) : 0;
  if (!file_->is_intact()) {
    lose_truncated_file();
    return 0;
  }
  const std::string_view bytes(out.data(), count);
  extend_start(start_, bytes, read_.end());
  read_.add(bytes);
  if (count > 0) grace_end_.reset();
  return count;
}

// A copy may be shorter than what has been read, for now or for good. It then has nothing to add.
bool FollowedLog::verify_copy() {
  const std::string bytes = read_.reread(std::bind_front(&FollowedFile::read_at, file_.get()));
  is_verified_ = bytes == read_.bytes();
  if (is_verified_ || read_.bytes().starts_with(bytes)) return is_verified_;
  false_copies_.push_back(state_.identity);
  release(std::move(file_), true);
  return false;
}

bool FollowedLog::move_to_copy() {
  if (copies_.empty()) return false;
  file_ = std::move(copies_.front());
  copies_.pop_front();
  state_ = file_->state();
  is_verified_ = false;
  loss_.reset();
  grace_end_.reset();
  return true;
}

void FollowedLog::lose_truncated_file() {
  if (file_->note_rewrite() > std::max(read_.end(), backlog_) && !is_ignored_)
    loss_ = "lines were lost: the file was truncated before they could be read";
  release(std::move(file_), true);
}

void FollowedLog::release(File file, bool has_other_content) {
  released_.push_back({file->handle(), has_other_content});
}

void FollowedLog::check() {
  while (file_ || (is_ignored_ && move_to_copy())) {
    const bool is_open = file_->open();
    state_ = file_->state();
    // A file may be written under a temporary name, and then get one that is selected.
    if (!origin_.is_selected && state_.is_selected && is_verified_) {
      origin_ = state_;
      is_ignored_ = false;
    }
    if (is_open && !file_->is_intact()) {
      lose_truncated_file();
    } else if (is_ignored_ && !state_.is_in_tree) {
      release(std::move(file_), false);
    } else {
      if (is_open && is_verified_ && start_.size() < LastBytes::kSize && !file_->is_compressed()) {
        std::string start = file_->start();
        if (start.starts_with(start_)) start_ = std::move(start);
      }
      return file_->close(is_ignored_);
    }
  }
  has_ended_ |= is_ignored_;
}

bool FollowedLog::is_named_like_copy(const FileState& file, bool is_compressed) const {
  // The log's own file may have been moved out of the directory and back.
  if (file.identity == state_.identity)
    return has_ended_ && !state_.is_in_tree && file.identity.birth_time != 0;
  if (std::ranges::count(false_copies_, file.identity) > 0) return false;
  const std::string_view own_path = without_compression_suffix(state_.path);
  const std::string_view path = without_compression_suffix(file.path);
  if (is_compressed && path == own_path && is_in_tree()) return true;
  if (file.initial_size > 0) return false;
  const std::string_view own_name = base_name(own_path);
  const std::string_view name = base_name(path);
  if (is_compressed && has_number_before_extension(name, own_name))
    return is_in_tree() || !has_compressed_copy_;
  if (is_compressed && !is_in_tree()) {
    const bool is_same_log = without_rotation_suffixes(name) == without_rotation_suffixes(own_name);
    return !has_compressed_copy_ && (is_same_log || start_.size() == LastBytes::kSize);
  }
  if (!is_in_tree() && (has_ended_ || !copies_.empty())) return false;
  const auto extends = [&](std::string_view original) {
    return name.starts_with(original) && is_rotation_suffix(name.substr(original.size()));
  };
  // The file may have been renamed after it was copied and truncated.
  return (extends(own_name) || (!is_in_tree() && extends(base_name(origin_.first_path)))) &&
         file.modified >= state_.identity.birth_time;
}

std::optional<std::size_t> FollowedLog::match(FollowedFile& copy, std::string_view start) {
  if (is_in_tree() && start_.starts_with(start) && ends_alike(copy)) return start.size();
  check();  // The file may just have been truncated.
  if (is_in_tree() || !starts_alike(start)) return std::nullopt;
  return std::min(start.size(), start_.size());
}

// Two logs may start with the same banner. So this also compares the copy's last bytes with the
// log's bytes at the same offset.
bool FollowedLog::ends_alike(FollowedFile& copy) {
  if (copy.is_compressed() || file_->is_compressed() || !file_->open() || !copy.open()) return true;
  const std::uint64_t size = copy.state().size;
  const std::uint64_t offset = size - std::min<std::uint64_t>(size, LastBytes::kSize);
  const auto end_of = [&](FollowedFile& file) {
    std::string end =
        read_up_to(size - offset, offset, std::bind_front(&FollowedFile::read_at, &file));
    file.close(false);
    return end;
  };
  return end_of(copy) == end_of(*file_);
}

void FollowedLog::add_copy(File copy, std::string start) {
  if (start.size() > start_.size()) start_ = std::move(start);
  has_compressed_copy_ |= copy->is_compressed();
  copy->free_decompressor();
  copy->close(is_in_tree());
  copies_.push_back(std::move(copy));
  // A log that has ended has lost its decoder's state, so it is decoded again up to where it was.
  if (std::exchange(has_ended_, false)) backlog_ = std::max(backlog_, read_.end());
}

void FollowedLog::on_change(const TreeWatcher::Handle& file) {
  check();
  const auto find_copy = [&] { return std::ranges::find(copies_, file, &FollowedFile::handle); };
  if (find_copy() == copies_.end()) return;
  FollowedFile& changed = **find_copy();
  const bool is_copy = !changed.open() || (changed.is_intact() && match(changed, changed.start()));
  const auto copy = find_copy();  // `match` may have moved the log on to this copy.
  if (copy == copies_.end()) return;
  changed.free_decompressor();
  changed.close(is_in_tree());
  if (is_copy && (!is_in_tree() || changed.state().is_in_tree)) return;
  release(std::move(*copy), !is_copy);
  copies_.erase(copy);
}

std::optional<FollowedLog::Clock::time_point> FollowedLog::pause() {
  if (file_) file_->close(true);
  if (!grace_end_ && was_open_) return timeout_end_;
  return std::min(Clock::now() + kPoll, timeout_end_.value_or(Clock::time_point::max()));
}

void FollowedLog::free_decompressor() {
  if (file_) file_->free_decompressor();
}

std::optional<std::string> FollowedLog::take_loss() {
  return has_ended_ ? std::exchange(loss_, std::nullopt) : std::nullopt;
}

}  // namespace untwist
