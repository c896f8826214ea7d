// The kernel for periodic keys. It converts symbols to numbers, applies each symbol's key step, and
// converts the numbers back to text.

namespace untwist::HWY_NAMESPACE {

// Both kinds of alphabet number their symbols from -128. That offset still works after `~x`, and it
// reduces the test for a symbol to one signed comparison.

/// The letters a to z, which can be converted to numbers by arithmetic alone.
struct LatinSymbols {
  HWY_INLINE static Bytes size() { return all(26); }
  HWY_INLINE static Bytes number(Bytes text) { return letter_number(text); }
  HWY_INLINE static Mask contains(Bytes number) { return is_letter_number(number); }
  HWY_INLINE static Bytes replace(Bytes text, Bytes from, Bytes to) {
    return text + hn::IfThenElseZero(contains(from), to - from);
  }
};

/// Any other alphabet, which is converted by table lookup.
class TableSymbols {
 public:
  HWY_INLINE explicit TableSymbols(const Alphabet& alphabet)
      : ordinals_(alphabet.ordinals().bytes.data()),
        symbols_(alphabet.symbols().bytes.data()),
        size_(all(alphabet.size())),
        from_table_(all(alphabet.folds_case() ? ~0x20 : ~0)) {}

  HWY_INLINE Bytes size() const { return size_; }
  HWY_INLINE Bytes number(Bytes text) const { return ordinals_[text] + all(0x80 - 1); }
  HWY_INLINE static Mask contains(Bytes number) { return greater(all(0x7F), number); }
  HWY_INLINE Bytes replace(Bytes text, Bytes from, Bytes to) const {
    return hn::IfThenElse(contains(from), symbols_[to ^ all(0x80)] & (text | from_table_), text);
  }

 private:
  CharacterTable ordinals_;
  Table<ByteTable::kSize / kBlock, 0> symbols_;
  Bytes size_;
  /// A mask of the bits to take from the table. The case bit may come from the text instead.
  Bytes from_table_;
};

template <typename Symbols>
HWY_INLINE Bytes apply_steps(const Symbols& symbols, Bytes text, Bytes steps, Bytes mirrors) {
  const Bytes x = symbols.number(text);
  const Bytes mapped = (x ^ mirrors) + steps;
  // A result below -128 has wrapped around, so the minimum adds the size to only those lanes.
  return symbols.replace(text, x, least(mapped, mapped + symbols.size()));
}

template <Advance On, typename Symbols>
HWY_INLINE Mask moves(const Symbols& symbols, Bytes text) {
  if (On == Advance::letters) return symbols.contains(symbols.number(text));
  return greater(text, all(0xBF));  // As signed bytes, the UTF-8 continuations are the lowest.
}

/// For each block, loads the sixteen steps that start at the key position of the block's first
/// byte.
template <typename D>
HWY_INLINE hn::Vec<D> step_windows(D tag, const std::int8_t* steps, std::uint64_t moving) {
  if constexpr (hn::MaxLanes(D()) == kBlock) {
    return hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(steps));
  } else {
    constexpr std::size_t kHalf = hn::MaxLanes(D()) / 2;
    const hn::Half<D> half;
    const int used = std::popcount(moving & ((std::uint64_t{1} << kHalf) - 1));
    return hn::Combine(tag, step_windows(half, steps + used, moving >> kHalf),
                       step_windows(half, steps, moving));
  }
}

/// For each lane, counts the earlier lanes of its block that are set, using a parallel prefix sum.
HWY_INLINE Bytes set_before(Mask mask) {
  const Bytes ones = hn::VecFromMask(kTag, mask);
  Bytes sum = ones;
  sum += hn::ShiftLeftBytes<1>(kTag, sum);
  sum += hn::ShiftLeftBytes<2>(kTag, sum);
  sum += hn::ShiftLeftBytes<4>(kTag, sum);
  return ones - (sum + hn::ShiftLeftBytes<8>(kTag, sum));  // A set lane is -1.
}

