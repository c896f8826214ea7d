// The `twist` kernel. A short message is permuted by a table lookup in which the message is the
// table and the permutation gives the indices. A longer message is shifted in one pass and permuted
// in another.

namespace untwist::HWY_NAMESPACE {

/// Converts characters to codes and back, and detects invalid characters. These codes are one less
/// than those of the problem statement, modulo 28, so the letters come first, '.' is 26 and '_' is
/// 27.
class TwistCodes {
 public:
  static constexpr int kModulus = twist::kSymbols.size();

  HWY_INLINE TwistCodes() : highest_(all(0)) {}

  HWY_INLINE Bytes of(Bytes text) {
    const Bytes letter = hn::Min((text | all(0x20)) - all('a'), all(26));
    const Bytes underscore = hn::VecFromMask(kTag, text == all('_'));  // A set lane is -1.
    const Bytes dot = hn::VecFromMask(kTag, text == all('.'));
    highest_ = hn::Max(highest_, letter + underscore + dot);
    return letter - underscore;
  }

  HWY_INLINE bool were_valid() const { return hn::AllTrue(kTag, greater(all(26), highest_)); }

  /// Converts `sum`, a code plus a shift, to a character. `sum` must be below twice the modulus.
  HWY_INLINE static Bytes symbols(Bytes sum) {
    static constexpr std::array<char, kBlock> kOffsets{'a', '.' - 26, '_' - 27};
    const Bytes code = reduce(sum, all(kModulus));
    return code + hn::TableLookupBytes(load_block(&kOffsets), hn::SaturatedSub(code, all(25)));
  }

