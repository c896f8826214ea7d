// The vector primitives that the kernels share. Like them, it is included once for each target.

namespace untwist::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr Tag kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
/// Shuffles and byte shifts work within blocks of this many lanes.
constexpr std::size_t kBlock = 16;
/// A word has a bit for each of this many bytes.
constexpr std::size_t kWord = 64;

HWY_INLINE Bytes all(int byte) { return hn::Load(kTag, splats[byte & 0xFF].bytes.data()); }

HWY_INLINE Bytes load(const void* from) {
  return hn::LoadU(kTag, static_cast<const std::uint8_t*>(from));
}

/// The sixteen bytes at `from`, in every block.
HWY_INLINE Bytes load_block(const void* from) {
  return hn::LoadDup128(kTag, static_cast<const std::uint8_t*>(from));
}

HWY_INLINE void store(Bytes bytes, void* to) {
  hn::StoreU(bytes, kTag, static_cast<std::uint8_t*>(to));
}

using Signed = hn::RebindToSigned<Tag>;
HWY_INLINE hn::Vec<Signed> as_signed(Bytes bytes) { return hn::BitCast(Signed(), bytes); }

// These two compare as signed bytes, so those over 0x7F are the lowest.
HWY_INLINE Mask greater(Bytes x, Bytes y) {
  return hn::RebindMask(kTag, as_signed(x) > as_signed(y));
}
HWY_INLINE Bytes least(Bytes x, Bytes y) {
  return hn::BitCast(kTag, hn::Min(as_signed(x), as_signed(y)));
}

/// The entry of the block `row` for an index below 16, and zero for a negative one. For any other,
/// x86 looks at the index's low half only, and Arm gives zero.
HWY_INLINE Bytes shuffle(Bytes row, Bytes index) { return hn::TableLookupBytesOr0(row, index); }

/// How far past `out` the next aligned vector starts. Stores that straddle cache lines are slow,
/// so a long loop makes its second round overlap its first by the difference.
HWY_INLINE std::size_t misalignment(const char* out) {
  return reinterpret_cast<std::uintptr_t>(out) % kLanes;
}

/// One bit for each lane, the first lane lowest.
HWY_INLINE std::uint64_t bits(Mask mask) {
  std::uint64_t result = 0;
  hn::StoreMaskBits(kTag, mask, reinterpret_cast<std::uint8_t*>(&result));
  return result;
}

/// How many lanes `test` sets over `text`, whose size is a multiple of the vector's.
template <typename Test>
HWY_INLINE std::size_t count_lanes(std::string_view text, Test test) {
  constexpr std::size_t kRound = 255 * kLanes;  // Before a lane's own count can overflow.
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

/// Subtracts `modulus` from the lanes that reach it: in the others the difference wraps round, and
/// loses the comparison.
HWY_INLINE Bytes reduce(Bytes bytes, Bytes modulus) { return hn::Min(bytes, bytes - modulus); }

/// A table of `Rows` times sixteen bytes, for the indices from `First` on. A lower or negative
/// index gives zero, and a higher one must not occur.
///
/// Each row is shuffled by the index less the row's start, so rows that lie above it give zero. On
/// x86 those below it do not, so each is kept as its difference from the last, and they cancel.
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

/// Numbers the letters of either case from -128, where one signed comparison finds them.
HWY_INLINE Bytes letter_number(Bytes text) { return (text | all(0x20)) + all(0x80 - 'a'); }
HWY_INLINE Mask is_letter_number(Bytes number) { return greater(all(0x80 + 26), number); }

}  // namespace untwist::HWY_NAMESPACE
