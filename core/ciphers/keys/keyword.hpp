// Keys that permute an alphabet: a keyword's distinct symbols come first, followed by the rest.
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

/// A key in the compact form that searches use. In this file it is a permutation of the numbers
/// from 0 to its size - 1. Elsewhere it may be a list of shifts, letters or bytes.
using Arrangement = std::vector<std::uint8_t>;

/// Returns the permutation that `keyword` defines. Its elements must be less than `size`.
Indices keyed_order(const Indices& keyword, std::size_t size);

/// The shortest keyword that gives `order`.
std::span<const std::uint8_t> keyword_of(const Arrangement& order);

/// The description length of `order` in bits, in a code that is short if most elements are the next
/// unused number after the previous element. That holds for a keyword alphabet, including the
/// variant in which the remaining letters continue from the keyword's last letter.
double bits_as_keyword(const Arrangement& order);

/// The number of bits needed to specify an ordered selection of `count` items out of `size`.
double bits_of_order(std::size_t count, std::size_t size);

/// Returns the inverse permutation, which gives the position of each number in `order`.
Arrangement places_in(std::span<const std::uint8_t> order);

/// Converts a sequence of alphabet indices to text.
std::string spelled(const auto& symbols, const Alphabet& alphabet) {
  std::string word;
  for (const auto symbol : symbols) word += alphabet.spelling(static_cast<int>(symbol));
  return word;
}

// `std::shuffle` is not used, because its results may differ between standard libraries.
template <typename Order = Arrangement>
Order random_order(std::size_t size, Random& random) {
  Order order(size);
  std::iota(order.begin(), order.end(), 0);
  for (; size > 1; --size) std::swap(order[size - 1], order[random.below(size)]);
  return order;
}

}  // namespace untwist
