#include "stages/read/follow/name_watcher.hpp"

#include <sys/eventfd.h>

#include <chrono>
#include <set>
#include <utility>

#include "stages/system/thread.hpp"

namespace untwist {
namespace {

/// The polling interval, for changes that inotify does not report.
constexpr std::chrono::milliseconds kPoll(500);

}  // namespace

NameWatcher::NameWatcher() : thread_(start_thread([this] { run(); })) {}

NameWatcher::Handle NameWatcher::add(const std::string& path) {
  Descriptor wakeup(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (!wakeup) throw Failure("{}: cannot follow: {}", path, last_error());
  const std::lock_guard lock(mutex_);
  return entries_.insert(entries_.end(), {FollowedName(path, inotify_), std::move(wakeup)});
}

void NameWatcher::remove(Handle entry) {
  const std::lock_guard lock(mutex_);
  entries_.erase(entry);
}

void NameWatcher::wait(Handle entry, const Stop& stop, int timeout_ms) {
  if (!stop.wait_readable(entry->wakeup.get(), timeout_ms)) return;
  eventfd_t signals = 0;
  eventfd_read(entry->wakeup.get(), &signals);
}

void NameWatcher::run() try {
  using Clock = std::chrono::steady_clock;
  for (auto last_poll = Clock::now();;) {
    stop_.wait_readable(inotify_.fd(), kPoll.count());
    const bool due = Clock::now() - last_poll >= kPoll;
    if (due) last_poll = Clock::now();
    run_round(due);
  }
} catch (...) {
  const std::lock_guard lock(mutex_);
  failure_ = std::current_exception();
  for (const Entry& entry : entries_) eventfd_write(entry.wakeup.get(), 1);
}

// Events are read again after every `open_new_file`, so that the arrival of each file that
// `open_new_file` opened is counted before `end_round` runs.
void NameWatcher::run_round(bool polling) {
  const std::lock_guard lock(mutex_);
  std::set<Entry*> concerned;
  std::set<Entry*> to_look_at;
  if (polling) {
    for (Entry& entry : entries_) to_look_at.insert(&entry);
  }
  do {
    concerned.insert(to_look_at.begin(), to_look_at.end());
    for (Entry* entry : std::exchange(to_look_at, {})) entry->name.open_new_file();
    inotify_.read([&](const Inotify::Event& event) {
      for (Entry& entry : entries_) {
        const FollowedName::Change change = entry.name.on_event(event);
        if (change == FollowedName::Change::written) concerned.insert(&entry);
        if (change == FollowedName::Change::arrived) to_look_at.insert(&entry);
      }
    });
  } while (!to_look_at.empty());
  for (Entry* entry : concerned) {
    entry->name.end_round();
    eventfd_write(entry->wakeup.get(), 1);
  }
}

}  // namespace untwist
