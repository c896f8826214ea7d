// A decoder that chooses how to decode its input by a sample of the first messages.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

#include "stages/text/decoder.hpp"

namespace untwist {

/// `sample` is messages parted by LF.
using ChooseBySample = std::function<std::unique_ptr<Decoder>(std::string_view sample)>;

/// Holds lines back until it has a sample, and then gives all to the decoder that `choose` makes.
/// The sample is the whole messages that fit in `size` bytes. If those are no more than half of it,
/// it has all of the next one too. An input without lines needs no choice.
std::unique_ptr<Decoder> sampling(std::size_t size, ChooseBySample choose);

}  // namespace untwist
