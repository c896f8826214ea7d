// A decoder that uses a sample of the first messages to choose how to decode its input.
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
  first,    ///< The initial sample is complete. If it is declined, a larger one is collected.
  whole,    ///< The sample is the whole input.
  final,    ///< The input goes on, but the sample will not grow any further.
  early,    ///< A live input has paused. The sample may be declined, but a choice is permanent.
  interim,  ///< Like `early`, but with too few lines. A choice applies only to the lines so far.
};

/// Returns the decoder for `sample`, or null to decline it. `sample` holds the messages, separated
/// by LF.
using ChooseBySample =
    std::function<std::unique_ptr<Decoder>(std::string_view sample, SampleStage)>;

struct SampleSize {
  std::size_t bytes;
  std::size_t messages = 1;  ///< The minimum number of non-empty messages.
  std::size_t widened = 0;   ///< The size in bytes of a second, larger sample, or 0 for none.
};

/// Buffers lines until it has a sample, and then passes all lines to the decoder that `choose`
/// returns. The sample contains `size.messages` messages regardless of their length, or only two if
/// they are huge. Beyond that, it contains the whole messages that fit in `size.bytes`. If those
/// fill no more than half of that size, it also contains all of the next message. A widened sample
/// also ends when a live input pauses. `choose` is not called for an input without lines.
///
/// With a `field_selector`, the messages are the selected fields. Records before the first field
/// are not buffered, and the sample ends early if the fields are far apart.
std::unique_ptr<Decoder> sampling(SampleSize size, ChooseBySample choose,
                                  std::shared_ptr<const FieldSelector> field_selector = nullptr);

/// Appends `message` as one line, with its LF.
void append_to_sample(std::string& sample, std::string_view message);

}  // namespace untwist
