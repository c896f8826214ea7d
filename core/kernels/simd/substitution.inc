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

/// Calls `use` with the function that maps a vector under `key`.
template <typename Use>
HWY_INLINE void with_map(const Substitution& key, Use use) {
  const auto row_of = [&](char c) { return &key.xor_masks.bytes[c - ByteTable::kFirst]; };
  if (key.reach == Substitution::Reach::folded_letters) {
    const Table<2, '`'> xor_masks(row_of('`'));
    use([&](Bytes bytes) HWY_ATTR { return bytes ^ xor_masks[bytes | all(0x20)]; });
  } else if (key.reach == Substitution::Reach::letters_and_space) {
    const Table<4, '@'> xor_masks(row_of('@'));
    const Bytes for_space = all(key(' '));
    use([&](Bytes bytes) HWY_ATTR {
      return hn::IfThenElse(bytes == all(' '), for_space, bytes ^ xor_masks[bytes]);
    });
  } else {
    const CharacterTable xor_masks(row_of(' '));
    use([&](Bytes bytes) HWY_ATTR { return bytes ^ xor_masks[bytes]; });
  }
}

HWY_FLATTEN void substitute(std::span<const Substitution> keys, std::span<const Message> messages,
                            char* out) {
  const auto put = [&](std::string_view text, auto map) HWY_ATTR {
    map_vectors(text, out, map);
    out += text.size();
    *out++ = kSeparator;
  };
  if (keys.size() == 1) {
    return with_map(keys[0], [&](auto map) HWY_ATTR {
      for (const Message& message : messages) put(message.text, map);
    });
  }
  constexpr std::size_t kAhead = 6;  // The prefetch distance. Many keys overflow the L1 cache.
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const Substitution& coming = keys[messages[std::min(i + kAhead, messages.size() - 1)].key];
    __builtin_prefetch(&coming);
    __builtin_prefetch(&coming.xor_masks.bytes.back());
    with_map(keys[messages[i].key], [&](auto map) HWY_ATTR { put(messages[i].text, map); });
  }
}

// The table index comes from a character's second byte. A lead byte therefore takes its index from
// the next byte, and a second byte from itself. The first and last bytes of the text each lack a
// neighbour, so scalar code handles them.
HWY_FLATTEN void substitute_page(const Page& page, std::string_view text, char* out) {
  if (text.empty()) return;
  const std::size_t last = text.size() - 1;
  const auto last_result = static_cast<char>(out[last] ^ page.xor_mask_at(text, last));
  out[0] = static_cast<char>(out[0] ^ page.xor_mask_at(text, 0));
  const Table<4, 0> firsts(page.first_xor_masks.data());
  const Table<4, 0> seconds(page.second_xor_masks.data());
  const Bytes lead = all(page.lead);
  const auto xor_masks = [&](const Table<4, 0>& table, Bytes first, Bytes second) HWY_ATTR {
    const Mask is_on_page = hn::And(first == lead, greater(all(0xC0), second));
    return hn::IfThenElseZero(is_on_page, table[second & all(0x3F)]);
  };
  for (std::size_t at = 1; at < last; at += kLanes) {
    const char* from = text.data() + at;
    const Bytes bytes = load(from);
    store(load(out + at) ^ xor_masks(firsts, bytes, load(from + 1)) ^
              xor_masks(seconds, load(from - 1), bytes),
          out + at);
  }
  out[last] = last_result;
}

}  // namespace untwist::HWY_NAMESPACE
