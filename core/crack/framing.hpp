// The `--unit` and `--move` that a search has to try.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

struct Framing {
  KeyOptions options;  ///< Those that are known, and whatever of the two has to be typed.
  Unit unit;
  double bits;  ///< What it takes to name them.
};

/// All that the context's cipher takes and its options leave open, the plainest first. Those that
/// the text has too few lines to tell apart are left out, but one may name a default.
std::vector<Framing> open_framings(const SearchContext& context, const Puzzle& puzzle);

/// The plainest under which each message has whole groups of `size` letters.
std::optional<Framing> framing_in_groups(const SearchContext& context, const Puzzle& puzzle,
                                         std::size_t size);

/// The first letters of `text`, numbered from 0 for a, in whole groups of `size`.
std::vector<std::uint8_t> letters_in_groups(std::string_view text, std::size_t size,
                                            std::size_t max_groups);

struct FoundKey {
  std::string text;  ///< As `--key` takes it.
  double bits;
  // These two are as a `Proposal`'s.
  double hidden_rivals = 0;
  std::string unsettled{};
};

/// Offers `key` under `framing`, and returns its bits.
double offer_key(const SearchContext& context, const Framing& framing, FoundKey key,
                 const Puzzle& puzzle, Ranking& ranking);

}  // namespace untwist
