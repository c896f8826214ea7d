// The `polybius` cipher writes each letter as its row and column in a 5x5 square.

#include <algorithm>
#include <array>
#include <utility>

#include "core/ciphers/keys/square.hpp"
#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/each_message.hpp"
#include "core/crack/solvers/substitution/solver.hpp"
#include "core/recipe/registry.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist::polybius {
namespace {

bool is_coordinate(char c) { return c >= '1' && c < '1' + kSide; }

class Encoding final : public EachMessage {
 public:
  explicit Encoding(const Arrangement& square) : cells_(places_in(square)) {}

 private:
  bool map(std::string_view text, Buffer& out) const override {
    char* const start = out.room(3 * text.size());
    char* to = start;
    for (const char c : text) {
      if (!is_letter(c)) continue;
      const int cell = cells_[square_letter(to_lower(c) - 'a')];
      *to++ = static_cast<char>('1' + cell / kSide);
      *to++ = static_cast<char>('1' + cell % kSide);
      *to++ = ' ';
    }
    if (to > start) out.resize(to - 1 - out.data());
    return true;
  }

  Arrangement cells_;
};

class Decoding final : public EachMessage {
 public:
  explicit Decoding(const Arrangement& square) {
    std::ranges::transform(spelled(square, square_letters()), letters_.begin(), to_upper);
  }

  std::string why_bad(const Message& message) const override {
    const std::string_view text = message.text;
    const auto is_known = [](char c) { return is_coordinate(c) || is_white_space(c); };
    const std::size_t at = std::ranges::find_if_not(text, is_known) - text.begin();
    if (at == text.size()) return "the message has an odd number of digits; a letter takes two";
    return invalid_character(text, at, "polybius has only 1 to 5 and white space");
  }

 private:
  bool map(std::string_view text, Buffer& out) const override {
    char* to = out.room(text.size() / 2);
    int row = -1;
    for (const char c : text) {
      if (!is_coordinate(c)) {
        if (!is_white_space(c)) return false;
      } else if (row < 0) {
        row = c - '1';
      } else {
        *to++ = letters_[std::exchange(row, -1) * kSide + c - '1'];
      }
    }
    out.resize(to - out.data());
    return row < 0;
  }

  std::array<char, kCells> letters_{};
};

Key parse_key(const KeyOptions& options, Direction direction) {
  const Arrangement square = parse_square(options.key_text());
  if (direction == Direction::decode) return {options, std::make_shared<Decoding>(square)};
  return {options, std::make_shared<Encoding>(square)};
}

void compose(const Draft& draft) {
  std::erase(draft.text, ' ');
  merge_j(draft.text);
  std::ranges::transform(draft.text, draft.text.begin(), to_upper);
}

/// Decoding with the unkeyed square reduces the problem to a simple substitution cipher.
void search(const SearchContext& context, const Task& task, Ranking& ranking) {
  const Decoding plain_square(parse_square(""));
  for (const Framing& framing : open_framings(context, task.puzzle)) {
    TextMapper messages(task.puzzle.text, *context.kernels, framing.unit);
    const std::string_view letters = messages.map(plain_square);
    if (!messages.was_good()) continue;
    for (FoundKey& key :
         find_alphabets(context, task, letters, square_letters(), Keyed::plain_side))
      offer_key(context, framing, std::move(key), task.puzzle, ranking);
    return;
  }
}

}  // namespace

constinit const Cipher cipher{
    .name = "polybius",
    .summary = "writes each letter's row and column in a square; J is I",
    .key_form = "a keyword, if any",
    .example_key = "zebras",
    .key_is_optional = true,
    .parameters = {&parameter::key, &parameter::unit},
    .parse_key = parse_key,
    .random_key = random_latin_word,
    .draws_words = true,
    .search = simple_search<search, Search::Cost::sifting>,
    .in_auto = InAuto::for_inputs,
    .layer_kind = LayerKind::code,
    .compose = compose,
};

}  // namespace untwist::polybius
