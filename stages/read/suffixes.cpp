#include "stages/read/suffixes.hpp"

#include <algorithm>
#include <array>

#include "core/text/text.hpp"

namespace untwist {
namespace {

std::string_view without_suffix(std::string_view path, auto is_suffix) {
  const std::string_view stem = path.substr(0, path.rfind('.'));
  const bool has_name = stem.find_first_not_of('.', stem.rfind('/') + 1) != std::string_view::npos;
  return has_name && is_suffix(path.substr(stem.size())) ? stem : path;
}

}  // namespace

std::string_view without_compression_suffix(std::string_view path) {
  static constexpr std::array kSuffixes{".gz", ".zst", ".xz", ".bz2"};
  return without_suffix(
      path, [](std::string_view suffix) { return std::ranges::count(kSuffixes, suffix) > 0; });
}

std::string_view without_archive_suffixes(std::string_view path) {
  static constexpr std::array<std::string_view, 8> kSuffixes{".zip",  ".jar", ".tar", ".tgz",
                                                             ".tzst", ".txz", ".tbz", ".tbz2"};
  return without_suffix(without_compression_suffix(path), [](std::string_view suffix) {
    return std::ranges::any_of(kSuffixes, [&](std::string_view known) {
      return std::ranges::equal(suffix, known, {}, to_lower);
    });
  });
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
