// A decoder that chooses how to decode its input by a sample of the first messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "stages/decode/decoder.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

enum class SampleStage : std::uint8_t {
  first,    ///< The sample is whole. If that is declined, it is widened.
  final,    ///< It will grow no more.
  early,    ///< A live input has paused. The choice is for good, and may be declined.
  interim,  ///< The same, but the lines are too few. It serves only those that have come so far.
};

/// `sample` is messages with an LF after each. Null declines.
using ChooseBySample =
    std::function<std::unique_ptr<Decoder>(std::string_view sample, SampleStage)>;

struct SampleSize {
  std::size_t bytes;
  std::size_t messages = 1;  ///< That are not empty.
  std::size_t widened = 0;   ///< The bytes of a second sample, if there may be one.
};

/// Holds lines back until it has a sample, and then gives all to the decoder that `choose` makes.
/// The sample has its count of messages however long they are, or two of them if they are huge.
/// Beyond those it is the whole messages that fit in its bytes, and if they are no more than half
/// of it, all of the next one too. A widened sample also ends where a live input pauses. An input
/// without lines needs no choice.
///
/// With a `field_selector` the messages are the parts. Records before the first are not held, and
/// the sample is cut short if the parts lie far apart.
std::unique_ptr<Decoder> sampling(SampleSize size, ChooseBySample choose,
                                  std::shared_ptr<const FieldSelector> field_selector = nullptr);

/// Appends `message` as one line, with its LF.
void append_to_sample(std::string& sample, std::string_view message);

}  // namespace untwist
