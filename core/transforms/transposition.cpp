#include "core/transforms/transposition.hpp"

#include <algorithm>
#include <cstring>

#include "core/text.hpp"

namespace untwist {

Movers::Movers(const KeyOptions& options, Move usual) : alphabet_(options.symbols()) {
  if (options.choice(&KeyOptions::move, usual) == Move::all) alphabet_.reset();
}

bool Movers::are_narrow(std::string_view text) const {
  if (alphabet_) return alphabet_->is_ascii();
  std::uint8_t seen = 0;
  for (const char c : text) seen |= static_cast<std::uint8_t>(c);
  return seen < 0x80;
}

// Two things stay even under `all`, or the way back would be lost: stray bytes, which could meet
// and form a character, and a byte-order mark, which would be dropped from the start of a line.
inline std::size_t Movers::size_at(std::string_view text, std::size_t offset) const {
  if (alphabet_) {
    const Character character = alphabet_->at(text, offset);
    return character.is_symbol() ? character.size : 0;
  }
  if (static_cast<std::uint8_t>(text[offset]) < 0x80) return text[offset] == '\n' ? 0 : 1;
  const std::string_view rest = text.substr(offset);
  return rest.starts_with(kByteOrderMark) ? 0 : utf8_length(rest);
}

template <typename Piece>
std::vector<Piece> Movers::take(std::string_view text) const {
  std::vector<Piece> pieces;
  pieces.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = size_at(text, at);
    if (size > 0) std::memcpy(&pieces.emplace_back(), &text[at], std::min(size, sizeof(Piece)));
    at += std::max<std::size_t>(size, 1);
  }
  return pieces;
}

template <typename Piece>
void Movers::put(std::string_view text, const std::vector<Piece>& pieces, Buffer& out) const {
  char* to = out.extend(text.size());
  auto piece = pieces.begin();
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = size_at(text, at);
    if (size == 0) {
      *to++ = text[at++];
      continue;
    }
    std::memcpy(to, &*piece++, sizeof(Piece));
    to += sizeof(Piece) == 1 ? 1 : utf8_length({to, sizeof(Piece)});
    at += size;
  }
}

template std::vector<char> Movers::take(std::string_view) const;
template std::vector<Movers::Wide> Movers::take(std::string_view) const;
template void Movers::put(std::string_view, const std::vector<char>&, Buffer&) const;
template void Movers::put(std::string_view, const std::vector<Wide>&, Buffer&) const;

}  // namespace untwist
