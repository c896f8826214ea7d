// The `railfence` cipher writes the message in a zigzag across several rails, and reads it out rail
// by rail.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/solvers/transposition/moved_text.hpp"
#include "core/crack/solvers/transposition/outer_order.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::railfence {
namespace {

/// This limit keeps the position arithmetic in `Zigzag` from overflowing.
constexpr std::uint64_t kMaxRails = std::uint64_t{1} << 61;

class Zigzag {
 public:
  Zigzag(std::uint64_t rails, std::uint64_t offset)
      : rails_(rails), period_(2 * rails - 2), offset_(offset % period_) {}

  void operator()(std::size_t count, auto visit) const {
    // Visit only the rails that the message can reach, so that a large key takes no extra time.
    const std::uint64_t start = std::min(offset_, period_ - offset_);
    const std::uint64_t end = std::min(rails_, start + count);
    for (std::uint64_t rail = start - std::min(start, count); rail < end; ++rail) {
      // In each period the zigzag crosses an inner rail twice, going down and going up, but touches
      // the top and bottom rails only once.
      const std::uint64_t down = place_of(rail);
      const std::uint64_t up = place_of(period_ - rail);
      std::uint64_t place = std::min(down, up);
      std::uint64_t next = down == up ? place + period_ : std::max(down, up);
      const std::uint64_t stride = down == up ? 2 * period_ : period_;
      for (; place < count; place = std::exchange(next, place + stride)) visit(place);
    }
  }

 private:
  /// Returns the first message position that lies `steps` steps into a period of the zigzag.
  std::uint64_t place_of(std::uint64_t steps) const {
    return (steps + period_ - offset_) % period_;
  }

  std::uint64_t rails_;
  std::uint64_t period_;
  std::uint64_t offset_;
};

struct Fence {
  std::uint64_t rails;
  std::uint64_t offset;

  std::string spelled() const {
    return offset == 0 ? std::to_string(rails) : fmt::format("{},{}", rails, offset);
  }
  double bits() const {
    return 2 * std::log2(rails) + (offset == 0 ? 0 : 2 + std::log2(2 * rails - 2));
  }
};

Key parse_key(const KeyOptions& options, Direction direction) {
  const std::string_view text = *options[parameter::key];
  const std::size_t comma = text.find(',');
  const std::uint64_t rails = parse_unsigned(trim(text.substr(0, comma))).value_or(0);
  const auto offset =
      parse_unsigned(comma == std::string_view::npos ? "0" : trim(text.substr(comma + 1)));
  if (rails < 2 || rails > kMaxRails || !offset) {
    throw Failure(
        "the key {} is not RAILS or RAILS,OFFSET, such as 3 or 3,1; RAILS must be from 2 to 2^61, "
        "and OFFSET 0 or more",
        excerpt(text));
  }
  return transposition_key(options, Move::all, Zigzag(rails, *offset), direction);
}

std::string random_key(const RandomKeyRequest& request) {
  const std::uint64_t rails = 2 + request.random.below(9);
  return Fence{rails, request.random.below(2 * rails - 2)}.spelled();
}

/// Tries every offset for up to `kMaxWithOffsets` rails, and only offset 0 for more rails.
void search(const Task& task) {
  constexpr std::uint64_t kMaxWithOffsets = 20;
  for (const MovedText& moved : moved_texts(task, Move::all)) {
    const std::uint64_t length = moved.messages[0].size();
    const std::size_t budget = keys_in_budget(task.context, moved);
    std::vector<Fence> fences;
    for (std::uint64_t rails = 2; rails < length; ++rails) {
      if (rails > kMaxWithOffsets && fences.size() >= budget) break;
      const std::uint64_t offsets = rails <= kMaxWithOffsets ? 2 * rails - 2 : 1;
      for (std::uint64_t offset = 0; offset < offsets; ++offset) fences.push_back({rails, offset});
    }
    const auto order_of = [&](std::size_t i) { return Zigzag(fences[i].rails, fences[i].offset); };
    const auto bits_of = [&](std::size_t i) { return fences[i].bits(); };
    for (const std::size_t i : best_orders(moved, task, fences.size(), order_of, bits_of))
      offer_key(task, moved.framing, {fences[i].spelled(), bits_of(i)});
  }
}

std::vector<ListedOrder> outer_orders() {
  constexpr std::uint64_t kMaxOuterRails = 12;
  std::vector<ListedOrder> orders;
  for (std::uint64_t rails = 2; rails <= kMaxOuterRails; ++rails) {
    for (std::uint64_t offset = 0; offset < 2 * rails - 2; ++offset) {
      const Fence fence{rails, offset};
      orders.push_back({{fence.spelled(), fence.bits()},
                        rails,
                        [zigzag = Zigzag(rails, offset)](const auto& from, std::uint8_t* to) {
                          reorder<Zigzag, std::uint8_t>(zigzag, Direction::decode, from, to);
                        }});
    }
  }
  return orders;
}

void outer_search(const Task& task) {
  static const std::vector<ListedOrder> orders = outer_orders();
  propose_listed_orders(task, Move::all, orders);
}

}  // namespace

constinit const Cipher cipher{
    .name = "railfence",
    .kind = CipherKind::transposition,
    .summary = "writes a zigzag over RAILS rows, from step OFFSET; reads by rows",
    .key_form = "RAILS or RAILS,OFFSET",
    .example_key = "3",
    .parameters = {&parameter::key, &parameter::alphabet, &parameter::unit, &parameter::move},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = simple_search<search, 12.0>,
    .outer_search = simple_search<outer_search, 80.0>,
};

}  // namespace untwist::railfence
