#include "stages/read/follow/followed_tree.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "stages/read/suffixes.hpp"
#include "stages/system/path.hpp"

namespace untwist {

FollowedTree::FollowedTree(TreeOptions options, OnProblem on_problem, const Stop& stop)
    : options_(std::move(options)),
      on_problem_(std::move(on_problem)),
      stop_(&stop),
      watcher_(options_) {}

FollowedTree::LogId FollowedTree::next() {
  constexpr int kReadsPerTurn = 8;
  for (;;) {
    if (stop_->requested()) throw Stopped();
    const std::uint64_t last_round = round_;
    handle_changes();
    // If that has found a truncated file, its copy has to be known before its new content is read.
    if (round_ != last_round) handle_changes();
    const Clock::time_point now = Clock::now();
    for (; !timers_.empty() && timers_.begin()->first <= now; timers_.erase(timers_.begin()))
      set_ready(timers_.begin()->second);
    if (!turns_.empty()) break;
    auto wake = timers_.empty() ? std::nullopt : std::optional(timers_.begin()->first - now);
    if (!postponed_.empty())
      wake = std::min<Clock::duration>(wake.value_or(FollowedLog::kPoll), FollowedLog::kPoll);
    watcher_.wait(
        *stop_,
        wake ? static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(*wake).count()) : -1);
  }
  if (++reads_in_turn_ > kReadsPerTurn) end_turn();
  return current();
}

// A compressed log keeps its decompressor until its next turn, so only a few may be interrupted.
void FollowedTree::end_turn() {
  if (log(current()).is_compressed()) {
    if (interrupted_.size() == kMostDecompressors && !interrupted_.contains(current())) return;
    interrupted_.insert(current());
  }
  turns_.push_back(std::move(turns_.front()));
  turns_.pop_front();
  reads_in_turn_ = 1;
}

void FollowedTree::handle_changes() {
  TreeWatcher::Changes changes = watcher_.take_changes();
  for (const auto& [path, diagnostic] : changes.problems) on_problem_(path, diagnostic);
  std::vector<Handle> changed = std::exchange(postponed_, {});
  changed.insert(changed.end(), changes.changed.begin(), changes.changed.end());
  for (const Handle& file : changed) {
    const auto owner = owners_.find(file);
    owner == owners_.end() ? unowned_.push_back(file) : check(owner->second, file);
  }
  while (!unowned_.empty()) {
    ++round_;
    std::vector<NewFile> new_files;
    std::set<Handle> seen;
    const std::vector<Handle> files = std::exchange(unowned_, {});
    for (const Handle& file : files) {
      if (owners_.contains(file) || !seen.insert(file).second) continue;
      if (auto new_file = inspect(file)) new_files.push_back(std::move(*new_file));
    }
    // This puts each file before its copies.
    std::ranges::sort(new_files, {}, [](const NewFile& each) {
      return std::tuple(each.file->is_compressed(), each.state.path.size(),
                        std::string_view(each.state.path));
    });
    for (NewFile& new_file : new_files) {
      const Handle file = new_file.file->handle();
      const std::optional<LogId> original = original_of(new_file);
      if (original) log(*original).add_copy(std::move(new_file.file), std::move(new_file.start));
      owners_[file] = original ? *original : add_log(std::move(new_file));
    }
    for (const Handle& file : files) {
      if (const auto owner = owners_.find(file); owner != owners_.end()) check(owner->second);
    }
  }
}

void FollowedTree::check(LogId id, const Handle& changed) {
  const bool had_ended = log(id).has_ended();
  try {
    changed ? log(id).on_change(changed) : log(id).check();
  } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): reading the log reports the error.
  }
  collect_from(id);
  set_ready(id);
  if (log(id).has_ended() && !had_ended) remember_ended(id);
}

void FollowedTree::collect_from(LogId id) {
  for (const auto& [file, has_other_content] : log(id).take_released()) {
    owners_.erase(file);
    if (has_other_content || watcher_.state(file).is_in_tree) {
      unowned_.push_back(file);
    } else {
      watcher_.release(file);
    }
  }
}

// Returns nothing if the file has no content yet. It is then inspected again when it changes.
std::optional<FollowedTree::NewFile> FollowedTree::inspect(const Handle& file) {
  NewFile new_file{std::make_unique<FollowedFile>(watcher_, file, true), watcher_.state(file), ""};
  bool is_open = false;
  try {
    is_open = new_file.file->open();
    new_file.state = watcher_.state(file);
    if (is_open) new_file.start = new_file.file->start();
    new_file.file->free_decompressor();
  } catch (const Failure& failure) {
    if (is_open && !options_.decompresses) return new_file;
    if (new_file.state.is_selected && new_file.state.size > 0 && unreadable_.insert(file).second)
      on_problem_(new_file.state.path, {Severity::fatal, 0, failure.what()});
    new_file.state.size = 0;
  }
  // A file that was deleted before it was opened still makes a log, which its copy may continue.
  const bool is_lost = !is_open && !new_file.state.is_in_tree && new_file.state.size > 0;
  const bool is_wanted = !new_file.start.empty() || is_lost;
  new_file.file->close(!is_wanted);
  if (is_wanted) return new_file;
  if (!is_open && new_file.state.is_in_tree && new_file.state.size > 0) postponed_.push_back(file);
  if (!new_file.state.is_in_tree) unreadable_.erase(file);
  watcher_.release(file);
  return std::nullopt;
}

