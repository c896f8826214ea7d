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

HWY_INLINE Bytes all(int byte) { return hn::Set(kTag, static_cast<std::uint8_t>(byte)); }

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

/// Compares as signed bytes, so those over 0x7F are the lowest.
HWY_INLINE Mask above(Bytes bytes, int limit) {
  const hn::RebindToSigned<Tag> tag;
  return hn::RebindMask(kTag, hn::Gt(hn::BitCast(tag, bytes), hn::BitCast(tag, all(limit))));
}

/// One bit for each lane, the first lane lowest.
HWY_INLINE std::uint64_t bits(Mask mask) {
  std::uint64_t result = 0;
  hn::StoreMaskBits(kTag, mask, reinterpret_cast<std::uint8_t*>(&result));
  return result;
}

/// Subtracts `modulus` from the lanes that reach it: in the others the difference wraps round, and
/// loses the comparison.
HWY_INLINE Bytes reduce(Bytes bytes, Bytes modulus) { return hn::Min(bytes, bytes - modulus); }

/// A table of `Rows` times sixteen bytes, for the indices from `First` on; a negative or lower
/// index gives zero. Each row is shuffled by the index's low half, and the right row is kept.
template <int Rows, int First>
class Table {
 public:
  HWY_INLINE explicit Table(const void* bytes) {
    for (int row = 0; row < Rows; ++row) {
      rows_[row] = load_block(static_cast<const char*>(bytes) + row * kBlock);
    }
  }

  HWY_INLINE Bytes operator[](Bytes index) const {
    const Bytes column = index & all(kBlock - 1);
    Bytes result =
        hn::IfThenElseZero(above(index, First - 1), hn::TableLookupBytes(rows_[0], column));
#pragma GCC unroll 8
    for (int row = 1; row < Rows; ++row) {
      const Mask reached = above(index, First + row * static_cast<int>(kBlock) - 1);
      result = hn::IfThenElse(reached, hn::TableLookupBytes(rows_[row], column), result);
    }
    return result;
  }

 private:
  std::array<Bytes, Rows> rows_;
};

/// Looks characters up as `ByteTable::get` does.
using CharacterTable = Table<ByteTable::kSize / kBlock, ByteTable::kFirst>;

/// Numbers the letters of either case from 0. Every other byte gives 26 or more.
HWY_INLINE Bytes letter_number(Bytes text) { return (text | all(0x20)) - all('a'); }

HWY_INLINE Mask is_letter_number(Bytes number) { return hn::Min(number, all(25)) == number; }

}  // namespace untwist::HWY_NAMESPACE
