#include "stages/io/followed_name.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/error.hpp"
#include "stages/io/file_source.hpp"
#include "stages/io/output_file.hpp"

namespace untwist {
namespace {

bool has_text(const std::optional<struct stat>& file) { return file && file->st_size > 0; }

}  // namespace

FollowedName::FollowedName(std::string path, Inotify& inotify)
    : path_(std::move(path)), inotify_(&inotify) {
  look();
}

bool FollowedName::notice(const Inotify::Event& event) {
  const auto is_meant = [&](const Inotify::Watch& watch) { return watch && *watch == event.watch; };
  const bool arrived = std::ranges::any_of(places_, [&](const Place& place) {
    return is_meant(place.folder) && place.name == event.name;
  });
  unopened_ += arrived ? 1 : 0;
  events_dropped_ |= event.watch < 0;
  return arrived || events_dropped_ || std::ranges::any_of(files_, is_meant, &File::watch);
}

bool FollowedName::look() {
  for (File& file : files_) file.measure();
  const bool opened = open_new_file();
  if (opened && !places_.empty()) --unopened_;

  std::vector<Place> places;
  for (const std::filesystem::path& path : {std::filesystem::path(path_), past_links(path_)}) {
    if (auto folder = inotify_->watch_arrivals(path.parent_path() / "."))
      places.push_back({std::move(folder), path.filename()});
  }
  places_ = std::move(places);

  const std::int64_t waiting = refusal_ ? 1 : 0;
  const bool missed = unopened_ > waiting;
  unopened_ = std::min(unopened_, waiting);
  return (std::exchange(events_dropped_, false) && opened) || missed;
}

bool FollowedName::open_new_file() {
  const auto is_new = [this](const std::optional<struct stat>& status) {
    return files_.empty() || !status || FileId::of(*status) != files_.back().id;
  };
  refusal_.reset();
  const auto named = status_of(path_);
  if (!is_new(named)) return false;
  refused_text_ = has_text(named);
  Descriptor fd = open_for_reading(path_);
  const auto status = fd ? status_of(fd.get()) : std::nullopt;
  if (!status && errno != ENOENT) refusal_ = "cannot open: " + last_error();
  if (status && !S_ISREG(status->st_mode)) refusal_ = "only a regular file can be followed";
  if (!status || refusal_ || !is_new(status)) return false;
  Inotify::Watch watch = inotify_->watch_writes(fd.get());
  files_.push_back({std::move(fd), FileId::of(*status), std::move(watch)});
  files_.back().measure();
  return true;
}

int FollowedName::current() const {
  if (files_.empty() && refusal_) throw Failure("{}", *refusal_);
  return files_.empty() ? -1 : files_.front().fd.get();
}

// A logger goes on writing to the old file until it is told of the new one. So an empty new file is
// not yet a reason to leave the old, and its rights may not be the last word either.
bool FollowedName::is_replaced() const {
  for (std::size_t i = 1; i < files_.size(); ++i) {
    if (has_text(status_of(files_[i].fd.get()))) return true;
  }
  if (!refusal_ || !refused_text_) return false;
  throw Failure("it was rotated, but {}", *refusal_);
}

void FollowedName::move_on() { files_.pop_front(); }

std::uint64_t FollowedName::take_truncated() {
  files_.front().measure();
  return std::exchange(files_.front().truncated, 0);
}

void FollowedName::File::measure() {
  const auto status = status_of(fd.get());
  const std::uint64_t before = std::exchange(size, status ? status->st_size : size);
  if (size < before) truncated += before;
}

}  // namespace untwist
