// Recognises what a source holds by its first bytes, and stacks what turns that into UTF-8 text.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "stages/read/lookahead.hpp"
#include "stages/split/text_options.hpp"

namespace untwist {

struct TextSource {
  std::unique_ptr<Lookahead> text;
  bool converted = false;          ///< Whether the text differs from the stored bytes.
  std::uint64_t leading_nuls = 0;  ///< How many NULs were skipped at its start.
};

/// Whether these bytes would be unpacked, converted or refused as an archive, other than tar.
bool has_signature(std::string_view stored);

/// Unpacks gzip, zstd, xz and bzip2, and converts UTF-16 and UTF-32. Throws `Failure` for an
/// archive of another kind.
TextSource open_text(std::unique_ptr<Source> stored, const TextOptions& options);

}  // namespace untwist
