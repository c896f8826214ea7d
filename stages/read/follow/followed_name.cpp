#include "stages/read/follow/followed_name.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "core/error.hpp"
#include "stages/read/file_source.hpp"
#include "stages/system/path.hpp"

namespace untwist {

FollowedName::FollowedName(std::string path, Inotify& inotify)
    : path_(std::move(path)), inotify_(&inotify) {
  open_new_file();
  end_round();
}

FollowedName::Change FollowedName::on_event(const Inotify::Event& event) {
  const auto is_for_watch = [&](const Inotify::SharedWatch& watch) {
    return watch && watch->number() == event.watch;
  };
  const bool arrived = std::ranges::any_of(entries_, [&](const DirectoryEntry& place) {
    return is_for_watch(place.directory) && place.name == event.name;
  });
  round_.arrived += arrived ? 1 : 0;
  round_.events_dropped |= event.watch < 0;
  if (arrived || event.watch < 0) return Change::arrived;

  const auto written = std::ranges::find_if(files_, is_for_watch, &File::watch);
  if (written == files_.end()) return Change::none;
  written->measure();
  return Change::written;
}

void FollowedName::open_new_file() {
  for (File& file : files_) file.measure();
  const auto named = status_of(path_);
  const bool is_new = named && !holds(FileId::of(*named));
  const auto before = std::exchange(open_failure_, is_new ? open(*named) : std::nullopt);
  missed_ |= before && !holds(before->id) && !(open_failure_ && open_failure_->id == before->id);

  std::error_code error;
  round_.name_in_use = named || std::filesystem::is_symlink(path_, error);
  std::vector<DirectoryEntry> places;
  for (const std::filesystem::path& path : {std::filesystem::path(path_), resolve_symlinks(path_)})
    places.push_back({inotify_->watch_arrivals(path.parent_path() / "."), path.filename()});
  entries_ = std::move(places);
}

// The last arrival need not be a new file: it may be a symbolic link, or a file that was moved away
// and back. So one arrival is accounted for whenever the path exists.
void FollowedName::end_round() {
  const Round round = std::exchange(round_, {});
  missed_ |= round.arrived > std::max<std::size_t>(round.opened, round.name_in_use ? 1 : 0);
  missed_ |= round.events_dropped && round.opened > 0;
}

bool FollowedName::holds(FileId id) const { return std::ranges::count(files_, id, &File::id) > 0; }

std::optional<FollowedName::OpenFailure> FollowedName::open(const struct stat& named) {
  OpenFailure unopened{FileId::of(named), named.st_size > 0, "only a regular file can be followed"};
  if (!S_ISREG(named.st_mode)) return unopened;
  Descriptor fd = open_without_waiting(path_);
  if (!fd) {
    const bool passing = errno == EWOULDBLOCK || errno == ENOENT;
    unopened.error_message = passing ? std::nullopt : std::optional("cannot open: " + last_error());
    return unopened;
  }
  const auto id = regular_file_id(fd.get());  // The path may refer to another file by now.
  if (!id || holds(*id)) return std::nullopt;
  Inotify::SharedWatch watch = inotify_->watch_writes(fd.get());
  files_.push_back({std::move(fd), *id, std::move(watch)});
  files_.back().measure();
  ++round_.opened;
  drop_old_empty_files();
  return std::nullopt;
}

// An idle log may still be rotated for years, so empty files must not accumulate. It is safe to
// close the older ones, because the logger stopped using them long ago.
void FollowedName::drop_old_empty_files() {
  constexpr std::ptrdiff_t kKept = 4;
  if (std::ssize(files_) <= kKept + 1) return;
  const auto old = files_.end() - kKept - 1;
  if (!old->has_text()) files_.erase(old);
}

int FollowedName::current() const {
  if (!files_.empty()) return files_.front().fd.get();
  if (open_failure_ && open_failure_->error_message)
    throw Failure("{}", *open_failure_->error_message);
  return -1;
}

// A logger keeps writing to the old file until it is told to reopen its log. So an empty new file
// is not yet a reason to leave the old one, and the new file's permissions may still change.
bool FollowedName::is_replaced() const {
  return (open_failure_ && open_failure_->has_text) ||
         std::any_of(files_.begin() + 1, files_.end(), std::mem_fn(&File::has_text));
}

void FollowedName::move_on() {
  files_.pop_front();
  while (!files_.empty() && !files_.front().has_text() && is_replaced()) files_.pop_front();
}

std::uint64_t FollowedName::take_truncated() {
  files_.front().measure();
  return std::exchange(files_.front().truncated, 0);
}

void FollowedName::File::measure() {
  const auto status = status_of(fd.get());
  const std::uint64_t before = std::exchange(size, status ? status->st_size : size);
  if (size < before) truncated += before;
}

bool FollowedName::File::has_text() const {
  const auto status = status_of(fd.get());
  return truncated > 0 || (status && status->st_size > 0);
}

}  // namespace untwist
