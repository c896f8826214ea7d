// Copies an input's header lines, and sets up the field selector for the lines that follow.
#pragma once

#include <functional>
#include <memory>

#include "core/error.hpp"
#include "core/option_ref.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

/// Creates the decoder for the lines after the header. `field_selector` is null if the messages are
/// whole lines.
using BodyDecoderFactory = std::function<std::unique_ptr<Decoder>(
    std::shared_ptr<const FieldSelector> field_selector, const Executor&)>;

/// Returns the error for options that make it impossible to decode a range of lines independently
/// of the rest of the input.
inline Failure fragment_error(std::string_view reason) {
  return Failure("{} cannot be used: {}", option_ref("fragment"), reason);
}

/// Throws `Failure` if the options are invalid.
DecoderFactory with_header_reader(const FieldContext& context, BodyDecoderFactory body);

}  // namespace untwist
