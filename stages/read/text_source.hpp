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

struct TextSource {
  std::unique_ptr<Lookahead> text;
  bool converted = false;          ///< Whether the text differs from the stored bytes.
  std::uint64_t leading_nuls = 0;  ///< How many NULs were skipped at its start.
};

/// Looks at an input that needs no conversion, and returns true if it is wanted as it is stored.
using TakesBytes = std::function<bool(Lookahead&)>;

/// Explains why an input with this `start` would not be read as it is, if that is so. `start` must
/// have its first `kBinaryWindow` bytes.
std::optional<std::string> why_not_read_as_text(std::string_view start, const TextOptions& options);

/// Decompresses gzip, zstd, xz and bzip2, and converts UTF-16 and UTF-32. Throws `Failure` for a
/// zip or tar archive.
TextSource open_text(std::unique_ptr<Source> stored, const TextOptions& options,
                     const TakesBytes& takes_bytes = {});

}  // namespace untwist
