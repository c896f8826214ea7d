// How often each character occurs in a text of any size, in bounded memory.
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

/// The index of coincidence: the chance that two of the things counted are the same. It is 0 for
/// fewer than two.
double coincidence(std::span<const std::uint64_t> counts);

struct SymbolCount {
  std::string symbol;  ///< A character in UTF-8, or a stray byte.
  std::uint64_t count;
};

class Histogram {
 public:
  /// Of the other symbols beyond ASCII, only so many different ones are counted singly.
  static constexpr std::size_t kMostWideSymbols = 4096;

  /// `alphabet` must outlive the census.
  explicit Histogram(const Alphabet& alphabet)
      : alphabet_(&alphabet), by_letter_(alphabet.size()) {}

  /// `text` must not end within a character.
  void add(std::string_view text);

  /// By their indices in the alphabet.
  std::span<const std::uint64_t> by_letter() const { return by_letter_; }
  std::uint64_t letters() const;
  /// How many characters are neither letters, blanks nor line ends.
  std::uint64_t others() const { return others_; }
  /// Those, the most frequent first.
  std::vector<SymbolCount> other_symbols() const;
  /// How often any of these ASCII characters occurs, in just this case.
  std::uint64_t count_of(std::string_view characters) const;
  /// How many of the others are beyond ASCII.
  std::uint64_t wide_others() const { return wide_others_; }

 private:
  void add_wide(std::string_view symbol);

  const Alphabet* alphabet_;
  std::vector<std::uint64_t> by_letter_;
  std::array<std::uint64_t, 128> ascii_{};
  std::unordered_map<std::uint32_t, SymbolCount> wide_;  ///< By their bytes.
  std::uint64_t others_ = 0;
  std::uint64_t wide_others_ = 0;
};

}  // namespace untwist
