// `rot47`: each visible ASCII character is exchanged with the one half of them away.

#include <numeric>
#include <string>

#include "core/keys/affine.hpp"
#include "core/registry.hpp"
#include "core/search/exhaustive.hpp"

namespace untwist::rot47 {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  std::string symbols('~' - '!' + 1, '\0');
  std::iota(symbols.begin(), symbols.end(), '!');
  return affine_key(options, Alphabet(symbols), {1, 47}, direction);
}

}  // namespace

constinit const Cipher cipher{
    .name = "rot47",
    .summary = "c = p + 47 over the characters ! to ~",
    .parse_key = parse_key,
    .search = only_key,
};

}  // namespace untwist::rot47
