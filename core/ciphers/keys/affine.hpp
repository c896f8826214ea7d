// Keys of the form c = a p + b, which several ciphers share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/modular.hpp"
#include "core/random.hpp"
#include "core/recipe/key.hpp"

namespace untwist {

Key affine_key(KeyOptions options, const Alphabet& alphabet, Affine encryption,
               Direction direction);

/// Parses `A,B` and reduces both numbers modulo `modulus`. Throws `Failure` if `text` is malformed
/// or A has no inverse.
Affine parse_affine(std::string_view text, int modulus);
std::string spell_affine(Affine key);

// `all_affine` and `random_affine` return only invertible keys.
std::vector<Affine> all_affine(int modulus);
Affine random_affine(int modulus, Random& random);

}  // namespace untwist
