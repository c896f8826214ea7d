#include "stages/read/follow/tree_index.hpp"

#include <sys/inotify.h>

#include <algorithm>
#include <utility>

#include "stages/read/suffixes.hpp"
#include "stages/system/directory.hpp"
#include "stages/system/path.hpp"

namespace untwist {

/// What a batch of notifications has said.
struct TreeIndex::Round {
  std::vector<Place> places;  ///< The paths to look at, in the order of their first notification.
  std::set<std::string> listed;
  std::set<std::string> created;
  std::set<std::string> renamed_from_selected;
  std::uint32_t selected_cookie = 0;  ///< That of the last selected file to be renamed.
  std::vector<std::string> missed;
  bool needs_scan = false;
};

TreeIndex::TreeIndex(const TreeOptions& options, WatchedFiles& files)
    : options_(&options), files_(&files) {
  scan_all();
  is_first_scan_ = false;
}

void TreeIndex::handle_notifications() {
  Round round;
  inotify_.read([&](const Inotify::Event& event) { note(event, round); });
  for (const Place& place : round.places)
    look_at(place, true, round.renamed_from_selected.contains(place.path));
  if (round.needs_scan) scan_all();
  for (const std::string& path : round.missed) {
    const auto copy = entries_.lower_bound(path + '.');
    if (copy != entries_.end() && copy->first.starts_with(path + '.')) continue;
    problems_.push_back({path,
                         {Severity::input_error, 0,
                          "lines may have been lost: the file was deleted before it was opened"}});
  }
}

void TreeIndex::note(const Inotify::Event& event, Round& round) {
  round.needs_scan |=
      event.watch < 0 || ((event.mask & IN_ISDIR) != 0 && (event.mask & IN_MOVED_FROM) != 0);
  const auto watched = watched_.find(event.watch);
  if (watched == watched_.end()) return;
  Place place = watched->second.place;
  place.path += event.name;
  if ((event.mask & IN_IGNORED) != 0) watched_.erase(watched);
  if (place.path.ends_with('/')) return;

  if (includes(place.path) || round.renamed_from_selected.contains(place.path)) {
    if ((event.mask & IN_MOVED_FROM) != 0) round.selected_cookie = event.cookie;
    if (!options_->skips(place.path, place.relative_start)) note_loss(event, place.path, round);
  }
  if ((event.mask & IN_MOVED_TO) != 0 && event.cookie == round.selected_cookie)
    round.renamed_from_selected.insert(place.path);
  if (round.listed.insert(place.path).second) round.places.push_back(std::move(place));
}

void TreeIndex::note_loss(const Inotify::Event& event, const std::string& path, Round& round) {
  if ((event.mask & IN_CREATE) != 0) round.created.insert(path);
  if ((event.mask & IN_MODIFY) != 0) {
    const auto entry = entries_.find(path);
    if (round.created.contains(path) || entry == entries_.end() || !entry->second.file->fd)
      unseen_writes_.insert(path);
  }
  if ((event.mask & (IN_DELETE | IN_MOVED_FROM)) == 0) return;
  remember_vanished(path);
  if (unseen_writes_.erase(path) > 0 && (event.mask & IN_DELETE) != 0) round.missed.push_back(path);
}

void TreeIndex::scan_all() {
  ++scan_;
  for (std::string path : options_->directories) {
    if (!path.ends_with('/')) path += '/';
    scan({path, path.size()});
  }
  std::erase_if(watched_, [this](const auto& each) { return each.second.scan != scan_; });
  std::vector<Place> unlisted;
  for (const auto& [path, entry] : entries_) {
    if (entry.scan != scan_) unlisted.push_back({path, entry.file->state.relative_start});
  }
  for (const Place& place : unlisted) look_at(place, false);
}

bool TreeIndex::has_compressed_form(const FileState& file) const {
  const auto first = entries_.lower_bound(file.path + '.');
  const auto last = entries_.lower_bound(file.path + '/');  // The slash follows the dot in ASCII.
  return std::any_of(first, last, [&](const auto& entry) {
    const FileState& other = entry.second.file->state;
    return without_compression_suffix(entry.first) == file.path && other.is_selected &&
           other.modified >= file.modified;
  });
}

// The watch is added first, so that no file can appear unnoticed after the directory is listed.
void TreeIndex::scan(const Place& directory) {
  watch(directory, inotify_.watch_entries(directory.path));
  const DirectoryListing listing = list_directory(directory.path);
  if (listing.error && status_of(directory.path) && unlisted_.insert(directory.path).second)
    problems_.push_back({directory.path, {Severity::fatal, 0, *listing.error}});
  for (const DirectoryListing::Entry& entry : listing.entries) {
    const std::string path = directory.path + entry.name;
    // If a file has appeared unnoticed, so may the selected one from which it was rotated.
    if (!is_first_scan_ && !includes(path) && !entries_.contains(path) &&
        includes(without_rotation_suffixes(path)))
      remember_vanished(std::string(without_rotation_suffixes(path)));
    look_at({path, directory.relative_start}, false);
  }
}

void TreeIndex::look_at(const Place& place, bool was_notified, bool was_selected) {
  if (options_->skips(place.path, place.relative_start)) return;
  auto status = extended_status(AT_FDCWD, place.path, AT_SYMLINK_NOFOLLOW);
  if (status && S_ISDIR(status->stx_mode)) {
    set_entry(place.path, nullptr);
    return scan({place.path + '/', place.relative_start});
  }
  const bool is_link = status && S_ISLNK(status->stx_mode);
  if (is_link) status = extended_status(AT_FDCWD, place.path, 0);
  const bool is_regular = status && S_ISREG(status->stx_mode);
  if (status && !is_regular && is_first_scan_ && includes(place.path))
    problems_.push_back({place.path, {Severity::warning, 0, "skipped: not a regular file"}});

  const WatchedFiles::Handle file = is_regular ? file_for(place, *status, was_selected) : nullptr;
  set_entry(place.path, file);
  if (!file) return;
  // The directory's watch does not report writes to the target of a link.
  if (is_link) watch(place, inotify_.watch_writes(place.path));
  files_->update(file, *status, was_notified);
  unseen_writes_.erase(place.path);
}

// A file that is not selected may be a selected one that was rotated before it could be seen, or a
// compressed copy with lines that have not been read yet.
WatchedFiles::Handle TreeIndex::file_for(const Place& place, const struct statx& status,
                                         bool was_selected) {
  const bool is_selected = was_selected || includes(place.path);
  if (const WatchedFiles::Handle known = files_->find(FileIdentity::of(status))) {
    known->state.is_selected |= includes(place.path);
    return known;
  }
  const std::string original(without_rotation_suffixes(place.path));
  if (!is_selected && !includes(original)) return nullptr;
  const bool is_rotated = entries_.contains(original) || vanished_.contains(original);
  return files_->add({.identity = FileIdentity::of(status),
                      .first_path = is_rotated ? original : place.path,
                      .relative_start = place.relative_start,
                      .is_selected = is_selected || (is_rotated && !is_first_scan_),
                      .initial_size = is_first_scan_ ? status.stx_size : 0});
}

void TreeIndex::set_entry(const std::string& path, const WatchedFiles::Handle& file) {
  Entry& entry = entries_[path];
  if (entry.file != file) {
    if (entry.file) files_->remove_path(entry.file, path);
    if (entry.file) remember_vanished(path);
    if (file) files_->add_path(file, path);
  }
  entry = {file, scan_};
  if (!file) entries_.erase(path);
}

void TreeIndex::remember_vanished(const std::string& path) {
  constexpr std::size_t kMost = 1 << 14;
  if (vanished_.size() == kMost) vanished_.clear();
  vanished_.insert(path);
}

void TreeIndex::watch(const Place& place, Inotify::SharedWatch added) {
  if (!added) return;
  const int number = added->number();
  watched_.insert_or_assign(number, Watched{place, std::move(added), scan_});
}

bool TreeIndex::includes(std::string_view path) const {
  return options_->includes(std::string(base_name(path)));
}

}  // namespace untwist
