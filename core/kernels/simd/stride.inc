// Moves bytes by a `Stride`, a tile at a time.

namespace untwist::HWY_NAMESPACE {

/// Two tiles beside each other, where vectors allow. More would only wait for their stores.
using TileTag = hn::CappedTag<std::uint8_t, 2 * Stride::kTile>;
using TileRow = hn::Vec<TileTag>;
constexpr std::size_t kTileWidth = hn::MaxLanes(TileTag());

/// Transposes each tile. Interleaving rows i and i + 8 turns the eight bits of a byte's row and
/// column round by one, so four rounds exchange them.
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

/// The places that `kTileWidth` equal steps come to, modulo a length. Found one from another they
/// would cost more than the tile does, so they are found side by side.
class Steps {
 public:
  using Places = std::array<std::uint32_t, kTileWidth>;

  HWY_INLINE Steps(std::uint32_t step, std::uint32_t length) : length_(length), leap_(step) {
    multiples_[0] = 0;
#pragma GCC unroll 8
    for (std::size_t known = 1; known < kTileWidth; known *= 2) {
      for (std::size_t i = 0; i < known; ++i) multiples_[known + i] = wrap(multiples_[i] + leap_);
      leap_ = wrap(2 * leap_);
    }
  }

  /// For a place below twice the length. The loser of the comparison has wrapped round.
  HWY_INLINE std::uint32_t wrap(std::uint32_t place) const {
    return std::min(place, place - length_);
  }

  /// Stores the first `Count` places from `start` on, and returns the next.
  template <std::size_t Count = kTileWidth>
  HWY_INLINE std::uint32_t from(std::uint32_t start, Places& places) const {
    const hn::ScalableTag<std::uint32_t> tag;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Count; i += hn::MaxLanes(tag)) {
      const auto sum = hn::LoadU(tag, &multiples_[i]) + hn::Set(tag, start);
      hn::StoreU(hn::Min(sum, sum - hn::Set(tag, length_)), tag, &places[i]);
    }
    asm("" : "+m"(places));  // Loading a place is cheaper than taking it out of its vector.
    return wrap(start + (Count < kTileWidth ? multiples_[Count % kTileWidth] : leap_));
  }

 private:
  Places multiples_;
  std::uint32_t length_;
  std::uint32_t leap_;  ///< All the steps together.
};

/// Tiles may reach beyond the rectangle, since what they write there is right too.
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

/// Fills the first `count` places, or a few more, one at a time.
HWY_INLINE void fetch_singly(const Steps& back, std::size_t count, const char* bytes, char* out) {
  Steps::Places sources;
  for (std::uint32_t at = 0, from = 0; at < count; at += Stride::kTile) {
    from = back.from<Stride::kTile>(from, sources);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Stride::kTile; ++i) out[at + i] = bytes[sources[i]];
  }
}

/// For a length of at least `kTileWidth`.
HWY_NOINLINE void move_bytes(const Stride& stride, const char* bytes, char* out) {
  constexpr std::size_t kTileCost = 60;  // In bytes that move singly.
  const Steps back(stride.back_step, stride.length);
  if ((stride.tiles() + 2) * kTileCost > stride.length)
    return fetch_singly(back, stride.length, bytes, out);

  const Steps ahead(stride.step, stride.length);
  for (const Stride::Rectangle& rectangle : stride.rectangles) {
    move_rectangle(rectangle, ahead, back, reinterpret_cast<const std::uint8_t*>(bytes),
                   reinterpret_cast<std::uint8_t*>(out));
  }
  // A vector does not wrap round. So the first bytes may have been read from the padding, and the
  // first places written there.
  Steps::Places targets;
  ahead.from(0, targets);
  for (std::size_t i = 0; i < kTileWidth; ++i) out[targets[i]] = bytes[i];
  fetch_singly(back, Stride::kTile, bytes, out);
}

}  // namespace untwist::HWY_NAMESPACE
