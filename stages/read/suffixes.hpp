// The suffixes that the names of compressed files, archives and rotated logs usually have.
#pragma once

#include <string_view>

namespace untwist {

// These two functions return `path` unchanged if it has no such suffix, or if only dots would be
// left of its last component.

std::string_view without_compression_suffix(std::string_view path);
/// Removes a suffix such as `.zip`, `.tgz` or `.tar.gz`, and also a lone compression suffix.
std::string_view without_archive_suffixes(std::string_view path);

inline bool is_named_like_archive(std::string_view path) {
  return without_archive_suffixes(path) != without_compression_suffix(path);
}

/// Whether `suffix` is a number or a date after a separator, such as `.1` or `-2031-05-04`.
bool is_rotation_suffix(std::string_view suffix);
/// Removes any compression suffix, and then the longest rotation suffix.
std::string_view without_rotation_suffixes(std::string_view path);

}  // namespace untwist
