// The `polybius` cipher writes each letter as its row and column in a square.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "core/ciphers/keys/square.hpp"
#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/each_message.hpp"
#include "core/crack/solvers/substitution/solver.hpp"
#include "core/recipe/registry.hpp"
#include "core/recipe/text_mapper.hpp"
#include "core/text/unicode.hpp"

namespace untwist::polybius {
namespace {

class Encoding final : public MessageParser {
 public:
  explicit Encoding(const Square& square) {
    for (char c = ' '; is_printable(c); ++c) {
      const auto [row, column] = std::div(square.cell_of(c), square.side());
      if (column >= 0)
        pairs_[c] = {static_cast<char>('1' + row), static_cast<char>('1' + column), ' '};
    }
  }

 private:
  std::string_view parse(std::string_view& text, Buffer& out) const override {
    char* const start = out.room(3 * text.size());
    char* to = start;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const Pair& pair = pairs_[static_cast<std::uint8_t>(text[at])];
      if (pair[0] != '\0') {
        to = std::ranges::copy(pair, to).out;
      } else if (text[at] != ' ') {
        const std::string_view character = first_character(text.substr(at));
        if (!unicode::is_punctuation_or_space(character)) {
          text.remove_prefix(at);
          return is_digit(text[0]) ? "digits need a key that lists all 36 letters and digits"
                                   : "it is not in the key square";
        }
        at += character.size() - 1;
      }
    }
    if (to > start) out.resize(to - 1 - out.data());
    return {};
  }

  using Pair = std::array<char, 3>;
  std::array<Pair, 256>
      pairs_{};  ///< Two digits and a space for each symbol, and zeros for others.
};

class Decoding final : public EachMessage {
 public:
  explicit Decoding(Square square) : square_(std::move(square)) {}

  std::string why_bad(const Message& message) const override {
    const std::string_view text = message.text;
    const auto is_known = [this](char c) { return is_coordinate(c) || is_separator(c); };
    const std::size_t at = std::ranges::find_if_not(text, is_known) - text.begin();
    if (at == text.size()) return "the message has an odd number of digits; a letter takes two";
    return invalid_character(
        text, at,
        fmt::format(
            "with this key square, polybius has only the digits 1 to {}, commas and white space",
            square_.side()));
  }

 private:
  bool is_coordinate(char c) const { return c >= '1' && c < '1' + square_.side(); }
  static bool is_separator(char c) { return is_white_space(c) || c == ','; }

  bool map(std::string_view text, Buffer& out) const override {
    char* to = out.room(text.size() / 2);
    int row = -1;
    for (const char c : text) {
      if (!is_coordinate(c)) {
        if (!is_separator(c)) return false;
      } else if (row < 0) {
        row = c - '1';
      } else {
        *to++ = square_.symbol(std::exchange(row, -1) * square_.side() + c - '1');
      }
    }
    out.resize(to - out.data());
    return row < 0;
  }

  Square square_;
};

Key parse_key(const KeyOptions& options, Direction direction) {
  const Square square(options.key_text());
  if (direction == Direction::decode) return {options, std::make_shared<Decoding>(square)};
  return {options, std::make_shared<Encoding>(square)};
}

void make_plaintext(const PlaintextDraft& draft) {
  std::erase(draft.text, ' ');
  fit_to_square(draft.text, Square(draft.options.key_text()));
  plaintext_in_capitals(draft);
}

/// Decoding with the unkeyed square reduces the problem to a simple substitution cipher.
void search(const Task& task) {
  const SearchContext& context = task.context;
  const Decoding plain_square(Square(""));
  for (const Framing& framing : possible_framings(context, task.node)) {
    TextMapper messages(task.node.wide_sample(), *context.kernels, framing.unit);
    const std::string_view letters = messages.map(plain_square);
    if (!messages.was_good()) continue;
    for (FoundKey& key : find_alphabets(task, letters, square_letters(), KeyedSide::plain_side))
      offer_key(task, framing, std::move(key));
    return;
  }
}

}  // namespace

constinit const Cipher cipher{
    .name = "polybius",
    .kind = CipherKind::letter_code,
    .summary = "writes each letter's row and column in a square; J is I",
    .key_form = "an optional keyword or whole square",
    .example_key = "zebras",
    .key_is_optional = true,
    .parameters = {&parameter::key, &parameter::unit},
    .parse_key = parse_key,
    .random_key = random_latin_word,
    .key_is_word = true,
    .search = simple_search<search, 50.0>,
    .layer_kind = LayerKind::code,
    .appearance = {"a Polybius square"},
    .make_plaintext = make_plaintext,
};

}  // namespace untwist::polybius
