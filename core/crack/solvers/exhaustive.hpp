// The searches for key spaces that are small enough to enumerate.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/crack/framing.hpp"
#include "core/modular.hpp"

namespace untwist {

/// Returns the trivial search for a cipher that has no key.
std::unique_ptr<Search> keyless_search(const SearchContext& context);

/// The `Cipher::keys_around_code` of such a cipher.
inline std::vector<FoundKey> keyless_around_code(const SearchContext& /*context*/,
                                                 const Node& /*node*/) {
  return {FoundKey()};
}

/// `spell` formats each of `keys` in the syntax of `--key`. With `is_outer`, the search is a
/// `Cipher::outer_search`.
std::unique_ptr<Search> exhaustive_search(const SearchContext& context, const Alphabet& alphabet,
                                          std::span<const Affine> keys,
                                          std::string (*spell)(Affine), bool is_outer = false);

}  // namespace untwist
