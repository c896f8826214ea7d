// Finds the possible positions of a crib in a ciphertext whose symbols have not been moved.
#pragma once

#include <cstddef>
#include <vector>

#include "core/crack/crib.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {

/// A constraint from the crib: a token, and the plaintext symbol that it must decrypt to.
struct Constraint {
  std::size_t token;
  int plain;
};

/// Returns the constraints for each possible position of the crib.
std::vector<std::vector<Constraint>> crib_places(const Crib& crib, const Tokens& tokens);

}  // namespace untwist
