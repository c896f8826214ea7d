#include "core/scan/word_context.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include "core/language/built_in.hpp"
#include "core/language/score.hpp"
#include "core/scan/word_list.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// Returns `part` of `text` with up to `most` bytes on each side, as far as its line is UTF-8 and
/// its ASCII characters meet `condition`.
std::string_view widened(std::string_view text, std::string_view part, std::size_t most,
                         bool (*condition)(char)) {
  const auto fits = [&](std::string_view character) {
    return utf8_length(character) == character.size() &&
           (character.size() > 1 || condition(character[0]));
  };
  const char* begin = part.begin();
  while (begin > text.begin() && begin + most > part.begin()) {
    const char* start = begin - 1;
    while (start > text.begin() && start > begin - 4 && is_continuation(*start)) --start;
    if (!fits({start, begin})) break;
    begin = start;
  }
  const char* end = part.end();
  while (end < text.end() && end < part.end() + most && fits(first_character({end, text.end()})))
    end += first_character({end, text.end()}).size();
  return {begin, end};
}

double bits_of(std::string_view text) { return score_text(english(), text).bits; }

/// Grows a find by one word or one other character at a time.
class ContextSearch {
 public:
  ContextSearch(std::string_view text, std::string_view hit, const Step& step) : step_(step) {
    constexpr std::size_t kLongest = 1024;
    const std::size_t before = std::min<std::size_t>(hit.begin() - text.begin(), kLongest);
    const std::string_view left(hit.begin() - before, before);
    const std::string_view right = std::string_view(hit.end(), text.end()).substr(0, kLongest);
    line_ = {left.begin() + (left.find_last_of("\r\n") + 1),
             right.begin() + std::min(right.find_first_of("\r\n"), right.size())};
    // A transposition changes no character, so the line itself shows where its words are.
    layout_ = step.cipher->kind == CipherKind::transposition ? std::string(line_)
                                                             : result_of(step, line_);
  }

  /// Moves `edge` in `direction`, which is 1 or -1, to where the gain is highest. Returns that
  /// gain.
  double extend(const char*& edge, int direction) const {
    if (layout_.size() != line_.size()) return 0;
    const std::ptrdiff_t last = direction > 0 ? std::ssize(line_) : 0;
    double gain = 0;
    double best = 0;
    bool is_joined = true;  // Whether no blank lies between `edge` and the next piece.
    for (std::ptrdiff_t at = edge - line_.begin();
         at != last && gain > best - tuning::kContextBits;) {
      const std::ptrdiff_t from = at;
      at += direction;
      while (at != last && is_within_word(at)) at += direction;
      const std::string_view piece = line_.substr(std::min(from, at), std::abs(at - from));
      const std::string plain = result_of(step_, piece);
      if (!is_text(plain) || std::ranges::any_of(plain, is_line_end)) break;
      if (is_blank(piece) || is_blank(plain)) {
        is_joined = false;
        continue;
      }
      // A value such as a password is no word, but it follows its name directly.
      const Score score = score_text(english(), plain);
      const double prior = is_joined && direction > 0 ? 1 : score.known_words > 0 ? 0 : -1;
      gain += bits_of(piece) - score.bits + prior * tuning::kJoinBits;
      if (gain <= best) continue;
      best = gain;
      edge = line_.begin() + at;
      is_joined = true;
    }
    return best;
  }

 private:
  /// Whether the characters on both sides of `at` belong together, with or without the cipher.
  bool is_within_word(std::ptrdiff_t at) const {
    const auto is_word = [](char c) { return is_alphanumeric(c) || !is_ascii({&c, 1}); };
    return (is_word(line_[at - 1]) && is_word(line_[at])) ||
           (is_word(layout_[at - 1]) && is_word(layout_[at]));
  }

  const Step& step_;
  std::string_view line_;
  std::string layout_;  ///< The characters of the plaintext, at their places in the line.
};

Finding finding_of(std::string_view run, Recipe recipe, std::string_view text, double gain) {
  Finding found{run, std::move(recipe), {}, gain};
  found.text.append(text);
  return found;
}

}  // namespace

Finding with_plain_context(std::string_view text, std::string_view hit) {
  const std::string_view run =
      widened(text, hit, 64, [](char c) { return is_printable(c) && c != ' '; });
  return finding_of(run, {}, run, 0);
}

std::optional<Finding> with_deciphered_context(std::string_view text, std::string_view hit,
                                               const Step& step, double key_bits) {
  const std::string_view token = widened(text, hit, 16, is_alphanumeric);
  const std::string word = result_of(step, hit);
  double saving =
      std::min(bits_of(hit) - bits_of(word), bits_of(token) - bits_of(result_of(step, token)));
  // Chance often gives a mixture of cases, and people seldom do.
  if (std::ranges::any_of(word, is_lower) && std::ranges::any_of(word.substr(1), is_upper))
    saving -= tuning::kAllCapitalsBits;
  double gain = bits_of_match(hit.size()) - key_bits + std::max(saving, -tuning::kWorstHitBits);
  if (gain < tuning::kHiddenWordBits) return std::nullopt;
  const ContextSearch search(text, hit, step);
  const char* begin = hit.begin();
  const char* end = hit.end();
  gain += search.extend(begin, -1) + search.extend(end, 1);
  return finding_of({begin, end}, {{step}}, result_of(step, {begin, end}), gain);
}

}  // namespace untwist
