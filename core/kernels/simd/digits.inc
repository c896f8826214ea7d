// Converts between bytes and digits of four or six bits. Each block of sixteen digits stands for
// eight or twelve bytes, which are moved to and from memory block by block.

namespace untwist::HWY_NAMESPACE {

using Pairs = hn::Repartition<std::uint16_t, Tag>;
using Quads = hn::Repartition<std::uint32_t, Tag>;

/// Loads each block from `Step` bytes after the previous one.
template <std::size_t Step, typename D>
HWY_INLINE hn::Vec<D> load_blocks(D tag, const char* from) {
  if constexpr (hn::MaxLanes(D()) == kBlock) {
    return hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(from));
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, load_blocks<Step>(half, from + hn::MaxLanes(half) / kBlock * Step),
                       load_blocks<Step>(half, from));
  }
}

template <std::size_t Step, typename D>
HWY_INLINE void store_blocks(hn::Vec<D> blocks, D tag, char* to) {
  if constexpr (hn::MaxLanes(D()) == kBlock) {
    hn::StoreU(blocks, tag, reinterpret_cast<std::uint8_t*>(to));
  } else {
    const hn::Half<D> half;
    store_blocks<Step>(hn::LowerHalf(half, blocks), half, to);
    store_blocks<Step>(hn::UpperHalf(half, blocks), half, to + hn::MaxLanes(half) / kBlock * Step);
  }
}

template <int Bits>
struct DigitSizes {
  static constexpr std::size_t kGroup = Bits == 6 ? 4 : 2;
  static constexpr std::size_t kBlockBytes = kBlock * Bits / 8;
  static constexpr std::size_t kVectorBytes = kLanes * Bits / 8;
};

template <int Bits>
class Packer : public DigitSizes<Bits> {
 public:
  HWY_INLINE explicit Packer(const DigitTable& table)
      : set_(load_block(&table.set.columns)),
        offsets_(load_block(&table.offsets)),
        exceptions_(load_block(&table.exceptions.columns)),
        exception_values_(load_block(&table.exception_values)) {}

  /// Decodes one vector, and returns a mask of the characters that are not digits. They spoil no
  /// byte that the digits before them complete.
  HWY_INLINE std::uint64_t pack(const char* text, char* out) const {
    static constexpr std::array<std::uint8_t, kBlock> kOfPairs{0, 2, 4, 6, 8, 10, 12, 14};
    static constexpr std::array<std::uint8_t, kBlock> kOfQuads{2,  1, 0, 6,  5,  4,
                                                               10, 9, 8, 14, 13, 12};
    const Bytes digits = load(text);
    Bytes found = digits + shuffle(offsets_, hn::ShiftRight<4>(digits));
    if (Bits == 6)
      found = hn::IfThenElse(is_outside(exceptions_, digits), found,
                             by_low_bits(exception_values_, digits));
    const auto values = hn::BitCast(Pairs(), found);
    Bytes bytes;
    if constexpr (Bits == 4) {
      const auto joined = hn::ShiftLeft<4>(values) | hn::ShiftRight<8>(values);
      bytes = shuffle(hn::BitCast(kTag, joined), load_block(&kOfPairs));
    } else {
      const auto halves = hn::BitCast(
          Quads(), hn::ShiftRight<2>(hn::ShiftLeft<8>(values)) | hn::ShiftRight<8>(values));
      const auto joined = hn::ShiftLeft<12>(halves) | hn::ShiftRight<16>(halves);
      bytes = shuffle(hn::BitCast(kTag, joined), load_block(&kOfQuads));
    }
    store_blocks<DigitSizes<Bits>::kBlockBytes>(bytes, kTag, out);
    return bits(is_outside(set_, digits));
  }

 private:
  Bytes set_;
  Bytes offsets_;
  Bytes exceptions_;
  Bytes exception_values_;
};

template <int Bits>
class Unpacker : public DigitSizes<Bits> {
 public:
  HWY_INLINE explicit Unpacker(const DigitTable& table) : digits_(table.digits.data()) {}

