// `twist` for short messages: the whole message is a table, and its permutation is the index.

namespace untwist::HWY_NAMESPACE {

class TwistSymbols {
 public:
  HWY_INLINE TwistSymbols()
      : marks_(load_block("..............._")),
        mark_codes_(hn::IfThenElseZero(marks_ == all('.'), all(27))),
        symbols_("_abcdefghijklmnopqrstuvwxyz.....") {}

  /// Turns the cipher's `text`, which stood at `origin`, into plaintext. Clears the lanes of
  /// `valid` that have a foreign character.
  HWY_INLINE Bytes decode(Bytes text, Bytes origin, Mask& valid) const {
    // '.' and '_' are told by their low halves, 14 and 15, which index these two rows.
    const Bytes column = HWY_ARCH_X86 ? text : text & all(kBlock - 1);
    const Bytes letter = letter_number(text);
    const Mask is_letter = is_letter_number(letter);
    valid = hn::And(valid, hn::Or(is_letter, shuffle(marks_, column) == text));
    const Bytes code =
        hn::IfThenElse(is_letter, letter - all(0x80 - 1), shuffle(mark_codes_, column));
    return symbols_[reduce(reduce(code + origin, all(2 * 28)), all(28))];
  }

 private:
  Bytes marks_;
  Bytes mark_codes_;
  Table<2, 0> symbols_;
};

/// For a message of at most `Size` characters.
template <std::size_t Size>
HWY_INLINE bool untwist_short(const TwistSymbols& symbols, std::string_view message,
                              const std::uint8_t* origins, char* out) {
  const Table<Size / kBlock, 0> characters(message.data());
  const Bytes last = all(static_cast<int>(message.size() - 1));
  Mask valid = last == last;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < Size; at += kLanes) {
    // Lanes past the end are made to see some character of the message, so they need no mask.
    const Bytes origin = hn::Min(load(origins + at), last);
    store(symbols.decode(characters[origin], origin, valid), out + at);
  }
  return hn::AllTrue(kTag, valid);
}

char* untwist(std::span<Message> messages, char* out) {
  const twist::Origins& table = twist::Origins::get();
  const TwistSymbols symbols;
  std::array<const std::uint8_t*, 64> rows;
  for (std::size_t done = 0; done < messages.size(); done += rows.size()) {
    const auto batch = messages.subspan(done, std::min(rows.size(), messages.size() - done));
    // In a loop of their own, the divisions and the cache misses overlap.
    for (std::size_t i = 0; i < batch.size(); ++i) {
      rows[i] = table.find(batch[i].text.size(), batch[i].key);
      __builtin_prefetch(rows[i]);
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const std::string_view text = batch[i].text;
      bool good = false;
      if (HWY_UNLIKELY(rows[i] == nullptr)) {
        good = twist::decode(batch[i].key, text, out);
      } else if (text.size() <= 32) {
        good = untwist_short<32>(symbols, text, rows[i], out);
      } else if (text.size() <= 64) {
        good = untwist_short<64>(symbols, text, rows[i], out);
      } else {
        good = untwist_short<twist::kShort>(symbols, text, rows[i], out);
      }
      out = twist::close_result(batch[i], good, out);
    }
  }
  return out;
}

}  // namespace untwist::HWY_NAMESPACE
