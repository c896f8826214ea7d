// The byte substitution, as a look-up in as few rows of the table as the key needs.

namespace untwist::HWY_NAMESPACE {

template <typename Map>
HWY_INLINE void map_vectors(std::string_view text, char* out, Map map) {
  constexpr std::size_t kStride = 2 * kLanes;
  std::size_t step = text.size() > 4 * kStride ? kStride - misalignment(out) : kStride;
  for (std::size_t at = 0; at < text.size(); at += std::exchange(step, kStride)) {
    store(map(load(text.data() + at)), out + at);
    store(map(load(text.data() + at + kLanes)), out + at + kLanes);
  }
}

HWY_INLINE void substitute_one(const Substitution& key, std::string_view text, char* out) {
  const auto row_of = [&](char c) { return &key.flips.bytes[c - ByteTable::kFirst]; };
  if (key.reach == Substitution::Reach::folded_letters) {
    const Table<2, '`'> flips(row_of('`'));
    map_vectors(text, out, [&](Bytes bytes) HWY_ATTR { return bytes ^ flips[bytes | all(0x20)]; });
  } else if (key.reach == Substitution::Reach::letters_and_space) {
    const Table<4, '@'> flips(row_of('@'));
    const Bytes for_space = all(key(' '));
    map_vectors(text, out, [&](Bytes bytes) HWY_ATTR {
      return hn::IfThenElse(bytes == all(' '), for_space, bytes ^ flips[bytes]);
    });
  } else {
    const CharacterTable flips(row_of(' '));
    map_vectors(text, out, [&](Bytes bytes) HWY_ATTR { return bytes ^ flips[bytes]; });
  }
}

void substitute(const Substitution* keys, std::span<const Message> messages, char* out) {
  constexpr std::size_t kAhead = 6;  // A table of many keys is larger than the nearest cache.
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const Substitution& coming = keys[messages[std::min(i + kAhead, messages.size() - 1)].key];
    __builtin_prefetch(&coming);
    __builtin_prefetch(&coming.flips.bytes.back());
    const std::string_view text = messages[i].text;
    substitute_one(keys[messages[i].key], text, out);
    out += text.size();
    *out++ = '\n';
  }
}

}  // namespace untwist::HWY_NAMESPACE