/// The members of a key that the loops need. They are passed by value, so that the compiler need
/// not assume that stores to the output alias them.
struct Cycle {
  const std::int8_t* steps;
  const std::int8_t* mirrors;
  std::size_t period;

  HWY_INLINE std::size_t wrap(std::size_t position) const {
    return std::min(position - period, position);
  }
};

/// Handles text in which every byte advances the key, so that the steps can be loaded contiguously
/// like the text.
template <typename Symbols>
HWY_INLINE void apply_evenly(const Symbols& symbols, Cycle key, std::string_view text,
                             std::size_t position, char* out) {
  for (std::size_t at = 0; at < text.size(); at += kPadding) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kPadding; i += kLanes) {
      store(apply_steps(symbols, load(text.data() + at + i), load(key.steps + position + i),
                        load(key.mirrors + position + i)),
            out + at + i);
    }
    position = key.wrap(position + kPadding);
  }
}

/// Like `apply_evenly`, for messages that all start at the same key position. The first steps stay
/// in registers and cover most short lines, which then avoid a loop with an unpredictable exit.
template <typename Symbols>
class EvenStart {
 public:
  HWY_INLINE EvenStart(const Symbols& symbols, Cycle key, std::size_t position)
      : symbols_(symbols), key_(key), position_(position) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kVectors; ++i) {
      steps_[i] = load(key.steps + position + i * kLanes);
      mirrors_[i] = load(key.mirrors + position + i * kLanes);
    }
  }

  HWY_INLINE void apply_periodic(std::string_view text, char* out) const {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kVectors; ++i) {
      store(apply_steps(symbols_, load(text.data() + i * kLanes), steps_[i], mirrors_[i]),
            out + i * kLanes);
    }
    if (HWY_LIKELY(text.size() <= kVectors * kLanes)) return;
    const std::size_t done = kVectors * kLanes - misalignment(out);
    apply_evenly(symbols_, key_, {text.data() + done, text.size() - done},
                 key_.wrap(position_ + done), out + done);
  }

 private:
  static constexpr std::size_t kVectors = (96 + kLanes - 1) / kLanes;

  Symbols symbols_;
  Cycle key_;
  std::size_t position_;
  Bytes steps_[kVectors];    // NOLINT(*-avoid-c-arrays)
  Bytes mirrors_[kVectors];  // NOLINT(*-avoid-c-arrays)
};

/// Handles text in which only some bytes advance the key. Each lane selects its step by counting
/// the earlier bytes that advance the key.
template <Advance On, typename Symbols>
HWY_INLINE std::size_t apply_unevenly(const Symbols& symbols, Cycle key, std::string_view text,
                                      std::size_t position, char* out) {
  // Returns a mask of the lanes that advance the key.
  const auto apply_vector = [&](std::size_t at) HWY_ATTR {
    const Bytes bytes = load(text.data() + at);
    const Mask moving = moves<On>(symbols, bytes);
    const std::uint64_t moved = bits(moving);
    const Bytes windows = step_windows(kTag, key.steps + position, moved);
    const Bytes steps = hn::TableLookupBytes(windows, set_before(moving));
    store(apply_steps(symbols, bytes, steps, hn::VecFromMask(kTag, greater(steps, all(0)))),
          out + at);
    return moved;
  };
  std::size_t at = 0;
  for (; at + kPadding <= text.size(); at += kPadding) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kPadding; i += kLanes)
      position += std::popcount(apply_vector(at + i));
    position = key.wrap(position);
  }
  for (; at < text.size(); at += kLanes) {
    // The last vector's lanes beyond the text are shifted out.
    position += std::popcount(apply_vector(at) << (64 - std::min(kLanes, text.size() - at)));
  }
  return position;
}

