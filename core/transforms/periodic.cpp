#include "core/transforms/periodic.hpp"

#include <algorithm>
#include <utility>

#include "core/kernels/kernels.hpp"

namespace untwist {
namespace {

class Rotating final : public Transform {
 public:
  explicit Rotating(Periodic key) : key_(std::move(key)) {}

  bool apply(const Messages& messages, Carry& carry, Buffer& out) const override {
    carry.position = messages.kernels->rotate(key_, messages.list, carry.position, messages.ascii,
                                              make_room(messages.list, out));
    return true;
  }

  bool ignores_line_ends() const override { return runs_on(); }
  bool runs_on() const override { return key_.restart == Restart::file; }

  std::uint64_t tally(const Messages& messages) const override {
    std::uint64_t moves = 0;
    for (const Message& message : messages.list)
      moves += messages.kernels->count_moves(key_, message.text) + key_.moves_at_line_end();
    return moves;
  }

  void skip(std::uint64_t tally, Carry& carry) const override {
    carry.position = (carry.position + tally) % key_.period;
  }

 private:
  Periodic key_;
};

}  // namespace

Periodic::Periodic(const Alphabet& symbols, std::size_t length, const Encryption& encryption,
                   Direction direction, Advance advance_on, Restart restart_on)
    : alphabet(symbols),
      advance(advance_on),
      restart(restart_on),
      period((kPadding + length - 1) / length * length),
      steps(period + kPadding),
      mirrors(steps.size()) {
  const int size = alphabet.size();
  std::size_t at = 0;
  for (; at < length; ++at) {
    const auto [a, b] = encryption(at);
    // b - x is its own inverse.
    const int shift = direction == Direction::decode && a > 0 ? -b : b;
    steps[at] = static_cast<std::int8_t>(mod(shift, size) + (a > 0 ? -size : 1));
  }
  for (; at < steps.size(); at *= 2) {
    std::copy_n(steps.data(), std::min(at, steps.size() - at), &steps[at]);
  }
  std::ranges::transform(steps, mirrors.begin(),
                         [](std::int8_t step) { return step > 0 ? -1 : 0; });
}

std::shared_ptr<const Transform> rotating(Periodic key) {
  return std::make_shared<Rotating>(std::move(key));
}

}  // namespace untwist
