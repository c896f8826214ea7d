// A decoder that chooses how to decode its input by a sample of the first messages.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "stages/text/decoder.hpp"
#include "stages/text/parts/picker.hpp"

namespace untwist {

/// `sample` is messages parted by LF.
using ChooseBySample = std::function<std::unique_ptr<Decoder>(std::string_view sample)>;

/// Holds lines back until it has a sample, and then gives all to the decoder that `choose` makes.
/// The sample is the whole messages that fit in `size` bytes. If those are no more than half of it,
/// it has all of the next one too. An input without lines needs no choice.
///
/// With a `picker` the messages are the parts. Records before the first are not held, and the
/// sample is cut short if the parts lie far apart.
std::unique_ptr<Decoder> sampling(std::size_t size, ChooseBySample choose,
                                  std::shared_ptr<const Picker> picker = nullptr);

/// Appends `message` as one line, with its LF.
void append_to_sample(std::string& sample, std::string_view message);

}  // namespace untwist
