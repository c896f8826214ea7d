#include "stages/write/temporary.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/xattr.h>

#include <atomic>
#include <mutex>
#include <set>
#include <tuple>

#include "stages/read/file_source.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAccessList = "system.posix_acl_access";

std::mutex temporaries_mutex;
std::set<std::string> open_temporaries;

/// Locks `fd` if the file system supports locks. Returns true if no conflicting lock was held and
/// `path` still refers to the same file.
bool claim(int fd, const std::string& path, int lock) {
  if (flock(fd, lock | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  return regular_file_id(fd) == regular_file_id(path);
}

/// Copies the access control list (ACL) of `path` to `fd`, or removes the ACL of `fd` if `path` has
/// none. Returns whether that succeeded.
bool copy_access_list(const fs::path& path, int fd) {
  const ssize_t size = getxattr(path.c_str(), kAccessList, nullptr, 0);
  if (size < 0 && errno == ENOTSUP) return true;
  // The new file may have inherited an ACL from its directory.
  if (size < 0) return errno == ENODATA && (fremovexattr(fd, kAccessList) == 0 || errno == ENODATA);
  std::string list(size, '\0');
  return getxattr(path.c_str(), kAccessList, list.data(), list.size()) == size &&
         fsetxattr(fd, kAccessList, list.data(), list.size(), 0) == 0;
}

/// Gives `fd` the owner, group and permissions of the `old` file at `path`. If the system does not
/// allow all of that, the result has fewer permissions rather than more.
void copy_access(const fs::path& path, const struct stat& old, int fd) {
  constexpr auto kSame = static_cast<uid_t>(-1);
  mode_t mode = old.st_mode & 0777;
  const bool same_group = fchown(fd, kSame, old.st_gid) == 0;
  if (!same_group) {
    // With a different group, users move between the "group" and "other" classes. So both classes
    // get only the permissions that both had.
    const mode_t common = mode >> 3 & mode & 07;
    mode = (mode & 0700) | common << 3 | common;
  }
  const bool has_acl_for_other_group =
      !same_group && getxattr(path.c_str(), kAccessList, nullptr, 0) > 0;
  if (has_acl_for_other_group || !copy_access_list(path, fd)) mode &= 0700;
  fchmod(fd, mode);
  // Only root may change a file's owner. Otherwise the file belongs to the user who wrote it.
  std::ignore = fchown(fd, old.st_uid, kSame);
}

}  // namespace

Temporary::~Temporary() {
  const std::lock_guard lock(temporaries_mutex);
  if (open_temporaries.erase(path_) > 0) unlink(path_.c_str());
}

Descriptor Temporary::create_beside(const fs::path& target) {
  static std::atomic<std::uint64_t> serial = 0;
  const auto old = status_of(target);
  Descriptor fd;
  // Until the file is locked, another process may mistake it for a leftover. In that case, let that
  // process delete it, and try a new name.
  do {
    path_ = target.parent_path() / fmt::format(".untwist-{}-{}.tmp", getpid(), serial++);
    fd =
        Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666));
    if (!fd && errno != EEXIST && errno != EINTR) return fd;
  } while (!fd || !claim(fd.get(), path_, LOCK_EX));
  if (old) copy_access(target, *old, fd.get());
  const std::lock_guard lock(temporaries_mutex);
  open_temporaries.insert(path_);
  return fd;
}

bool Temporary::rename_to(const fs::path& target) {
  if (rename(path_.c_str(), target.c_str()) != 0) return false;
  const std::lock_guard lock(temporaries_mutex);
  open_temporaries.erase(path_);
  return true;
}

bool is_temporary_name(const std::string& name) {
  return fnmatch(".untwist-[0-9]*-[0-9]*.tmp", name.c_str(), 0) == 0;
}

void remove_open_temporaries() {
  const std::lock_guard lock(temporaries_mutex);
  for (const std::string& path : open_temporaries) unlink(path.c_str());
}

void remove_leftovers(const fs::path& directory) {
  std::error_code error;
  fs::recursive_directory_iterator entry(directory, fs::directory_options::skip_permission_denied,
                                         error);
  for (; entry != fs::end(entry); entry.increment(error)) {
    if (!is_temporary_name(entry->path().filename())) continue;
    const Descriptor fd = open_for_reading(entry->path());
    if (fd && claim(fd.get(), entry->path(), LOCK_SH)) unlink(entry->path().c_str());
  }
}

}  // namespace untwist