 private:
  Bytes highest_;  ///< Reaches 26 only if a character is invalid.
};

/// The shift to add at each ciphertext position, for as many positions as any vector load needs.
template <Direction To>
constexpr auto kTwistShifts = [] {
  std::array<std::uint8_t, kPadding> shifts{};
  for (int i = 0; std::uint8_t& shift : shifts)
    shift = mod(To == Direction::decode ? i++ : -i++, TwistCodes::kModulus);
  return shifts;
}();

/// Adds `shifts(at)` to the vector of codes at each offset `at`, and returns whether all characters
/// were valid. Every shift must be below `Bound`. `out` may point to the text itself.
template <std::size_t Bound, typename Shifts>
HWY_INLINE bool shift_symbols(std::string_view text, Shifts shifts, char* out) {
  TwistCodes codes;
  std::size_t at = 0;
  const auto shift = [&](Bytes bytes) HWY_ATTR {
    Bytes sum = codes.of(bytes) + shifts(at);
    if (Bound > TwistCodes::kModulus) sum = reduce(sum, all(2 * TwistCodes::kModulus));
    store(TwistCodes::symbols(sum), out + at);
  };
  for (; at + kLanes < text.size(); at += kLanes) shift(load(text.data() + at));
  shift(hn::IfThenElse(hn::FirstN(kTag, text.size() - at), load(text.data() + at), all('a')));
  return codes.were_valid();
}

/// Permutes a message of at most `Size` characters, and stores each character's shift at the same
/// offset in `shifts`.
template <Direction To, std::size_t Size>
HWY_INLINE void permute_short(const char* message, const std::uint8_t* origins, char* out,
                              std::uint8_t* shifts) {
  const Table<Size / kBlock, 0> characters(message);
#pragma GCC unroll 8
  for (std::size_t at = 0; at < Size; at += kLanes) {
    const Bytes origin = load(origins + at);
    store(characters[origin], out + at);
    store(To == Direction::decode ? origin : load(&kTwistShifts<To>[at]), shifts + at);
  }
}

constexpr std::size_t kTwistRun = 64;

/// Maps the short messages at the start of `messages`, at most `kTwistRun` of them, and narrows the
/// span to those messages. Returns the end of the output, or null if any message is invalid. The
/// messages are permuted first and then shifted together, so that no lane is idle. A key that is
/// invalid for its message's length produces NULs, which are detected as invalid characters.
template <Direction To>
HWY_NOINLINE char* twist_short(std::span<Message>& messages, char* out) {
  const twist::Origins& table = twist::Origins::of(To);
  // The rows are looked up in a separate loop, so that the divisions and the cache misses overlap.
  std::array<const std::uint8_t*, kTwistRun> rows;
  std::size_t count = 0;
  std::size_t any_size = 0;
  for (const Message& message : messages.first(std::min(messages.size(), kTwistRun))) {
    if (message.text.size() > twist::kShort) break;
    any_size |= message.text.size();
    rows[count] = table.find(message.text.size(), message.key);
    __builtin_prefetch(rows[count]);
    __builtin_prefetch(rows[count++] + 63);
  }
  messages = messages.first(count);

  std::array<std::uint8_t, kTwistRun*(twist::kShort + 1) + kPadding> shifts;
  std::size_t size = 0;
  for (const auto* row = rows.data(); const Message& message : std::span(messages)) {
    const std::string_view text = message.text;
    if (any_size < 32) {  // A test per message would often be mispredicted.
      permute_short<To, 32>(text.data(), *row++, out + size, &shifts[size]);
    } else if (text.size() <= 64) {
      permute_short<To, 64>(text.data(), *row++, out + size, &shifts[size]);
    } else {
      permute_short<To, twist::kShort>(text.data(), *row++, out + size, &shifts[size]);
    }
    size += text.size();
    out[size++] = 'a';  // A valid placeholder for the LF.
  }
  constexpr std::size_t kBound = To == Direction::decode ? twist::kShort : TwistCodes::kModulus;
  if (!shift_symbols<kBound>(
          {out, size}, [&](std::size_t at) HWY_ATTR { return load(&shifts[at]); }, out))
    return nullptr;
  for (Message& message : messages) out = twist::close_result(message, true, out);
  return out;
}

template <Direction To>
HWY_INLINE bool shift_by_place(std::string_view text, char* out) {
  constexpr std::size_t kModulus = TwistCodes::kModulus;
  std::size_t next = 0;
  const auto shifts = [&](std::size_t /*at*/) HWY_ATTR {
    const std::size_t phase = std::exchange(next, next + kLanes % kModulus);
    next = std::min(next - kModulus, next);
    return load(&kTwistShifts<To>[phase]);
  };
  return shift_symbols<kModulus>(text, shifts, out);
}

/// `stride` caches the previous message's permutation, which can be reused when records have a
/// fixed width.
template <Direction To>
HWY_NOINLINE bool twist_long(const Message& message, std::optional<Stride>& stride, Buffer& scratch,
                             char* out) {
  const std::string_view text = message.text;
  if (text.size() > twist::kLong) return twist::map(To, message.key, text, out);
  if (!stride || stride->length != text.size() || stride->step != message.key % text.size())
    stride = Stride::of(message.key, text.size());
  if (!stride) return false;
  if (To == Direction::encode) {
    move_bytes(stride->inverse(), text.data(), out);
    return shift_by_place<To>({out, text.size()}, out);
  }
  char* shifted = scratch.room(text.size());
  if (!shift_by_place<To>(text, shifted)) return false;
  move_bytes(*stride, shifted, out);
  return true;
}

template <Direction To>
HWY_INLINE char* twist_each(std::span<Message> messages, char* out) {
  std::optional<Stride> stride;
  Buffer scratch;
  while (!messages.empty()) {
    std::span<Message> run = messages;
    if (run[0].text.size() > twist::kShort) {
      run = run.first(1);
      out = twist::close_result(run[0], twist_long<To>(run[0], stride, scratch, out), out);
    } else if (char* end = twist_short<To>(run, out)) {
      out = end;
    } else {
      for (Message& message : run) {
        std::span alone(&message, 1);
        out = twist::close_result(message, twist_short<To>(alone, out) != nullptr, out);
      }
    }
    messages = messages.subspan(run.size());
  }
  return out;
}

inline char* twist(Direction direction, std::span<Message> messages, char* out) {
  return direction == Direction::decode ? twist_each<Direction::decode>(messages, out)
                                        : twist_each<Direction::encode>(messages, out);
}

}  // namespace untwist::HWY_NAMESPACE
