#include "core/ciphers/affine53.hpp"

#include <vector>

#include "core/crack/solvers/exhaustive.hpp"
#include "core/error.hpp"

namespace untwist::affine53 {
namespace {

Affine parse_pairs(std::string_view pairs) {
  if (!is_key_line(pairs)) {
    throw Failure(
        "{} takes four symbols separated by single spaces, such as 'h n A z' for h -> n and A -> "
        "z, not {}",
        kPairs.ref(), excerpt(pairs));
  }
  if (const auto key = solve(pairs)) return *key;
  throw Failure("{}", why_unsolved(pairs));
}

Key parse_key(const KeyOptions& options, Direction direction) {
  if (options[parameter::key] && options[kPairs])
    throw Failure("give {} or {}, not both", parameter::key.ref(), kPairs.ref());
  if (!options[kPairs])
    return affine_key(options, alphabet(), parse_affine(options.key_text(), kModulus), direction);

  const Affine solved = parse_pairs(*options[kPairs]);
  Key key = affine_key({{parameter::key, spell_affine(solved)}}, alphabet(), solved, direction);
  if (options[kPairs]->size() < kKeyLine)
    key.warnings.push_back({&kPairs, padding_warning(*options[kPairs])});
  return key;
}

std::string random_key(const RandomKeyRequest& request) {
  return spell_affine(random_affine(kModulus, request.random));
}

std::unique_ptr<Search> search(const SearchContext& context) {
  return exhaustive_search(context, alphabet(), all_affine(kModulus), spell_affine);
}

}  // namespace

constinit const Cipher cipher{
    .name = "affine53",
    .kind = CipherKind::contest,
    .summary = "an affine cipher (multiply by K, add L) on a-z, A-Z and the space",
    .key_form = "K,L",
    .example_key = "3,4",
    .parameters = {&parameter::key, &kPairs},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = search,
};

const Alphabet& alphabet() {
  static const Alphabet symbols(kSymbols);
  return symbols;
}

std::string why_unsolved(std::string_view key_line) {
  for (std::size_t at = 0; at < kKeyLine; at += 2) {
    if (number(key_line, at) >= 0) continue;
    return fmt::format(
        "the plaintext-ciphertext pairs contain {}; only a-z, A-Z and the space are allowed",
        character_at(key_line, at));
  }
  const char p1 = column(key_line, 0);
  const char c1 = column(key_line, 2);
  const char p2 = column(key_line, 4);
  const char c2 = column(key_line, 6);
  if (p1 != p2) {
    return fmt::format(
        "the pairs give the multiplier K = 0, which has no inverse: '{}' and '{}' both become '{}'",
        p1, p2, c1);
  }
  if (c1 != c2) {
    return fmt::format("the pairs contradict each other: '{}' becomes both '{}' and '{}'", p1, c1,
                       c2);
  }
  return fmt::format("the pair '{}', '{}' is repeated; the key needs two different pairs", p1, c1);
}

std::string padding_warning(std::string_view key_line) {
  return fmt::format(
      "the key line is shorter than 7 characters, so it is padded with spaces to '{:7}'", key_line);
}

std::shared_ptr<const Transform> all_keys(Direction direction) {
  std::vector<Substitution> table(kSymbols.size() * kSymbols.size());
  for (const Affine key : all_affine(kModulus))
    table[index_of(key)].add(alphabet(), key, direction);
  return substitution_transform(std::move(table));
}

}  // namespace untwist::affine53
