// One text to crack, with what all searches need to know of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/crack/crib.hpp"
#include "core/language/score.hpp"
#include "core/text/unit.hpp"

namespace untwist {

/// Only this much of a text is judged.
inline constexpr std::size_t kCrackSample = 4096;

/// The slow searches see this much. A transposition needs all of its message.
inline constexpr std::size_t kWideSample = 256 << 10;

/// Searches number an alphabet's symbols in a byte, and twice over. This has room for all of ASCII.
inline constexpr std::size_t kMaxSearchedSymbols = 96;

/// What the quick searches see of `text`: up to the end of the line in which the sample ends.
inline std::string_view searched_part(std::string_view text) {
  return text.substr(0, text.find('\n', kCrackSample - 1));
}

struct Puzzle {
  std::string_view text;  ///< Lines separated by LF. The last may be very long.
  const LanguageModel* model;
  const Crib* crib = nullptr;
  std::size_t wanted = 1;  ///< How many candidates to find.
  /// There are many like it, and some may be plain. So a cheap answer that convinces is enough.
  bool hasty = false;
  Depth depth = Depth::quadgrams;
  double named_bits = 0;  ///< What it took to name its language, and any layers peeled off it.
  /// If the last of those put it in another order, what it took for one message.
  std::optional<Unit> reordered_by{};

  std::string_view sample = text.substr(0, kCrackSample);
  // A hasty search is on one thread, and often does without these.
  mutable std::optional<Repeats> own_repeats{};
  mutable std::optional<Score> own_reading =
      hasty ? std::optional<Score>() : score_text(*model, sample, repeats(), {}, depth);

  const Repeats& repeats() const {
    return own_repeats ? *own_repeats : own_repeats.emplace(sample);
  }
  const Score& as_it_stands() const {
    return own_reading ? *own_reading
                       : own_reading.emplace(score_text(*model, sample, repeats(), {}, depth));
  }

  /// For each byte of the sample, whether it should count in the statistics of a cipher over
  /// `alphabet`: 0 if it is repeated, or in an identifier.
  std::vector<std::uint8_t> telling(const Alphabet& alphabet) const;
};

}  // namespace untwist
