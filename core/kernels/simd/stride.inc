// Moves bytes by a `Stride`, a tile at a time.

namespace untwist::HWY_NAMESPACE {

/// Holds a row of two adjacent tiles, if vectors are wide enough. More tiles would gain nothing,
/// because the stores are the bottleneck.
using TileTag = hn::CappedTag<std::uint8_t, 2 * Stride::kTile>;
using TileRow = hn::Vec<TileTag>;
constexpr std::size_t kTileWidth = hn::MaxLanes(TileTag());

/// Transposes each tile. A byte's row and column form an eight-bit index. Interleaving the rows
/// that are eight apart rotates that index by one bit, so four rounds swap the row and the column.
HWY_INLINE void transpose(TileRow* rows) {
  constexpr std::size_t kHalf = Stride::kTile / 2;
#pragma GCC unroll 4
  for (int round = 0; round < 4; ++round) {
    TileRow mixed[Stride::kTile];  // NOLINT(*-avoid-c-arrays)
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kHalf; ++i) {
      mixed[2 * i] = hn::InterleaveLower(TileTag(), rows[i], rows[i + kHalf]);
      mixed[2 * i + 1] = hn::InterleaveUpper(TileTag(), rows[i], rows[i + kHalf]);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Stride::kTile; ++i) rows[i] = mixed[i];
  }
}

template <typename Row>
HWY_INLINE auto tile_of(Row row, std::size_t tile) {
  if constexpr (sizeof(Row) == Stride::kTile) {
    return row;
  } else {
    const hn::Half<hn::DFromV<Row>> half;
    return tile == 0 ? hn::LowerHalf(half, row) : hn::UpperHalf(half, row);
  }
}

/// Computes the positions that `kTileWidth` equal steps reach, modulo a length. Computing each from
/// the previous one would cost more than transposing the tile, so they are computed in parallel.
class Steps {
 public:
  using Places = std::array<std::uint32_t, kTileWidth>;

  HWY_INLINE Steps(std::uint32_t step, std::uint32_t length) : length_(length), stride_(step) {
    multiples_[0] = 0;
#pragma GCC unroll 8
    for (std::size_t known = 1; known < kTileWidth; known *= 2) {
      for (std::size_t i = 0; i < known; ++i) multiples_[known + i] = wrap(multiples_[i] + stride_);
      stride_ = wrap(2 * stride_);
    }
  }

  /// Reduces a position that is below twice the length. If it is already below the length, the
  /// subtraction wraps around to a larger value, and the minimum keeps the original.
  HWY_INLINE std::uint32_t wrap(std::uint32_t place) const {
    return std::min(place, place - length_);
  }

  /// Stores the first `Count` positions, beginning with `start`, and returns the next position.
  template <std::size_t Count = kTileWidth>
  HWY_INLINE std::uint32_t from(std::uint32_t start, Places& places) const {
    const hn::ScalableTag<std::uint32_t> tag;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Count; i += hn::MaxLanes(tag)) {
      const auto sum = hn::LoadU(tag, &multiples_[i]) + hn::Set(tag, start);
      hn::StoreU(hn::Min(sum, sum - hn::Set(tag, length_)), tag, &places[i]);
    }
    asm("" : "+m"(places));  // Loading a position is cheaper than extracting it from a vector.
    return wrap(start + (Count < kTileWidth ? multiples_[Count % kTileWidth] : stride_));
  }

 private:
  Places multiples_;
  std::uint32_t length_;
  std::uint32_t stride_;  ///< The sum of all `kTileWidth` steps, modulo the length.
};

/// Tiles may extend beyond the rectangle, since the bytes that they write there are also correct.
HWY_INLINE void move_rectangle(Stride::Rectangle rectangle, const Steps& ahead, const Steps& back,
                               const std::uint8_t* bytes, std::uint8_t* out) {
  Steps::Places sources;
  Steps::Places targets;
  for (std::uint32_t row = 0; row < rectangle.rows; row += Stride::kTile) {
    std::uint32_t to = ahead.wrap(rectangle.to + row);
    for (std::uint32_t column = 0; column < rectangle.columns; column += kTileWidth) {
      back.from<Stride::kTile>(back.wrap(rectangle.from + column), sources);
      to = ahead.from(to, targets);
      TileRow rows[Stride::kTile];  // NOLINT(*-avoid-c-arrays)
#pragma GCC unroll 16
      for (std::size_t i = 0; i < Stride::kTile; ++i)
        rows[i] = hn::LoadU(TileTag(), bytes + sources[i]);
      transpose(rows);
#pragma GCC unroll 32
      for (std::size_t i = 0; i < kTileWidth; ++i) {
        hn::StoreU(tile_of(rows[i % Stride::kTile], i / Stride::kTile),
                   hn::FixedTag<std::uint8_t, Stride::kTile>(), out + targets[i]);
      }
    }
    rectangle.from = back.from<Stride::kTile>(rectangle.from, sources);
  }
}

/// Fills the first `count` output positions, and possibly a few more, one byte at a time.
HWY_INLINE void fetch_singly(const Steps& back, std::size_t count, const char* bytes, char* out) {
  Steps::Places sources;
  for (std::uint32_t at = 0, from = 0; at < count; at += Stride::kTile) {
    from = back.from<Stride::kTile>(from, sources);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Stride::kTile; ++i) out[at + i] = bytes[sources[i]];
  }
}

/// The length must be at least `kTileWidth`.
HWY_NOINLINE void move_bytes(const Stride& stride, const char* bytes, char* out) {
  constexpr std::size_t kTileCost = 60;  // A tile costs as much as this many single-byte moves.
  const Steps back(stride.back_step, stride.length);
  if ((stride.tiles() + 2) * kTileCost > stride.length)
    return fetch_singly(back, stride.length, bytes, out);

  const Steps ahead(stride.step, stride.length);
  for (const Stride::Rectangle& rectangle : stride.rectangles) {
    move_rectangle(rectangle, ahead, back, reinterpret_cast<const std::uint8_t*>(bytes),
                   reinterpret_cast<std::uint8_t*>(out));
  }
  // Vector loads and stores do not wrap around at the end of the text. The first input bytes may
  // therefore have been read from the padding, and the first output positions written to the
  // padding, so both are redone here.
  Steps::Places targets;
  ahead.from(0, targets);
  for (std::size_t i = 0; i < kTileWidth; ++i) out[targets[i]] = bytes[i];
  fetch_singly(back, Stride::kTile, bytes, out);
}

}  // namespace untwist::HWY_NAMESPACE
