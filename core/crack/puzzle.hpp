// One text to crack, with the settings and cached statistics that all searches need.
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

/// The number of bytes at the start of a text that are scored.
inline constexpr std::size_t kCrackSample = 4096;

/// The number of bytes that the expensive searches see. A transposition needs its whole message.
inline constexpr std::size_t kWideSample = 256 << 10;

/// Searches need two values per symbol of an alphabet, and all values must fit in a byte. This
/// limit is enough for all printable ASCII.
inline constexpr std::size_t kMaxSearchedSymbols = 96;

/// Returns the part of `text` that the fast searches see, which extends to the end of the line in
/// which the sample ends.
inline std::string_view searched_part(std::string_view text) {
  return text.substr(0, text.find('\n', kCrackSample - 1));
}

struct Puzzle {
  std::string_view text;  ///< Lines separated by LF. The last may be very long.
  const LanguageModel* model;
  const Crib* crib = nullptr;
  std::size_t wanted = 1;  ///< How many candidates to find.
  /// Selects fast mode. The text is one of many, some of which may be plaintext, so the first
  /// confident result from a cheap search is accepted.
  bool hasty = false;
  Depth depth = Depth::quadgrams;
  double named_bits = 0;  ///< The cost of specifying the language and any layers that were removed.
  /// If the last removed layer reordered the text, this is the unit that it treated as one message.
  std::optional<Unit> reordered_by{};

  std::string_view sample = text.substr(0, kCrackSample);
  // Fast mode computes these caches lazily, because it uses one thread and often does not need
  // them.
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

  /// Returns a mask that says which bytes of the sample count in the statistics of a cipher over
  /// `alphabet`. The value is 0 for a byte in a repeat or an identifier.
  std::vector<std::uint8_t> telling(const Alphabet& alphabet) const;
};

}  // namespace untwist
