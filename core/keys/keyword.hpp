// Keys that put an alphabet in another order: a keyword's distinct symbols, then the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/alphabet.hpp"
#include "core/random.hpp"

namespace untwist {

/// Each number below its size, once.
using Arrangement = std::vector<std::uint8_t>;

/// `keyword` is numbers below `size`.
Arrangement keyed_order(std::span<const std::uint8_t> keyword, std::size_t size);

/// The place of each number in `order`.
Arrangement places_in(std::span<const std::uint8_t> order);

/// The symbols with these indices.
std::string spelled(std::span<const std::uint8_t> symbols, const Alphabet& alphabet);

Arrangement random_order(std::size_t size, Random& random);

}  // namespace untwist
