#include "stages/io/temporary.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/file.h>

#include <atomic>
#include <mutex>
#include <set>

#include "stages/io/file_source.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTemporaryPattern = ".untwist-[0-9]*-[0-9]*.tmp";

std::mutex temporaries_mutex;
std::set<std::string> open_temporaries;

}  // namespace

Temporary::~Temporary() {
  const std::lock_guard lock(temporaries_mutex);
  if (open_temporaries.erase(path_) > 0) unlink(path_.c_str());
}

Descriptor Temporary::create_beside(const fs::path& target) {
  static std::atomic<std::uint64_t> serial = 0;
  const auto old = status_of(target);
  const mode_t mode = old ? old->st_mode & 0777 : 0666;
  Descriptor fd;
  do {
    path_ = target.parent_path() / fmt::format(".untwist-{}-{}.tmp", getpid(), serial++);
    fd = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  } while (!fd && (errno == EEXIST || errno == EINTR));
  if (!fd) return fd;
  flock(fd.get(), LOCK_EX | LOCK_NB);
  if (old) fchmod(fd.get(), mode);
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

void remove_open_temporaries() {
  const std::lock_guard lock(temporaries_mutex);
  for (const std::string& path : open_temporaries) unlink(path.c_str());
}

void remove_litter(const fs::path& folder) {
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; entry != fs::end(entry); entry.increment(error)) {
    if (fnmatch(kTemporaryPattern, entry->path().filename().c_str(), 0) != 0) continue;
    const Descriptor fd = open_for_reading(entry->path());
    const bool in_use = fd && flock(fd.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!in_use) unlink(entry->path().c_str());
  }
}

}  // namespace untwist
