// What `scan` reports.
#pragma once

#include <string>
#include <string_view>

#include "core/recipe/recipe.hpp"
#include "core/text/buffer.hpp"

namespace untwist {

struct Finding {
  std::string_view run;       ///< The encoded bytes, as a part of the scanned text.
  Recipe recipe{};            ///< It decodes `run`, and has no steps if that is plain text.
  Buffer text{};              ///< It is valid UTF-8.
  double gain = 0;            ///< By how many bits this explains the run better than chance does.
  bool is_too_large = false;  ///< If so, the last step passed the limit, and there is no text.
};

/// Returns a step with the default options. `key` is empty if the cipher has none.
Step step_of(const Cipher& cipher, const std::string& key = "",
             Direction direction = Direction::decode);

/// Replaces `out` with the result of `step`, and returns whether the message is good. `message`
/// must be followed by `kPadding` bytes.
bool apply_step(const Step& step, std::string_view message, Buffer& out);

/// Returns the result of `step` for a short message without padding. It is empty for a bad one.
std::string result_of(const Step& step, std::string_view message);

}  // namespace untwist
