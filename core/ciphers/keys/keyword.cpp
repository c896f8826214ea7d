#include "core/ciphers/keys/keyword.hpp"

#include <algorithm>
#include <cmath>

namespace untwist {

Indices keyed_order(const Indices& keyword, std::size_t size) {
  Indices order;
  order.reserve(size);
  std::vector<bool> taken(size);
  const auto take = [&](std::uint32_t symbol) {
    if (!taken[symbol]) order.push_back(symbol);
    taken[symbol] = true;
  };
  for (const std::uint32_t symbol : keyword) take(symbol);
  for (std::size_t symbol = 0; symbol < size; ++symbol) take(symbol);
  return order;
}

std::span<const std::uint8_t> keyword_of(const Arrangement& order) {
  std::size_t length = order.size() - 1;
  while (length > 1 && order[length - 1] < order[length]) --length;
  return std::span(order).first(std::max<std::size_t>(length, 1));
}

double bits_as_keyword(const Arrangement& order) {
  constexpr double kNextBits = 0.4;
  constexpr double kOtherBits = 2;
  std::vector<bool> taken(order.size());
  double bits = 0;
  for (std::size_t left = order.size(), next = 0; const std::uint8_t number : order) {
    while (taken[next]) next = (next + 1) % order.size();
    bits += number == next ? kNextBits : kOtherBits + std::log2(left);
    taken[next = number] = true;
    --left;
  }
  return bits;
}

double bits_of_order(std::size_t count, std::size_t size) {
  double bits = 0;
  for (std::size_t i = 0; i < count; ++i) bits += std::log2(size - i);
  return bits;
}

Arrangement places_in(std::span<const std::uint8_t> order) {
  Arrangement places(order.size());
  for (std::uint8_t place = 0; const std::uint8_t number : order) places[number] = place++;
  return places;
}

}  // namespace untwist
