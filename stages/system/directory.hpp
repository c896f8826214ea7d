// Lists a directory.
#pragma once

#include <dirent.h>

#include <optional>
#include <string>
#include <vector>

namespace untwist {

struct DirectoryListing {
  struct Entry {
    std::string name;
    unsigned char type;  ///< As `dirent::d_type`, which saves a call of `stat` for most files.
  };

  std::vector<Entry> entries;  ///< They are sorted by name, in byte order.
  /// Set if the directory could not be read to its end.
  std::optional<std::string> error;
};

/// `path` must end in a slash.
DirectoryListing list_directory(const std::string& path);

}  // namespace untwist
