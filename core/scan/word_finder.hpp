// Finds the places where a word occurs in plain text, or under a simple cipher.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <bitset>
#include "core/scan/finding.hpp"
#include "core/scan/word_list.hpp"

namespace untwist {

/// Each word is enciphered under every key, and all the results are searched for at once. Every
/// one of them contains a group of four bytes at one of the sampled positions, and a table of those
/// groups rules out nearly all positions. Any number of threads may use one finder at once.
class WordFinder {
 public:
  explicit WordFinder(const WordList& words);

  /// Returns the first find in `text`, which must be followed by `kPadding` bytes.
  std::optional<Finding> first_in(std::string_view text) const;

 private:
  static constexpr int kGroupHashBits = 17;

  /// One word under one key.
  struct Pattern {
    std::optional<Step> step;  ///< It is empty for plain text.
    double key_bits;
    std::string lower;  ///< What the word becomes in lower case.
    std::string upper;  ///< The same for upper case. It has the same size.

    bool matches(std::string_view bytes) const;
  };
  /// Where a group occurs in a pattern.
  struct Place {
    std::size_t pattern;
    std::size_t offset;
  };

  void add_patterns(const std::optional<Step>& step, const std::optional<Step>& inverse,
                    double key_bits);
  void add_groups(std::size_t pattern);
  static std::size_t hash_of(std::uint32_t group) {
    return group * 0x9E3779B1U >> (32 - kGroupHashBits);
  }
  std::uint32_t group_at(const char* bytes) const;
  std::optional<Finding> best_at(std::string_view text, std::size_t at) const;

  const WordList* words_;
  std::vector<Pattern> patterns_;
  std::size_t group_size_;
  std::size_t stride_;
  std::uint32_t group_mask_;
  std::bitset<1 << kGroupHashBits> is_possible_;  ///< By the hash of a group.
  std::unordered_map<std::uint32_t, std::vector<Place>> places_;
};

}  // namespace untwist
