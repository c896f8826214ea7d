#include "core/ciphers/transforms/transposition.hpp"

#include <algorithm>
#include <cstring>

#include "core/text/text.hpp"

namespace untwist {

MovableCharacters::MovableCharacters(const KeyOptions& options, Move usual)
    : alphabet_(options.symbols()) {
  if (options.choice(parameter::move, usual) == Move::all) alphabet_.reset();
  for (int c = 0; c < 0x80; ++c)
    moves_[c] = (alphabet_ ? alphabet_->has(static_cast<char>(c)) : c != '\n') ? 1 : 0;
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
  if (static_cast<std::uint8_t>(text[offset]) < 0x80) return text[offset] == '\n' ? 0 : 1;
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

void MovableCharacters::take(std::string_view text, std::vector<Wide>& pieces) const {
  pieces.clear();
  pieces.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = size_at(text, at);
    if (size > 0 && alphabet_ && !alphabet_->is_ascii()) {
      const Character symbol = alphabet_->at(text, at);
      pieces.push_back(alphabet_->wide().spelling(symbol.index, symbol.capital).bytes);
    } else if (size > 0) {
      text.copy(pieces.emplace_back().data(), size, at);
    }
    at += std::max<std::size_t>(size, 1);
  }
}

char* MovableCharacters::put(std::string_view text, const Wide* pieces, char* to) const {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = size_at(text, at);
    if (size == 0) {
      *to++ = text[at++];
      continue;
    }
    std::memcpy(to, pieces++, sizeof(Wide));
    to += utf8_length({to, sizeof(Wide)});
    at += size;
  }
  return to;
}

}  // namespace untwist
