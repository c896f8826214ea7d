#include "core/transforms/periodic.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/kernels/kernels.hpp"

namespace untwist {
namespace {

constexpr std::size_t kShortWord = 16;
constexpr std::size_t kPiece = 64;
constexpr std::size_t kPieces = 6;
static_assert((kPieces - 1) * (kPiece - kShortWord) + kPiece >= 2 * kPadding + kShortWord);

constexpr auto mirror_of = [](std::int8_t step) -> std::int8_t { return step > 0 ? -1 : 0; };

}  // namespace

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

std::int8_t* Periodic::make_room(std::size_t length) {
  // Narrow numbers are much quicker to divide.
  const auto narrow = static_cast<std::uint16_t>(std::min(length, kPadding));
  period = static_cast<std::uint16_t>(kPadding + narrow - 1) / narrow * length;
  if (const std::size_t size = std::max(period + kPadding, kPieces * kPiece); steps.size() < size) {
    steps.resize(size);
    mirrors.resize(size);
  }
  return steps.data();
}

void Periodic::repeat(std::size_t length) {
  if (length <= kShortWord) return repeat_short(length);
  const std::size_t size = period + kPadding;
  for (std::size_t at = length; at < size; at *= 2)
    std::copy_n(steps.data(), std::min(at, size - at), &steps[at]);
  std::transform(steps.data(), steps.data() + size, mirrors.data(), mirror_of);
}

// Where each record has its own key this is much of the work, so all copies have fixed sizes, and
// overlap. The word fills one piece, and that fills the rest.
void Periodic::repeat_short(std::size_t length) {
  std::int8_t* const to = steps.data();
  std::int8_t* const mirrors_to = mirrors.data();
  std::array<std::int8_t, kShortWord> word{};
  std::memcpy(word.data(), to, kShortWord);
  std::size_t stride = 0;
  for (; stride + length <= kPiece; stride += length)
    std::memcpy(to + stride + length, word.data(), kShortWord);
  std::array<std::int8_t, kPiece> piece{};
  std::array<std::int8_t, kPiece> mirrored{};
  std::memcpy(piece.data(), to, kPiece);
  std::ranges::transform(piece, mirrored.begin(), mirror_of);
  for (std::size_t i = 0; i < kPieces; ++i) {
    std::memcpy(to + i * stride, piece.data(), kPiece);
    std::memcpy(mirrors_to + i * stride, mirrored.data(), kPiece);
  }
}

bool Rotating::apply(const Messages& messages, Carry& carry, Buffer& out) const {
  carry.position = messages.kernels->rotate(key, messages.list, carry.position, messages.ascii,
                                            make_room(messages.list, out));
  return true;
}

void Rotating::tally(const Messages& messages, Tally& sum) const {
  for (const Message& message : messages.list)
    sum.count += messages.kernels->count_moves(key, message.text) + key.moves_at_line_end();
}

void Rotating::skip(const Tally& sum, Carry& carry) const {
  carry.position = (carry.position + sum.count) % key.period;
}

}  // namespace untwist
