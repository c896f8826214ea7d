#include "stages/read/suffixes.hpp"

#include <algorithm>
#include <initializer_list>

#include "core/text/text.hpp"

namespace untwist {
namespace {

/// Removes one of the `suffixes`, in upper or lower case.
std::string_view without_suffix(std::string_view path,
                                std::initializer_list<std::string_view> suffixes) {
  const std::string_view stem = path.substr(0, path.rfind('.'));
  const bool has_name = stem.find_first_not_of('.', stem.rfind('/') + 1) != std::string_view::npos;
  const auto matches = [&](std::string_view suffix) {
    return std::ranges::equal(path.substr(stem.size()), suffix, {}, to_lower);
  };
  return has_name && std::ranges::any_of(suffixes, matches) ? stem : path;
}

}  // namespace

std::string_view without_compression_suffix(std::string_view path) {
  return without_suffix(path, {".gz", ".zst", ".xz", ".bz2"});
}

std::string_view without_archive_suffixes(std::string_view path) {
  return without_suffix(without_compression_suffix(path),
                        {".zip", ".jar", ".tar", ".tgz", ".tzst", ".txz", ".tbz", ".tbz2"});
}

bool is_rotation_suffix(std::string_view suffix) {
  return suffix.size() > 1 && suffix.find_first_of("._-") == 0 && is_digit(suffix[1]) &&
         suffix.find_first_not_of("0123456789._-:T") == std::string_view::npos;
}

std::string_view without_rotation_suffixes(std::string_view path) {
  path = without_compression_suffix(path);
  for (std::size_t end = path.rfind('/') + 2; end < path.size(); ++end) {
    if (is_rotation_suffix(path.substr(end))) return path.substr(0, end);
  }
  return path;
}

}  // namespace untwist
