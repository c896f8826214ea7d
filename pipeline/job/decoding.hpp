// The decoders for an input, and the way in which the input has to be read for them.
#pragma once

#include <string_view>

#include "pipeline/job/archive_walk.hpp"
#include "stages/decode/decoder.hpp"

namespace untwist {

struct Decoding {
  Decoding(DecoderFactory factory, const TextOptions& options);

  ArchiveUse archive_use(const Input& input) const;
  /// Returns `path` without its compression suffix, if such an input would be decompressed.
  std::string_view decompressed_name(std::string_view path) const;

  DecoderFactory decoders;
  TextOptions given;  ///< The options that the user gave.
  TextOptions text;   ///< Those, and the ones that the decoders imply.
};

}  // namespace untwist