std::optional<FollowedTree::LogId> FollowedTree::original_of(const NewFile& new_file) {
  const bool is_compressed = new_file.file->is_compressed();
  if (new_file.start.empty() || (new_file.state.initial_size > 0 && !is_compressed))
    return std::nullopt;
  const std::string& path = new_file.state.path;
  std::vector<LogId> candidates;
  const auto consider = [&](LogId id, const FollowedLog& known) {
    if (known.starts_alike(new_file.start) &&
        known.is_named_like_copy(new_file.state, is_compressed))
      candidates.push_back(id);
  };
  if (is_compressed || without_rotation_suffixes(path) != path) {
    for (const auto& [id, entry] : logs_) consider(id, *entry.log);
  } else {
    for (const LogId id : ended_) {
      if (logs_.contains(id)) consider(id, log(id));
    }
  }

  // The best is the one with most bytes in common, then one in the same directory, then the oldest.
  std::optional<LogId> best;
  std::pair<std::optional<std::size_t>, bool> best_evidence;
  for (const LogId id : candidates) {
    if (logs_.contains(id)) check(id);
    if (!logs_.contains(id)) continue;
    const std::pair evidence(match(id, new_file),
                             directory_of(log(id).origin().path) == directory_of(path));
    if (!evidence.first || evidence <= best_evidence) continue;
    best = id;
    best_evidence = evidence;
  }
  return best && logs_.contains(*best) ? best : std::nullopt;
}

std::optional<std::size_t> FollowedTree::match(LogId id, const NewFile& new_file) try {
  const std::optional<std::size_t> size = log(id).match(*new_file.file, new_file.start);
  collect_from(id);
  return size;
} catch (const Failure&) {
  return std::nullopt;
}

FollowedTree::LogId FollowedTree::add_log(NewFile new_file) {
  const FileState& state = new_file.state;
  const std::uint64_t backlog = options_.only_new ? state.initial_size : 0;
  if (new_file.file->is_compressed() && !options_.decompresses) {
    new_file.file = std::make_unique<FollowedFile>(watcher_, new_file.file->handle(), false);
    new_file.start.clear();
  }
  const bool is_all_backlog = backlog > 0 && new_file.file->is_compressed();
  const auto added =
      std::make_shared<FollowedLog>(std::move(new_file.file), std::move(new_file.start), backlog);
  if (is_all_backlog) added->ignore();
  const LogId id = next_id_++;
  // Among files of one age, those with longer names and so with higher ids were rotated earlier.
  logs_[id] = {added, {state.modified, round_, ~id}};
  return id;
}

void FollowedTree::pause(LogId id) {
  collect_from(id);
  FollowedLog& paused = log(id);
  if (paused.is_catching_up()) return;
  set_not_ready(id);
  if (const auto time = paused.pause()) timers_.emplace(*time, id);
  if (!paused.is_compressed()) return;
  std::erase(compressed_, id);
  compressed_.push_back(id);
  if (compressed_.size() <= kMostDecompressors) return;
  if (logs_.contains(compressed_.front())) log(compressed_.front()).free_decompressor();
  compressed_.pop_front();
}

void FollowedTree::finish(LogId id, bool has_failed) {
  FollowedLog& finished = log(id);
  collect_from(id);
  set_not_ready(id);
  // A file that was never opened may have been a copy. Its compressed form was then read as a part
  // of the original's log.
  if (auto loss = finished.take_loss();
      loss && (finished.has_known_content() || !watcher_.has_compressed_form(finished.origin())))
    on_problem_(finished.origin().path, {Severity::input_error, 0, std::move(*loss)});
  if (has_failed) finished.ignore();
  finished.free_decompressor();
  finished.has_ended() ? remember_ended(id) : check(id);
}

void FollowedTree::remember_ended(LogId id) {
  constexpr std::size_t kMostEnded = 1024;
  ended_.push_back(id);
  if (ended_.size() <= kMostEnded) return;
  const auto oldest = logs_.find(ended_.front());
  if (oldest != logs_.end() && oldest->second.log->has_ended()) logs_.erase(oldest);
  ended_.pop_front();
}

void FollowedTree::set_ready(LogId id) {
  const auto entry = logs_.find(id);
  if (entry == logs_.end()) return;
  const FollowedLog& ready = *entry->second.log;
  if (ready.is_ignored() || ready.has_ended()) return;
  const auto [group, is_new] = ready_.try_emplace(ready.origin().first_path);
  group->second.emplace(entry->second.age, id);
  if (is_new) turns_.push_back(group->first);
}

// Only the log whose turn it is can stop being ready.
void FollowedTree::set_not_ready(LogId id) {
  interrupted_.erase(id);
  const auto group = ready_.find(turns_.front());
  group->second.erase(logs_.at(id).age);
  if (!group->second.empty()) return;
  ready_.erase(group);
  turns_.pop_front();
  reads_in_turn_ = 0;
}

}  // namespace untwist
