// Decodes a byte encoding, such as base64, for which the user gave no unit. The input is decoded
// either line by line or as one wrapped message.
#pragma once

#include <memory>

#include "stages/decode/record_decoder.hpp"
#include "stages/decode/stream_decoder.hpp"

namespace untwist {

/// Whether `recipe` decodes lines and contains a byte encoding for which no unit was given.
bool may_be_wrapped(const Recipe& recipe);

/// Returns a decoder that uses `WrapDetector` to choose between `by_line` and a `StreamDecoder` for
/// the same recipe. If `may_join` is false, it always uses `by_line`, and only reports that the
/// lines look wrapped.
std::unique_ptr<Decoder> detecting_wrapping(std::unique_ptr<RecordDecoder> by_line,
                                            StreamDecoder::Settings settings, bool may_join);

}  // namespace untwist
