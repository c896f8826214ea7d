// Decodes a byte code whose unit the user has left open: line by line, or as one wrapped message.
#pragma once

#include <memory>

#include "stages/decode/record_decoder.hpp"
#include "stages/decode/stream_decoder.hpp"

namespace untwist {

/// Whether `recipe` decodes lines, and has a byte code for which no unit was given.
bool may_be_wrapped(const Recipe& recipe);

/// Returns a decoder that chooses between `by_line` and a stream of the same recipe, by the rules
/// of `WrapDetector`. Unless it `may_join` the lines, it only reports that they look wrapped.
std::unique_ptr<Decoder> detecting_wrapping(std::unique_ptr<RecordDecoder> by_line,
                                            StreamDecoder::Settings settings, bool may_join);

}  // namespace untwist
