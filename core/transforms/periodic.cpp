#include "core/transforms/periodic.hpp"

#include <algorithm>

#include "core/kernels/kernels.hpp"

namespace untwist {

Periodic::Periodic(const Alphabet& symbols, std::size_t length, const Encryption& encryption,
                   Direction direction, Advance advance_on, Restart restart_on)
    : alphabet(symbols), advance(advance_on), restart(restart_on) {
  assign(length, [&](std::size_t at) { return step_for(encryption(at), direction); });
}

std::int8_t Periodic::step_for(Affine encryption, Direction direction) const {
  const auto [a, b] = encryption;
  // b - x is its own inverse.
  const int shift = direction == Direction::decode && a > 0 ? -b : b;
  return static_cast<std::int8_t>(mod(shift, alphabet.size()) + (a > 0 ? -alphabet.size() : 1));
}

void Periodic::repeat(std::size_t length) {
  for (std::size_t at = length; at < steps.size(); at *= 2)
    std::copy_n(steps.data(), std::min(at, steps.size() - at), &steps[at]);
  mirrors.resize(steps.size());
  std::ranges::transform(steps, mirrors.begin(),
                         [](std::int8_t step) { return step > 0 ? -1 : 0; });
}

bool Rotating::apply(const Messages& messages, Carry& carry, Buffer& out) const {
  carry.position = messages.kernels->rotate(key, messages.list, carry.position, messages.ascii,
                                            make_room(messages.list, out));
  return true;
}

std::uint64_t Rotating::tally(const Messages& messages) const {
  std::uint64_t moves = 0;
  for (const Message& message : messages.list)
    moves += messages.kernels->count_moves(key, message.text) + key.moves_at_line_end();
  return moves;
}

void Rotating::skip(std::uint64_t tally, Carry& carry) const {
  carry.position = (carry.position + tally) % key.period;
}

}  // namespace untwist
