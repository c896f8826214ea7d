// The vector primitives that the kernels share. Like the kernels, this file is included once for
// each target.

namespace untwist::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr Tag kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
/// Shuffles and byte shifts work within blocks of this many lanes.
constexpr std::size_t kBlock = 16;
/// The number of bytes that one 64-bit word of a bitmap covers.
constexpr std::size_t kWord = 64;

HWY_INLINE Bytes all(int byte) { return hn::Load(kTag, splats[byte & 0xFF].bytes.data()); }

HWY_INLINE Bytes load(const void* from) {
  return hn::LoadU(kTag, static_cast<const std::uint8_t*>(from));
}

/// Broadcasts the sixteen bytes at `from` to every block.
HWY_INLINE Bytes load_block(const void* from) {
  return hn::LoadDup128(kTag, static_cast<const std::uint8_t*>(from));
}

HWY_INLINE void store(Bytes bytes, void* to) {
  hn::StoreU(bytes, kTag, static_cast<std::uint8_t*>(to));
}

using Signed = hn::RebindToSigned<Tag>;
HWY_INLINE hn::Vec<Signed> as_signed(Bytes bytes) { return hn::BitCast(Signed(), bytes); }

// `greater` and `least` compare as signed bytes, so bytes over 0x7F are the lowest.
HWY_INLINE Mask greater(Bytes x, Bytes y) {
  return hn::RebindMask(kTag, as_signed(x) > as_signed(y));
}
HWY_INLINE Bytes least(Bytes x, Bytes y) {
  return hn::BitCast(kTag, hn::Min(as_signed(x), as_signed(y)));
}

/// Looks up each index in its block of `row`. An index from 0 to 15 gives that entry, and a
/// negative index gives zero. For any other index, x86 uses only the low nibble, and Arm gives
/// zero.
HWY_INLINE Bytes shuffle(Bytes row, Bytes index) { return hn::TableLookupBytesOr0(row, index); }

/// The offset of `out` from the previous vector-aligned address. Stores that straddle cache lines
/// are slow, so a long loop aligns them by overlapping its first two iterations by this many bytes.
HWY_INLINE std::size_t misalignment(const char* out) {
  return reinterpret_cast<std::uintptr_t>(out) % kLanes;
}

/// Returns one bit per lane, with the first lane in the least significant bit.
HWY_INLINE std::uint64_t bits(Mask mask) {
  std::uint64_t result = 0;
  hn::StoreMaskBits(kTag, mask, reinterpret_cast<std::uint8_t*>(&result));
  return result;
}

/// Counts the lanes that `test` sets over `text`, whose size must be a multiple of the vector size.
template <typename Test>
HWY_INLINE std::size_t count_lanes(std::string_view text, Test test) {
  constexpr std::size_t kRound = 255 * kLanes;  // Any more could overflow a lane's 8-bit count.
  auto sums = hn::SumsOf8(all(0));
  for (std::size_t start = 0; start < text.size(); start += kRound) {
    const std::size_t end = std::min(start + kRound, text.size());
    Bytes counts = all(0);
#pragma GCC unroll 4
    for (std::size_t at = start; at < end; at += kLanes) {
      counts -= hn::VecFromMask(kTag, test(load(text.data() + at)));
    }
    sums += hn::SumsOf8(counts);
  }
  return hn::GetLane(hn::SumOfLanes(hn::Repartition<std::uint64_t, Tag>(), sums));
}

/// Subtracts `modulus` from the lanes that are at least `modulus`. In the other lanes the
/// difference wraps around to a larger value, so the minimum keeps the original.
HWY_INLINE Bytes reduce(Bytes bytes, Bytes modulus) { return hn::Min(bytes, bytes - modulus); }

/// A lookup table of `Rows` times sixteen bytes, for the indices starting at `First`. A lower or
/// negative index gives zero. An index past the end is not allowed.
///
/// Each row is shuffled by the index minus the row's start, so the rows above the index give zero.
/// On x86 the rows below the index do not give zero, so each row is stored XORed with the previous
/// row, and the lower rows cancel out.
template <int Rows, int First>
class Table {
 public:
  HWY_INLINE explicit Table(const void* bytes) {
    Bytes below = all(0);
#pragma GCC unroll 8
    for (int row = 0; row < Rows; ++row) {
      const Bytes entries = load_block(static_cast<const char*>(bytes) + row * kBlock);
      rows_[row] = entries ^ below;
      if (HWY_ARCH_X86) below = entries;
    }
  }

  HWY_INLINE Bytes operator[](Bytes index) const {
    const auto less = [](Bytes x, int step) HWY_ATTR {
      return hn::BitCast(kTag, hn::SaturatedSub(as_signed(x), as_signed(all(step))));
    };
    if (First > 0) index = less(index, First);
    Bytes result = shuffle(rows_[0], index);
#pragma GCC unroll 8
    for (int row = 1; row < Rows; ++row) {
      index = less(index, kBlock);
      result ^= shuffle(rows_[row], index);
    }
    return result;
  }

 private:
  // A std::array's constructor would be compiled for the wrong target.
  Bytes rows_[Rows];  // NOLINT(*-avoid-c-arrays)
};

/// Looks characters up as `ByteTable::get` does.
using CharacterTable = Table<ByteTable::kSize / kBlock, ByteTable::kFirst>;

/// Maps the letters of either case to consecutive numbers from -128, so that one signed comparison
/// detects them.
HWY_INLINE Bytes letter_number(Bytes text) { return (text | all(0x20)) + all(0x80 - 'a'); }
HWY_INLINE Mask is_letter_number(Bytes number) { return greater(all(0x80 + 26), number); }

}  // namespace untwist::HWY_NAMESPACE