template <typename Symbols>
HWY_INLINE std::size_t apply_each(const Symbols& symbols, const Periodic& key,
                                  std::span<const Message> messages, std::size_t position,
                                  bool ascii, char* out) {
  const Cycle cycle{key.steps.data(), key.mirrors.data(), key.period};
  // `apply_one` returns the key position at the end of its text.
  const auto each = [&](auto apply_one) HWY_ATTR {
    const bool is_stateful = key.restart == Restart::file;
    for (const Message& message : messages) {
      const std::string_view text = message.text;
      const std::size_t end = apply_one(text);
      out += text.size();
      *out++ = kSeparator;
      if (HWY_UNLIKELY(is_stateful)) position = (end + key.moves_between_messages()) % cycle.period;
    }
    return position;
  };
  if (key.advance == Advance::letters) {
    return each([&](std::string_view text) HWY_ATTR {
      return apply_unevenly<Advance::letters>(symbols, cycle, text, position, out);
    });
  }
  if (!ascii) {
    return each([&](std::string_view text) HWY_ATTR {
      return apply_unevenly<Advance::all>(symbols, cycle, text, position, out);
    });
  }
  if (key.restart == Restart::file) {
    return each([&](std::string_view text) HWY_ATTR {
      apply_evenly(symbols, cycle, text, position, out);
      return position + text.size();
    });
  }
  const EvenStart start(symbols, cycle, position);
  return each([&](std::string_view text) HWY_ATTR {
    start.apply_periodic(text, out);
    return position + text.size();
  });
}

HWY_FLATTEN std::size_t apply_periodic(const Periodic& key, std::span<const Message> messages,
                                       std::size_t position, bool ascii, char* out) {
  if (key.alphabet.is_latin())
    return apply_each(LatinSymbols{}, key, messages, position, ascii, out);
  return apply_each(TableSymbols(key.alphabet), key, messages, position, ascii, out);
}

void repeat_steps(std::size_t length, std::int8_t* steps, std::int8_t* mirrors) {
  static constexpr auto kRemainders = [] {
    std::array<std::array<std::uint8_t, Periodic::kRepeated>, Periodic::kShortWord> rows{};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t i = 0; i < Periodic::kRepeated; ++i) rows[row][i] = i % (row + 1);
    }
    return rows;
  }();
  const Bytes word = load_block(steps);
#pragma GCC unroll 10
  for (std::size_t at = 0; at < Periodic::kRepeated; at += kLanes) {
    const Bytes repeated = hn::TableLookupBytes(word, load(&kRemainders[length - 1][at]));
    store(repeated, steps + at);
    store(hn::VecFromMask(kTag, greater(repeated, all(0))), mirrors + at);
  }
}

// The last vector overlaps the one before it.
void xor_with(const char* key, std::string_view bytes, char* out) {
  if (bytes.size() < kLanes) return plain_kernels.xor_with(key, bytes, out);
  const auto combine = [&](std::size_t at)
                           HWY_ATTR { store(load(bytes.data() + at) ^ load(key + at), out + at); };
  combine(0);
#pragma GCC unroll 4
  for (std::size_t at = kLanes - misalignment(out); at + kLanes < bytes.size(); at += kLanes)
    combine(at);
  combine(bytes.size() - kLanes);
}

std::size_t count_moves(const Periodic& key, std::string_view text) {
  const std::size_t whole = text.size() - text.size() % kLanes;
  const auto count = [&](auto test) HWY_ATTR {
    return count_lanes(text.substr(0, whole), test) +
           plain_kernels.count_moves(key, text.substr(whole));
  };
  const LatinSymbols latin;
  if (key.advance == Advance::all)
    return count([&](Bytes bytes) HWY_ATTR { return moves<Advance::all>(latin, bytes); });
  if (key.alphabet.is_latin())
    return count([&](Bytes bytes) HWY_ATTR { return moves<Advance::letters>(latin, bytes); });
  const TableSymbols table(key.alphabet);
  return count([&](Bytes bytes) HWY_ATTR { return moves<Advance::letters>(table, bytes); });
}

}  // namespace untwist::HWY_NAMESPACE
