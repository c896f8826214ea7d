// Options that control how an input's bytes are split into lines of text.
#pragma once

#include <cstdint>

#include "core/text/size.hpp"

namespace untwist {

/// The form in which a decoder takes its lines.
enum class LineForm : std::uint8_t {
  normalized,  ///< Every line ends in LF, and byte-order marks are removed.
  /// Line endings and byte-order marks are kept, and a missing last ending is not added.
  verbatim,
  quoted,  ///< As `verbatim`, but a line ending between quotes belongs to a CSV cell.
  stream,  ///< As `normalized`, but the decoder takes partial lines, so a line may have any length.
  bytes,   ///< As `stream`, but with the input's bytes as they are stored, as under `exact`.
};

/// An input that has a NUL byte among this many first bytes is taken for binary data.
inline constexpr std::uint64_t kBinaryWindow = 4096;

struct TextOptions {
  std::uint64_t max_line = kDefaultMaxLine;
  bool binary = false;  ///< Accepts NULs near the start, instead of rejecting the input as binary.
  /// Implies `binary`, and disables decompression and conversion: only LF ends a line, byte-order
  /// marks are kept, and no line ending is added to a last line that lacks one.
  bool exact = false;
  bool fragment = false;  ///< The input was cut out of a longer text, between two lines.

  /// Returns the options under which an input is read for decoders that take lines in `form`.
  TextOptions for_form(LineForm form) const {
    const bool is_stream = form == LineForm::stream || form == LineForm::bytes;
    return {is_stream ? UINT64_MAX : max_line, binary, exact || form == LineForm::bytes, fragment};
  }
};

}  // namespace untwist
