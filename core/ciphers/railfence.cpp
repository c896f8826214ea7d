// `railfence`: the message is written in a zigzag over some rails, and read rail by rail.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/error.hpp"
#include "core/registry.hpp"
#include "core/transforms/transposition.hpp"

namespace untwist::railfence {
namespace {

/// So that no sum of steps overflows.
constexpr std::uint64_t kMostRails = std::uint64_t{1} << 61;

class Zigzag {
 public:
  Zigzag(std::uint64_t rails, std::uint64_t offset)
      : rails_(rails), period_(2 * rails - 2), offset_(offset % period_) {}

  void operator()(std::size_t count, auto visit) const {
    // Only the rails that the message can reach are looked at, so a large key costs nothing.
    const std::uint64_t start = std::min(offset_, period_ - offset_);
    const std::uint64_t end = std::min(rails_, start + count);
    for (std::uint64_t rail = start - std::min(start, count); rail < end; ++rail) {
      // A period crosses a rail going down and going up, but meets the outer two only once.
      const std::uint64_t down = place_of(rail);
      const std::uint64_t up = place_of(period_ - rail);
      std::uint64_t place = std::min(down, up);
      std::uint64_t next = down == up ? place + period_ : std::max(down, up);
      const std::uint64_t stride = down == up ? 2 * period_ : period_;
      for (; place < count; place = std::exchange(next, place + stride)) visit(place);
    }
  }

 private:
  /// The first place that is `steps` into a period.
  std::uint64_t place_of(std::uint64_t steps) const {
    return (steps + period_ - offset_) % period_;
  }

  std::uint64_t rails_;
  std::uint64_t period_;
  std::uint64_t offset_;
};

Key parse_key(const KeyOptions& options, Direction direction) {
  const std::string_view text = *options.key;
  const std::size_t comma = text.find(',');
  const std::uint64_t rails = parse_unsigned(trim(text.substr(0, comma))).value_or(0);
  const auto offset =
      parse_unsigned(comma == std::string_view::npos ? "0" : trim(text.substr(comma + 1)));
  if (rails < 2 || rails > kMostRails || !offset) {
    throw Failure(
        "the key {} is not RAILS or RAILS,OFFSET, with 2 to 2^61 rails and an offset from 0",
        excerpt(text));
  }
  return transposition_key(options, Move::all, Zigzag(rails, *offset), direction);
}

std::string random_key(const KeyDraw& draw) {
  const std::uint64_t rails = 2 + draw.random.below(9);
  const std::uint64_t offset = draw.random.below(2 * rails - 2);
  return offset == 0 ? std::to_string(rails) : fmt::format("{},{}", rails, offset);
}

}  // namespace

constinit const Cipher cipher{
    .name = "railfence",
    .summary = "writes a zigzag, OFFSET steps in, and reads it rail by rail",
    .key_form = "RAILS or RAILS,OFFSET",
    .example_key = "3",
    .options = {&KeyOptions::key, &KeyOptions::alphabet, &KeyOptions::unit, &KeyOptions::move},
    .parse_key = parse_key,
    .random_key = random_key,
};

}  // namespace untwist::railfence
