// How an input's bytes are taken as lines of text.
#pragma once

#include <cstdint>

namespace untwist {

struct TextOptions {
  std::uint64_t max_line = std::uint64_t{256} << 20;
  bool binary = false;  ///< NULs near the start are text, and no sign of anything else.
  /// As `binary`, and nothing is unpacked or converted: only LF ends a line, byte-order marks stay,
  /// and a last line without an end gets none.
  bool exact = false;
};

}  // namespace untwist
