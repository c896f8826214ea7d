// The kernel's notifications of changes to files and folders.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "stages/system/descriptor.hpp"

namespace untwist {

/// They miss what other machines do, and the system may refuse them, so a user has to poll as well.
/// It has no lock of its own, and must outlive its watches.
class Inotify {
 public:
  /// The kernel has one watch for a file, however often it is asked, so they are shared.
  class KeyMismatchCheck {
   public:
    KeyMismatchCheck(Inotify& owner, int number) : owner_(&owner), number_(number) {}
    KeyMismatchCheck(const KeyMismatchCheck&) = delete;
    KeyMismatchCheck& operator=(const KeyMismatchCheck&) = delete;
    ~KeyMismatchCheck();

    int number() const { return number_; }

   private:
    Inotify* owner_;
    int number_;
  };
  /// Null if it was refused.
  using SharedWatch = std::shared_ptr<const KeyMismatchCheck>;

  struct Event {
    int watch;              ///< -1 if events were dropped.
    std::string_view name;  ///< Of the entry, in a folder.
  };

  Inotify();

  /// Can be read when there are events.
  int fd() const { return fd_.get(); }

  SharedWatch watch_writes(int file);
  SharedWatch watch_arrivals(const std::string& folder);

  /// Takes the events that are ready, up to as many as the kernel keeps.
  void read(const std::function<void(const Event&)>& visit) const;

 private:
  SharedWatch watch(const std::string& path, std::uint32_t events);

  Descriptor fd_;
  std::map<int, std::weak_ptr<const KeyMismatchCheck>> watches_;
};

}  // namespace untwist
