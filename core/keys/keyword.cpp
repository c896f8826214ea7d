#include "core/keys/keyword.hpp"

#include <utility>

namespace untwist {

Arrangement keyed_order(std::span<const std::uint8_t> keyword, std::size_t size) {
  Arrangement order;
  std::vector<bool> taken(size);
  const auto take = [&](std::uint8_t symbol) {
    if (!taken[symbol]) order.push_back(symbol);
    taken[symbol] = true;
  };
  for (const std::uint8_t symbol : keyword) take(symbol);
  for (std::size_t symbol = 0; symbol < size; ++symbol) take(symbol);
  return order;
}

Arrangement places_in(std::span<const std::uint8_t> order) {
  Arrangement places(order.size());
  for (std::uint8_t place = 0; const std::uint8_t number : order) places[number] = place++;
  return places;
}

std::string spelled(std::span<const std::uint8_t> symbols, const Alphabet& alphabet) {
  std::string word;
  for (const std::uint8_t symbol : symbols) word += alphabet.spelling(symbol);
  return word;
}

// The standard does not say how its own shuffle draws.
Arrangement random_order(std::size_t size, Random& random) {
  Arrangement order = keyed_order({}, size);
  for (; size > 1; --size) std::swap(order[size - 1], order[random.below(size)]);
  return order;
}

}  // namespace untwist
