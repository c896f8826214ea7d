#include "stages/io/name_watcher.hpp"

#include <sys/eventfd.h>

#include <chrono>
#include <set>
#include <utility>
#include <vector>

#include "stages/io/thread.hpp"

namespace untwist {
namespace {

/// For what no notification tells of.
constexpr std::chrono::milliseconds kPoll(500);

}  // namespace

NameWatcher::NameWatcher(OnLoss on_loss)
    : on_loss_(std::move(on_loss)), thread_(start_thread([this] { run(); })) {}

NameWatcher::Handle NameWatcher::add(const std::string& path) {
  Descriptor bell(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (!bell) throw Failure("{}: cannot follow: {}", path, last_error());
  const std::lock_guard lock(mutex_);
  return entries_.insert(entries_.end(), {FollowedName(path, inotify_), std::move(bell)});
}

void NameWatcher::remove(Handle entry) {
  const std::lock_guard lock(mutex_);
  entries_.erase(entry);
}

void NameWatcher::wait(Handle entry, const Stop& stop) {
  stop.wait_readable(entry->bell.get());
  eventfd_t rings = 0;
  eventfd_read(entry->bell.get(), &rings);
}

void NameWatcher::run() try {
  using Clock = std::chrono::steady_clock;
  for (auto last_poll = Clock::now();;) {
    stop_.wait_readable(inotify_.fd(), kPoll.count());
    const bool due = Clock::now() - last_poll >= kPoll;
    if (due) last_poll = Clock::now();
    look(due);
  }
} catch (...) {
  const std::lock_guard lock(mutex_);
  failure_ = std::current_exception();
  for (const Entry& entry : entries_) eventfd_write(entry.bell.get(), 1);
}

void NameWatcher::look(bool at_all) {
  std::unique_lock lock(mutex_);
  std::set<const Entry*> concerned;
  inotify_.read([&](const Inotify::Event& event) {
    for (Entry& entry : entries_) {
      if (entry.name.notice(event)) concerned.insert(&entry);
    }
  });
  std::vector<std::string> missed;
  for (Entry& entry : entries_) {
    if (!at_all && !concerned.contains(&entry)) continue;
    if (entry.name.look()) missed.push_back(entry.name.path());
    eventfd_write(entry.bell.get(), 1);
  }
  lock.unlock();
  for (const std::string& path : missed) {
    report_loss(
        path, "a file may have been missed: the name was rotated again before it could be opened");
  }
}

}  // namespace untwist