  /// Writes one vector of digits. It reads at most `kLanes` bytes.
  HWY_INLINE void unpack(const char* bytes, char* out) const {
    static constexpr std::array<std::uint8_t, kBlock> kToQuads{1, 0, 2, 1, 4,  3, 5,  4,
                                                               7, 6, 8, 7, 10, 9, 11, 10};
    const Bytes blocks = load_blocks<DigitSizes<Bits>::kBlockBytes>(kTag, bytes);
    if constexpr (Bits == 4) {
      store(digits_[hn::InterleaveLower(kTag, hn::ShiftRight<4>(blocks), blocks & all(15))], out);
    } else {
      // As in Muła and Lemire's method, two multiplications shift each value into its own byte.
      const auto pairs = hn::BitCast(Pairs(), shuffle(blocks, load_block(&kToQuads)));
      const auto each = [](std::uint32_t quad)
                            HWY_ATTR { return hn::BitCast(Pairs(), hn::Set(Quads(), quad)); };
      const auto even = hn::MulHigh(pairs & each(0x0FC0'FC00), each(0x0400'0040));
      const auto odd = (pairs & each(0x003F'03F0)) * each(0x0100'0010);
      store(digits_[hn::BitCast(kTag, even | odd)], out);
    }
  }

 private:
  Table<(1 << Bits) / kBlock, 0> digits_;
};

template <int Bits>
HWY_INLINE char* pack_groups_of(const DigitTable& table, std::string_view& text, char* out) {
  const Packer<Bits> packer(table);
  const char* at = text.begin();
  for (const char* const end = text.end(); end - at >= std::ptrdiff_t{kLanes};) {
    const std::uint64_t others = packer.pack(at, out);
    if (others == 0) {
      at += kLanes;
      out += packer.kVectorBytes;
      continue;
    }
    const std::size_t digits = std::countr_zero(others) / packer.kGroup * packer.kGroup;
    at += digits;
    out += digits * Bits / 8;
    if (*at != '\n') break;
    ++at;
  }
  text.remove_prefix(at - text.begin());
  return plain_kernels.pack_groups(table, text, out);
}

template <int Bits>
HWY_INLINE char* unpack_groups_of(const DigitTable& table, std::string_view bytes, char* out) {
  const Unpacker<Bits> unpacker(table);
  for (; bytes.size() >= kLanes; bytes.remove_prefix(unpacker.kVectorBytes), out += kLanes)
    unpacker.unpack(bytes.data(), out);
  return plain_kernels.unpack_groups(table, bytes, out);
}

/// The digits that one step of a message's loop handles. Most short messages take only one step, so
/// the loop's exit is predictable.
constexpr std::size_t kDigitsInStep = 128;
static_assert(kDigitsInStep <= kPadding);

template <int Bits>
HWY_INLINE char* pack_messages_of(const DigitTable& table, std::span<Message>& messages,
                                  char* out) {
  const Packer<Bits> packer(table);
  const auto pack_word = [&](const char* text, char* to) HWY_ATTR {
    std::uint64_t others = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < kWord; at += kLanes)
      others |= packer.pack(text + at, to + at * Bits / 8) << at;
    return static_cast<std::size_t>(std::countr_zero(others));
  };
  Message* message = messages.data();
  for (Message* const end = message + messages.size(); message < end; ++message) {
    const char* const text = message->text.data();
    const std::size_t size = table.size_without_padding(message->text);
    std::size_t digits = 0;
    for (std::size_t at = 0; at == digits && at < size; at += kDigitsInStep) {
      const std::size_t first = pack_word(text + at, out + at * Bits / 8);
      const std::size_t second = pack_word(text + at + kWord, out + (at + kWord) * Bits / 8);
      digits += first + (second & -(first / kWord));
    }
    if (digits < size || size % packer.kGroup == 1) [[unlikely]]
      break;
    out += message->result_size = size * Bits / 8;
    *out++ = kSeparator;
  }
  messages = messages.subspan(message - messages.data());
  return out;
}

template <int Bits>
HWY_INLINE char* unpack_messages_of(const DigitTable& table, std::span<Message> messages,
                                    char* out) {
  const Unpacker<Bits> unpacker(table);
  for (Message& message : messages) {
    const std::string_view bytes = message.text;
    const std::size_t size = Bits == 4 ? 2 * bytes.size() : (bytes.size() + 2) / 3 * 4;
    for (std::size_t start = 0; start < size; start += kDigitsInStep) {
#pragma GCC unroll 8
      for (std::size_t at = start; at < start + kDigitsInStep; at += kLanes)
        unpacker.unpack(bytes.data() + at * Bits / 8, out + at);
    }
    if (Bits == 6 && size > 0) {
      // The last digit may have bits from beyond the message. This corrects it without a branch.
      const std::size_t missing = size / 4 * 3 - bytes.size();
      char* const last = out + size - 1 - missing;
      const char digit = table.digits[static_cast<std::uint8_t>(bytes.back()) << 2 * missing & 63];
      std::memcpy(last, std::array{digit, '=', '=', '='}.data(), 4);
    }
    out += message.result_size = size;
    *out++ = kSeparator;
  }
  return out;
}

HWY_FLATTEN char* pack_groups(const DigitTable& table, std::string_view& text, char* out) {
  return table.bits == 4 ? pack_groups_of<4>(table, text, out)
                         : pack_groups_of<6>(table, text, out);
}

HWY_FLATTEN char* unpack_groups(const DigitTable& table, std::string_view bytes, char* out) {
  return table.bits == 4 ? unpack_groups_of<4>(table, bytes, out)
                         : unpack_groups_of<6>(table, bytes, out);
}

HWY_FLATTEN char* pack_messages(const DigitTable& table, std::span<Message>& messages, char* out) {
  return table.bits == 4 ? pack_messages_of<4>(table, messages, out)
                         : pack_messages_of<6>(table, messages, out);
}

HWY_FLATTEN char* unpack_messages(const DigitTable& table, std::span<Message> messages, char* out) {
  return table.bits == 4 ? unpack_messages_of<4>(table, messages, out)
                         : unpack_messages_of<6>(table, messages, out);
}

}  // namespace untwist::HWY_NAMESPACE
