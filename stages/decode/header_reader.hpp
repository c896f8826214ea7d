// Copies the lines at an input's top, and sets up the picker for those below.
#pragma once

#include <functional>
#include <memory>

#include "core/error.hpp"
#include "core/option_ref.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

/// Makes the decoder for what is below. `field_selector` is null if messages are whole lines.
using MakeBody = std::function<std::unique_ptr<Decoder>(
    std::shared_ptr<const FieldSelector> field_selector, const Executor&)>;

/// The error for options under which a run of lines cannot be decoded apart from the rest.
inline Failure fragment_error(std::string_view reason) {
  return Failure("a {} cannot be read: {}", option_ref("fragment"), reason);
}

/// Throws `Failure` for options that cannot be used.
DecoderFactory with_header_reader(const SelectionContext& context, MakeBody body);

}  // namespace untwist
