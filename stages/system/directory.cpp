#include "stages/system/directory.hpp"

#include <algorithm>
#include <memory>
#include <string_view>

#include "stages/system/descriptor.hpp"

namespace untwist {

DirectoryListing list_directory(const std::string& path) {
  DirectoryListing listing;
  const std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(path.c_str()), closedir);
  for (const dirent* entry = nullptr;
       // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream.
       directory && (errno = 0, entry = readdir(directory.get())) != nullptr;) {
    const std::string name = static_cast<const char*>(entry->d_name);
    if (name == "." || name == "..") continue;
    unsigned char type = entry->d_type;
    if (struct stat status{}; type == DT_UNKNOWN && lstat((path + name).c_str(), &status) == 0)
      type = IFTODT(status.st_mode);
    listing.entries.push_back({name, type});
  }
  if (errno != 0) listing.error = "cannot list the directory: " + last_error();
  std::ranges::sort(listing.entries, {}, &DirectoryListing::Entry::name);
  return listing;
}

}  // namespace untwist
