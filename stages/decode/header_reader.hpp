// Copies the lines at an input's top, and sets up the picker for those below.
#pragma once

#include <functional>
#include <memory>

#include "stages/decode/decoder.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

/// Makes the decoder for what is below. `field_selector` is null if messages are whole lines.
using MakeBody = std::function<std::unique_ptr<Decoder>(
    std::shared_ptr<const FieldSelector> field_selector, const Executor&)>;

/// Throws `Failure` for options that cannot be used.
DecoderFactory with_header_reader(const SelectionContext& context, MakeBody body);

}  // namespace untwist
