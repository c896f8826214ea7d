// The words that a user asks `scan` to find.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

/// Returns `text` with each character converted by `convert`. Invalid bytes stay as they are.
std::string in_case(std::string_view text, char32_t (*convert)(char32_t));

/// The evidence, in bits, that a wanted word of `size` bytes has not occurred by chance.
inline double bits_of_match(std::size_t size) { return std::log2(26) * static_cast<double>(size); }

class WordList {
 public:
  /// Throws `Failure` if a word is empty or is not UTF-8.
  explicit WordList(std::span<const std::string> words);

  std::span<const std::string> words() const { return words_; }  ///< They are in lower case.
  bool empty() const { return words_.empty(); }

  /// Returns the size of the longest word that occurs in `text` in any case, or 0.
  std::size_t longest_in(std::string_view text) const;
  /// Whether an ASCII word occurs in `bytes` under XOR with some byte.
  bool occurs_under_xor(std::string_view bytes) const;

 private:
  std::vector<std::string> words_;  ///< The longest comes first.
};

}  // namespace untwist
