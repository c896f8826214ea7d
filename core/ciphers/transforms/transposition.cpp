#include "core/ciphers/transforms/transposition.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/text/text.hpp"

namespace untwist {
namespace {

/// Numbers distinct characters in the order in which they first occur.
class CharacterNumbers {
 public:
  using Wide = MovableCharacters::Wide;

  std::uint32_t number_of(const Wide& character) {
    const auto lead = static_cast<std::uint8_t>(character[0]);
    const std::size_t size = std::max(std::countl_one(lead), 1);
    std::uint32_t& ordinal = ordinals_[code_point({character.data(), size})];
    if (ordinal == 0) {
      characters_.push_back(character);
      ordinal = characters_.size();
    }
    return ordinal - 1;
  }
  const Wide& character(std::uint32_t number) const { return characters_[number]; }
  std::size_t size() const { return characters_.size(); }

 private:
  /// For each code point, its number plus one, or 0 if it has not occurred.
  std::vector<std::uint32_t> ordinals_ = std::vector<std::uint32_t>(0x110000);
  std::vector<Wide> characters_;
};

}  // namespace

MovableCharacters::MovableCharacters(const KeyOptions& options, Move usual)
    : alphabet_(options.symbols()) {
  if (options.choice(parameter::move, usual) == Move::all) alphabet_.reset();
  for (int c = 0; c < 0x80; ++c)
    moves_[c] = (alphabet_ ? alphabet_->has(static_cast<char>(c)) : c != '\n') ? 1 : 0;
}

MovableCharacters MovableCharacters::without_cr() const {
  MovableCharacters others = *this;
  others.moves_['\r'] = 0;
  return others;
}

bool MovableCharacters::are_narrow(std::string_view text) const {
  return alphabet_ ? alphabet_->is_ascii() : is_ascii(text);
}

// Invalid UTF-8 bytes and byte-order marks stay in place even with `Move::all`, because moving them
// would be irreversible. Invalid bytes could become adjacent and form a character, and a byte-order
// mark would be dropped if it moved to the start of a line.
inline std::size_t MovableCharacters::size_at(std::string_view text, std::size_t offset) const {
  if (alphabet_) {
    const Character character = alphabet_->at(text, offset);
    return character.is_symbol() ? character.size : 0;
  }
  if (static_cast<std::uint8_t>(text[offset]) < 0x80) return moves_[text[offset]];
  const std::string_view rest = text.substr(offset);
  return rest.starts_with(kByteOrderMark) ? 0 : utf8_length(rest);
}

// Unmovable characters occur unpredictably, so the single-byte `take` and `put` are branchless.

void MovableCharacters::take(std::string_view text, std::vector<char>& pieces) const {
  pieces.resize(text.size());
  char* to = pieces.data();
  for (const char c : text) {
    *to = c;
    to += moves_[static_cast<std::uint8_t>(c)];
  }
  pieces.resize(to - pieces.data());
}

char* MovableCharacters::put(std::string_view text, const char* pieces, char* to) const {
  for (const char c : text) {
    const int moves = moves_[static_cast<std::uint8_t>(c)];
    *to++ = static_cast<char>(c ^ ((c ^ *pieces) & -moves));
    pieces += moves;
  }
  return to;
}

template <typename Visit>
void MovableCharacters::for_each_piece(std::string_view text, Visit visit) const {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = size_at(text, at);
    if (size > 0 && alphabet_ && !alphabet_->is_ascii()) {
      const Character symbol = alphabet_->at(text, at);
      visit(alphabet_->wide().spelling(symbol.index, symbol.capital).bytes);
    } else if (size > 0) {
      Wide piece{};
      text.copy(piece.data(), size, at);
      visit(piece);
    }
    at += std::max<std::size_t>(size, 1);
  }
}

template <typename NextPiece>
char* MovableCharacters::put_each(std::string_view text, NextPiece next_piece, char* to) const {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = size_at(text, at);
    if (size == 0) {
      *to++ = text[at++];
      continue;
    }
    std::memcpy(to, next_piece().data(), sizeof(Wide));
    to += static_cast<std::uint8_t>(*to) < 0x80 ? 1 : utf8_length({to, sizeof(Wide)});
    at += size;
  }
  return to;
}

void MovableCharacters::take(std::string_view text, std::vector<Wide>& pieces) const {
  pieces.clear();
  pieces.reserve(text.size());
  for_each_piece(text, [&](const Wide& piece) { pieces.push_back(piece); });
}

char* MovableCharacters::put(std::string_view text, const Wide* pieces, char* to) const {
  return put_each(text, [&]() -> const Wide& { return *pieces++; }, to);
}

// Each byte of the numbers is reordered separately, with the output as its scratch space.
char* MovableCharacters::move_numbered(std::string_view text, const ReorderBytes& reorder_bytes,
                                       char* to) const {
  CharacterNumbers numbers;
  std::vector<std::vector<char>> moved;  // The lowest byte of each number comes first.
  for (std::size_t shift = 0; shift == 0 || numbers.size() > std::size_t{1} << shift; shift += 8) {
    std::size_t count = 0;
    for_each_piece(text, [&](const Wide& piece) {
      to[count++] = static_cast<char>(numbers.number_of(piece) >> shift);
    });
    reorder_bytes({to, count}, moved.emplace_back(count).data());
  }
  const auto next_piece = [&, i = std::size_t{0}]() mutable -> const Wide& {
    std::uint32_t number = 0;
    for (std::size_t byte = 0; byte < moved.size(); ++byte)
      number |= std::uint32_t{static_cast<std::uint8_t>(moved[byte][i])} << 8 * byte;
    ++i;
    return numbers.character(number);
  };
  return put_each(text, next_piece, to);
}

}  // namespace untwist
