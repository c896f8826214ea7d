// Keys that put an alphabet in another order: a keyword's distinct symbols, then the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "core/text/alphabet.hpp"

namespace untwist {

/// Each number below its size, once. Searches keep their keys so small.
using Arrangement = std::vector<std::uint8_t>;

/// `keyword` is numbers below `size`.
Indices keyed_order(const Indices& keyword, std::size_t size);

/// The shortest keyword that gives `order`.
std::span<const std::uint8_t> keyword_of(const Arrangement& order);

/// What it takes to write `order` down, if most of its numbers are the next that is still free.
/// That is so for a keyword, also where the rest goes on from the word's last letter.
double bits_as_keyword(const Arrangement& order);

/// The bits of choosing `count` things in order, out of `size`.
double bits_of_order(std::size_t count, std::size_t size);

/// The place of each number in `order`.
Arrangement places_in(std::span<const std::uint8_t> order);

/// The symbols with these indices.
std::string spelled(const auto& symbols, const Alphabet& alphabet) {
  std::string word;
  for (const auto symbol : symbols) word += alphabet.spelling(static_cast<int>(symbol));
  return word;
}

// The standard does not say how its own shuffle draws.
template <typename Order = Arrangement>
Order random_order(std::size_t size, Random& random) {
  Order order(size);
  std::iota(order.begin(), order.end(), 0);
  for (; size > 1; --size) std::swap(order[size - 1], order[random.below(size)]);
  return order;
}

}  // namespace untwist
