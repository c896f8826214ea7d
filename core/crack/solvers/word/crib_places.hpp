// Where a crib could stand in a ciphertext whose symbols each keep their place.
#pragma once

#include <cstddef>
#include <vector>

#include "core/crack/tokens.hpp"

namespace untwist {

/// A token, and the symbol that it has to become.
struct Demand {
  std::size_t token;
  int plain;
};

/// The demands of each place.
std::vector<std::vector<Demand>> crib_places(const Crib& crib, const Tokens& tokens);

}  // namespace untwist
