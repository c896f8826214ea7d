// A wrapper for inotify, the kernel's notifications of changes to files and directories.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "stages/system/descriptor.hpp"

namespace untwist {

/// inotify misses changes made by other machines, and the system may refuse to provide it, so the
/// caller must also poll. This class is not thread-safe, and must outlive its watches.
class Inotify {
 public:
  /// Owns one inotify watch. The kernel keeps a single watch per file, however often one is
  /// requested, so these objects are shared.
  class Watch {
   public:
    Watch(Inotify& owner, int number) : owner_(&owner), number_(number) {}
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    int number() const { return number_; }

   private:
    Inotify* owner_;
    int number_;
  };
  /// Null if the kernel refused to add the watch.
  using SharedWatch = std::shared_ptr<const Watch>;

  struct Event {
    int watch;              ///< The watch descriptor, or -1 if events were dropped.
    std::string_view name;  ///< The name of the affected entry, if a directory is watched.
    std::uint32_t mask;
    std::uint32_t cookie;  ///< The two events of a rename have the same cookie.
  };

  Inotify();

  /// A descriptor that becomes readable when events are pending.
  int fd() const { return fd_.get(); }

  SharedWatch watch_writes(int file);
  SharedWatch watch_writes(const std::string& path);
  SharedWatch watch_arrivals(const std::string& directory);
  /// Watches for any change to the entries of a directory, including writes to its files.
  SharedWatch watch_entries(const std::string& directory);

  /// Calls `visit` for each pending event. One call handles at most one full kernel queue.
  void read(const std::function<void(const Event&)>& visit) const;

 private:
  SharedWatch watch(const std::string& path, std::uint32_t events);

  Descriptor fd_;
  std::map<int, std::weak_ptr<const Watch>> watches_;
};

}  // namespace untwist
