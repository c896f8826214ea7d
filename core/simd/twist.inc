// `twist` for short messages: the whole message is a table, and its permutation is the index.

namespace untwist::HWY_NAMESPACE {

bool untwist(std::uint64_t key, std::string_view message, char* out) {
  const std::size_t length = message.size();
  if (length == 0 || length > twist::kShort) return twist::decode(key, message, out);
  const std::uint8_t* origins = twist::origins(length, key % length);
  if (origins == nullptr) return false;

  const Bytes last = all(static_cast<int>(length - 1));
  const Table<twist::kShort / kBlock, 0> characters(message.data());
  for (std::size_t at = 0; at < length; at += kLanes) {
    // Lanes past the end are made to see some character of the message, so they need no mask.
    const Bytes origin = hn::Min(load(origins + at), last);
    const Bytes text = characters[origin];
    const Bytes letter = letter_number(text);
    const Mask is_letter = is_letter_number(letter);
    const Mask is_dot = text == all('.');
    if (!hn::AllTrue(kTag, hn::Or(hn::Or(is_letter, is_dot), text == all('_')))) return false;

    const Bytes code =
        hn::IfThenElse(is_letter, letter + all(1), hn::IfThenElseZero(is_dot, all(27)));
    const Bytes plain = reduce(reduce(code + origin, all(2 * 28)), all(28));
    // '_' comes two before 'a', so code 0 needs one less; a true mask is -1.
    const Bytes symbol = plain + all('a' - 1) + hn::VecFromMask(kTag, plain == all(0));
    store(hn::IfThenElse(plain == all(27), all('.'), symbol), out + at);
  }
  return true;
}

}  // namespace untwist::HWY_NAMESPACE
