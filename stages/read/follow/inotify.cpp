#include "stages/read/follow/inotify.hpp"

#include <sys/inotify.h>
#include <sys/ioctl.h>

#include <cstring>

namespace untwist {

Inotify::Inotify() : fd_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

Inotify::SharedWatch Inotify::watch_writes(int file) { return watch_writes(descriptor_path(file)); }

Inotify::SharedWatch Inotify::watch_writes(const std::string& path) {
  return watch(path, IN_MODIFY);
}

Inotify::SharedWatch Inotify::watch_arrivals(const std::string& directory) {
  return watch(directory, IN_CREATE | IN_MOVED_TO | IN_ONLYDIR);
}

Inotify::SharedWatch Inotify::watch_entries(const std::string& directory) {
  return watch(directory, IN_CREATE | IN_MOVE | IN_DELETE | IN_MODIFY | IN_ATTRIB | IN_ONLYDIR);
}

void Inotify::read(const std::function<void(const Event&)>& visit) const {
  int ready = 0;
  if (ioctl(fd(), FIONREAD, &ready) != 0 || ready == 0) return;
  std::string bytes(ready, '\0');
  const ssize_t size = retry_on_eintr([&] { return ::read(fd(), bytes.data(), bytes.size()); });
  for (ssize_t at = 0; at < size;) {
    inotify_event event;
    std::memcpy(&event, &bytes[at], sizeof event);
    visit({event.wd, event.len == 0 ? "" : &bytes[at + sizeof event], event.mask, event.cookie});
    at += static_cast<ssize_t>(sizeof event + event.len);
  }
}

Inotify::SharedWatch Inotify::watch(const std::string& path, std::uint32_t events) {
  const int number = inotify_add_watch(fd(), path.c_str(), events);
  if (number < 0) return nullptr;
  SharedWatch shared = watches_[number].lock();
  if (!shared) watches_[number] = shared = std::make_shared<const Watch>(*this, number);
  return shared;
}

Inotify::Watch::~Watch() {
  inotify_rm_watch(owner_->fd(), number_);
  owner_->watches_.erase(number_);
}

}  // namespace untwist
