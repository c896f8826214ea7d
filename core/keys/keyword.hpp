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
std::string spelled(std::span<const std::uint8_t> symbols, const Alphabet& alphabet);

Arrangement random_order(std::size_t size, Random& random);

}  // namespace untwist
