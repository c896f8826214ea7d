// The `caesar` cipher shifts every symbol by the same amount.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/ciphers/keys/affine.hpp"
#include "core/crack/solvers/exhaustive.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::caesar {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  const std::string_view text = options.key_text();
  const auto shift = parse_residue(text, alphabet.size());
  if (!shift) throw Failure("the key {} is not an integer, such as 3 or -1", excerpt(text));
  return affine_key(options, alphabet, {1, *shift}, direction);
}

std::string random_key(const RandomKeyRequest& request) {
  return std::to_string(1 +
                        request.random.below(std::max(request.options.symbols().size() - 1, 1)));
}

template <bool IsOuter>
std::unique_ptr<Search> search(const SearchContext& context) {
  const Alphabet alphabet = context.options.known.symbols();
  std::vector<Affine> shifts(alphabet.size());
  for (int b = 0; Affine & shift : shifts) shift.b = b++;
  return exhaustive_search(
      context, alphabet, shifts, [](Affine key) { return std::to_string(key.b); }, IsOuter);
}

std::vector<FoundKey> keys_around_code(const SearchContext& context, const Node& /*node*/) {
  std::vector<FoundKey> keys;
  for (int size = context.options.known.symbols().size(), shift = 1; shift < size; ++shift)
    keys.push_back({std::to_string(shift), std::log2(size)});
  return keys;
}

std::vector<std::string> all_shifts() {
  std::vector<std::string> keys;
  for (int shift = 1; shift < Alphabet::latin().size(); ++shift)
    keys.push_back(std::to_string(shift));
  return keys;
}

}  // namespace

constinit const Cipher cipher{
    .name = "caesar",
    .kind = CipherKind::substitution,
    .summary = "shifts each letter along the alphabet by the key",
    .key_form = "an integer",
    .example_key = "3",
    .parameters = {&parameter::key, &parameter::alphabet},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = search<false>,
    .outer_search = search<true>,
    .keys_around_code = keys_around_code,
    .other_alphabets = {{"abcdefghijklmnopqrstuvwxyz0123456789", 4},
                        {"[:graph:]", 6},
                        {"[:print:]", 6}},
    .neutral_key = "0",
    .scan = {.keys_for_words = all_shifts},
};

}  // namespace untwist::caesar
