// Counts how often each character occurs in a text of any size, in bounded memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/text/alphabet.hpp"

namespace untwist {

/// The index of coincidence: the probability that two of the counted items, drawn at random, are
/// equal. It is 0 for fewer than two items.
double coincidence(std::span<const std::uint64_t> counts);

struct SymbolCount {
  std::string symbol;  ///< A UTF-8 character, or one invalid byte.
  std::uint64_t count;
};

class Histogram {
 public:
  /// At most this many distinct non-ASCII symbols outside the alphabet get individual counts.
  static constexpr std::size_t kMaxWideSymbols = 4096;

  /// `alphabet` must outlive the histogram.
  explicit Histogram(const Alphabet& alphabet)
      : alphabet_(&alphabet), by_letter_(alphabet.size()) {}

  /// `text` must not end within a character.
  void add(std::string_view text);

  /// The count of each letter, by its index in the alphabet.
  std::span<const std::uint64_t> by_letter() const { return by_letter_; }
  std::uint64_t letters() const;
  /// The number of characters that are not letters, blanks or line endings.
  std::uint64_t others() const { return others_; }
  /// The characters that `others` counts, most frequent first.
  std::vector<SymbolCount> other_symbols() const;
  /// The total count of these ASCII characters, matched case-sensitively.
  std::uint64_t count_of(std::string_view characters) const;
  /// The number of non-ASCII characters among those that `others` counts.
  std::uint64_t wide_others() const { return wide_others_; }

 private:
  void add_wide(std::string_view symbol);

  const Alphabet* alphabet_;
  std::vector<std::uint64_t> by_letter_;
  std::array<std::uint64_t, 128> ascii_{};
  std::unordered_map<std::uint32_t, SymbolCount> wide_;  ///< Keyed by the symbol's bytes.
  std::uint64_t others_ = 0;
  std::uint64_t wide_others_ = 0;
};

}  // namespace untwist
