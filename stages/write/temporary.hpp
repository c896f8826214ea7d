// The hidden file in which an output grows until it is published.
#pragma once

#include <filesystem>
#include <string>

#include "stages/system/descriptor.hpp"

namespace untwist {

/// The name of a temporary file, which is removed unless it was renamed.
class Temporary {
 public:
  Temporary() = default;
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  /// The file is locked while open, which is how `remove_leftovers` knows that it is in use. It
  /// takes over who may use a file that is at `target` now.
  Descriptor create_beside(const std::filesystem::path& target);
  bool rename_to(const std::filesystem::path& target);

 private:
  std::string path_;
};

/// Removes this process's temporary files, for when it must end without unwinding.
void remove_open_temporaries();

/// Removes the temporary files that killed runs have left in `folder` and below.
void remove_leftovers(const std::filesystem::path& folder);

}  // namespace untwist
