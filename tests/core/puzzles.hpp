// Texts for the tests of `crack`. None of them is in the model's training data.
#pragma once

#include <string>
#include <string_view>

#include "core/recipe/registry.hpp"
#include "core/recipe/text_mapper.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// This text contains every letter, and is wrapped at 72 columns.
inline const std::string kStory =
    "When the lorry broke down outside the market, the driver asked if anyone\n"
    "could lend him a jack, and half the street came out to give advice. The\n"
    "baker thought that it was the axle, and the woman from the library was\n"
    "quite sure that he had run out of fuel. By the time that a mechanic had\n"
    "been found, a dozen boxes of oranges had been carried into the shade,\n"
    "and the children were selling them to people who had only stopped to\n"
    "watch. Nobody remembers who paid for the repair, but the driver married\n"
    "the baker's daughter in the following spring, and now he keeps the shop.";

inline std::string encrypted(std::string_view cipher, const KeyOptions& options,
                             std::string_view plain) {
  const Key key = find_cipher(cipher).key(options, Direction::encode);
  return std::string(TextMapper(plain, best_kernels(), key.unit).map(*key.transform));
}

/// Returns only the letters of `text`, in upper case and on one line.
inline std::string bare(std::string_view text) {
  std::string letters;
  for (const char c : text) {
    if (is_letter(c)) letters += to_upper(c);
  }
  return letters;
}

/// Returns the letters of `text` in upper-case groups of five, with ten groups per line.
inline std::string in_fives(std::string_view text) {
  std::string groups;
  for (const char c : bare(text)) {
    if (groups.size() % 6 == 5) groups += groups.size() % 60 < 59 ? ' ' : '\n';
    groups += c;
  }
  return groups;
}

}  // namespace untwist
