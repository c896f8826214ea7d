#include "core/text/wide_symbols.hpp"

#include <algorithm>
#include <string>

#include "core/text/unicode.hpp"

namespace untwist {

WideSymbols::WideSymbols(std::span<const Cases> symbols, Accents accents) {
  near_.fill(-1);
  for (const auto [small, capital] : symbols) {
    for (const char32_t code : {small, capital}) {
      if (slot_of(code) < 0)
        (code < near_.size() ? near_[code] : far_[code]) = static_cast<Slot>(spellings_.size());
      Spelling& spelling = spellings_.emplace_back();
      spelling.size = unicode::utf8(code).copy(spelling.bytes.data(), spelling.bytes.size());
      shortest_ = std::min<std::size_t>(shortest_, spelling.size);
      longest_ = std::max<std::size_t>(longest_, spelling.size);
      if (lead_bytes_.find(spelling.bytes[0]) == std::string::npos)
        lead_bytes_ += spelling.bytes[0];
    }
    if (accents == Accents::apart) continue;
    for (const char32_t part :
         unicode::decomposed(small).substr(1) + unicode::decomposed(capital).substr(1)) {
      const std::string accent = unicode::utf8(part);
      if (!unicode::is_mark(part) || std::ranges::count(accents_, accent) > 0) continue;
      accents_.push_back(accent);
      starts_accent_[static_cast<std::uint8_t>(accent[0])] = true;
    }
  }
  if (shortest_ != 2 || longest_ != 2 || lead_bytes_.size() > 2) lead_bytes_.clear();
}

bool WideSymbols::has_accent_in(std::string_view text) const {
  return std::ranges::any_of(accents_, [&](const std::string& accent) {
    return text.find(accent) != std::string_view::npos;
  });
}

WideSymbols::Slot WideSymbols::slot_of(char32_t code) const {
  if (code < near_.size()) return near_[code];
  const auto entry = far_.find(code);
  return entry == far_.end() ? -1 : entry->second;
}

// Matches the longest sequence of accents that composes into a symbol of the alphabet.
Character WideSymbols::any_at(std::string_view text) const {
  constexpr int kMaxAccents = 3;  // No composed character has more.
  std::size_t size = utf8_length(text);
  if (size == 0) return found(-1, 1);
  Character character = found(slot_of(code_point(text.substr(0, size))), size);
  for (int count = 0; count < kMaxAccents && !accents_.empty(); ++count) {
    const std::string_view next = text.substr(size, utf8_length(text.substr(size)));
    if (std::ranges::count(accents_, next) == 0) break;
    size += next.size();
    const auto code = unicode::composed(text.substr(0, size));
    if (code && slot_of(*code) >= 0) character = found(slot_of(*code), size);
  }
  return character;
}

}  // namespace untwist
