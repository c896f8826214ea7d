#include "core/scan/word_finder.hpp"

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/recipe/registry.hpp"
#include "core/scan/word_context.hpp"
#include "core/text/unicode.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// Converts `code` to upper case, unless that changes its size.
char32_t uppercase_of_same_size(char32_t code) {
  const char32_t upper = unicode::uppercase(code);
  return unicode::utf8(upper).size() == unicode::utf8(code).size() ? upper : code;
}

}  // namespace

bool WordFinder::Pattern::matches(std::string_view bytes) const {
  if (bytes.size() < lower.size()) return false;
  for (std::size_t i = 0; i < lower.size(); ++i) {
    if (bytes[i] != lower[i] && bytes[i] != upper[i]) return false;
  }
  return true;
}

WordFinder::WordFinder(const WordList& words)
    : words_(&words),
      group_size_(std::min<std::size_t>(words.words().back().size(), 4)),
      stride_(std::min<std::size_t>(words.words().back().size() + 1 - group_size_, 8)),
      // Most ciphers keep the bit that tells the cases apart, so ignoring it saves entries.
      group_mask_(0xDFDFDFDF >> (32 - 8 * group_size_)) {
  add_patterns(std::nullopt, std::nullopt, 0);
  for (const Cipher* cipher : all_ciphers()) {
    if (cipher->scan.keys_for_words == nullptr) continue;
    const std::vector<std::string> keys = cipher->scan.keys_for_words();
    for (const std::string& key : keys)
      add_patterns(step_of(*cipher, key), step_of(*cipher, key, Direction::encode),
                   std::max(std::log2(keys.size()), tuning::kCipherBits + 1));
  }
}

void WordFinder::add_patterns(const std::optional<Step>& step, const std::optional<Step>& inverse,
                              double key_bits) {
  const auto enciphered = [&](std::string_view word) {
    return inverse ? result_of(*inverse, word) : std::string(word);
  };
  for (const std::string& word : words_->words()) {
    Pattern pattern{step, key_bits, enciphered(word),
                    enciphered(in_case(word, uppercase_of_same_size))};
    if (pattern.lower.size() != word.size() || pattern.upper.size() != word.size()) continue;
    patterns_.push_back(std::move(pattern));
    add_groups(patterns_.size() - 1);
  }
}

void WordFinder::add_groups(std::size_t pattern) {
  const auto& [step, key_bits, lower, upper] = patterns_[pattern];
  for (std::size_t offset = 0; offset < stride_; ++offset) {
    for (unsigned cases = 0; cases < 1U << group_size_; ++cases) {
      std::array<char, 4> bytes{};
      for (std::size_t i = 0; i < group_size_; ++i)
        bytes[i] = ((cases >> i & 1) != 0 ? upper : lower)[offset + i];
      const std::uint32_t group = group_at(bytes.data());
      is_possible_[hash_of(group)] = true;
      std::vector<Place>& places = places_[group];
      if (places.empty() || places.back().pattern != pattern || places.back().offset != offset)
        places.push_back({pattern, offset});
    }
  }
}

std::uint32_t WordFinder::group_at(const char* bytes) const {
  return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes)) &
         group_mask_;
}

std::optional<Finding> WordFinder::first_in(std::string_view text) const {
  for (std::size_t at = 0; at + group_size_ <= text.size(); at += stride_) {
    if (!is_possible_[hash_of(group_at(&text[at]))]) [[likely]]
      continue;
    if (std::optional<Finding> found = best_at(text, at)) return found;
  }
  return std::nullopt;
}

// The hit that starts first wins, so the result does not depend on which positions are sampled. At
// one place, plain text wins over any key.
std::optional<Finding> WordFinder::best_at(std::string_view text, std::size_t at) const {
  const auto places = places_.find(group_at(&text[at]));
  if (places == places_.end()) return std::nullopt;
  std::optional<Finding> best;
  std::tuple<std::size_t, bool, double> best_rank;
  for (const auto& [index, offset] : places->second) {
    const Pattern& pattern = patterns_[index];
    if (offset > at || !pattern.matches(text.substr(at - offset))) continue;
    const std::string_view hit = text.substr(at - offset, pattern.lower.size());
    // Bytes of both cases can make up another character, and a find cannot span two lines.
    if (std::ranges::any_of(hit, is_line_end) ||
        words_->longest_in(pattern.step ? result_of(*pattern.step, hit) : hit) == 0)
      continue;
    std::optional<Finding> found =
        pattern.step ? with_deciphered_context(text, hit, *pattern.step, pattern.key_bits)
                     : with_plain_context(text, hit);
    if (!found) continue;
    const std::tuple rank(offset, !pattern.step, found->gain);
    if (best && rank <= best_rank) continue;
    best = std::move(found);
    best_rank = rank;
  }
  return best;
}

}  // namespace untwist
