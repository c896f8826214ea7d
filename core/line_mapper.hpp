// Applies a key of any shape to one message at a time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "core/kernels/kernels.hpp"

namespace untwist {

/// Decodes or encodes the lines of one text in order, carrying a running key from each to the next.
/// It copies each line for the kernels' padding, so it suits samples and single strings.
class LineMapper {
 public:
  explicit LineMapper(Key key, const Kernels& kernels = *available_kernels().front())
      : key_(std::move(key)), kernels_(&kernels) {}

  /// `line` has no line end, nor has the result. Throws `Failure` for a bad `twist` message.
  std::string operator()(std::string_view line);

  /// The same for lines that are parted by LF.
  std::string lines(std::string_view text);

 private:
  Key key_;
  const Kernels* kernels_;
  std::size_t position_ = 0;
};

}  // namespace untwist
