// The hidden temporary file that receives an output until it is renamed into place.
#pragma once

#include <filesystem>
#include <string>

#include "stages/system/descriptor.hpp"

namespace untwist {

/// Owns the path of a temporary file. The destructor removes the file unless it was renamed.
class Temporary {
 public:
  Temporary() = default;
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  /// Creates the file in the directory of `target`. The file is locked while it is open, which
  /// tells `remove_leftovers` that it is in use. If `target` exists, its owner and permissions are
  /// copied.
  Descriptor create_beside(const std::filesystem::path& target);
  bool rename_to(const std::filesystem::path& target);

 private:
  std::string path_;
};

bool is_temporary_name(const std::string& name);

/// Removes this process's temporary files. Used when the process must exit without running
/// destructors.
void remove_open_temporaries();

/// Recursively removes the temporary files that killed processes have left in a directory.
void remove_leftovers(const std::filesystem::path& directory);

}  // namespace untwist
