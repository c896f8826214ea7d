// Detects a source's format from its first bytes, and adds the layers that convert it to UTF-8.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "stages/read/lookahead.hpp"
#include "stages/split/text_options.hpp"

namespace untwist {

/// Looks at an input that needs no conversion, and returns true if it is wanted as it is stored.
using TakesBytes = std::function<bool(Lookahead&)>;

/// A stack of sources. Its member functions throw `Failure` if there would be too many layers.
struct TextSource {
  explicit TextSource(std::unique_ptr<Source> source)
      : stored(source.get()), text(std::make_unique<Lookahead>(std::move(source))) {}

  /// Adds the layers that decompress gzip, zstd, xz and bzip2.
  void decompress();
  /// Adds all the layers that `options` call for, including those for UTF-16 and UTF-32.
  void convert(const TextOptions& options, const TakesBytes& takes_bytes = {});

  /// Whether the text differs from the stored bytes.
  bool is_converted() const { return layers > 0 || leading_nuls > 0; }

  Source* stored;  ///< The bottom of the stack.
  std::unique_ptr<Lookahead> text;
  int layers = 0;
  std::uint64_t leading_nuls = 0;  ///< How many NULs were skipped at the start of the text.
};

/// Explains why an input with this `start` would not be read as it is, if that is so. `start` must
/// have its first `kBinaryWindow` bytes.
std::optional<std::string> why_not_read_as_text(std::string_view start, const TextOptions& options);

}  // namespace untwist
