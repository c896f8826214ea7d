// Copies the lines at an input's top, and sets up the picker for those below.
#pragma once

#include <functional>
#include <memory>

#include "stages/decode/decoder.hpp"
#include "stages/select/picker.hpp"

namespace untwist {

/// Makes the decoder for what is below. `picker` is null if messages are whole lines.
using MakeBody =
    std::function<std::unique_ptr<Decoder>(std::shared_ptr<const Picker> picker, const Helpers&)>;

/// Throws `Failure` for options that cannot be used.
DecoderFactory under_heading(const PickContext& context, MakeBody body);

}  // namespace untwist
