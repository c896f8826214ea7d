// What the decompressors of all formats have in common.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace untwist::compression {

using Bytes = std::span<std::uint8_t>;

/// The state of decompression. Compressed data is a series of independent members.
enum class Progress : std::uint8_t {
  within_member,
  member_ended,
  damaged,
  wrong_checksum,
  followed_by_garbage,
  window_too_large,  ///< Decompression would need too much memory.
};

constexpr bool is_fault(Progress progress) { return progress > Progress::member_ended; }

/// Explains why data in `format` is bad, if its decompression has stopped at `progress`.
inline std::string describe_fault(Progress progress, std::string_view format) {
  switch (progress) {
    case Progress::within_member:
      return fmt::format("the {} data is truncated", format);
    case Progress::wrong_checksum:
      return fmt::format("the {} data fails its checksum", format);
    case Progress::followed_by_garbage:
      return fmt::format("garbage follows the {} data", format);
    case Progress::window_too_large:
      return fmt::format(
          "the {0} data needs a decompression window of over 128 MiB; decompress it with '{0} -dc' "
          "and pipe it in",
          format);
    default:
      return fmt::format("the {} data is damaged", format);
  }
}

}  // namespace untwist::compression
