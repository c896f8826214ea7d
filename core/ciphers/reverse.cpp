// The `reverse` cipher writes the message backwards.

#include "core/ciphers/transforms/transposition.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::reverse {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  const auto backwards = [](std::size_t count, auto visit) {
    while (count > 0) visit(--count);
  };
  return transposition_key(options, Move::all, backwards, direction);
}

}  // namespace

constinit const Cipher cipher{
    .name = "reverse",
    .kind = CipherKind::transposition,
    .summary = "writes the message backwards",
    .parameters = {&parameter::alphabet, &parameter::unit, &parameter::move},
    .parse_key = parse_key,
    .layer_kind = LayerKind::order,
    .prior_bits = 4,
    .scan = {.keys_for_words = without_key},
};

}  // namespace untwist::reverse
