// A sample converted to tokens, for the searches whose keys act on an alphabet.
#pragma once

#include <cstdint>
#include <vector>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/language/model.hpp"

namespace untwist {

/// One symbol of the text, as the model sees it.
struct Token {
  /// The symbol's index in the alphabet. For a symbol that the cipher leaves unchanged, it is the
  /// size of the alphabet plus the model's symbol.
  std::uint8_t number;
  bool counts;           ///< If false, the token is not scored and serves only as context.
  std::uint32_t offset;  ///< The byte offset in the text.
};

/// Whether the gaps in `text` look like word boundaries rather than fixed-size groups or line
/// breaks. `letters` is the alphabet of the language model.
bool has_words(std::string_view text, const Alphabet& alphabet, const Alphabet& letters);

struct Tokens {
  /// Gaps are omitted unless `may_have_gaps` is set and they look like word boundaries.
  Tokens(std::string_view sample, const LanguageModel& model, const Alphabet& symbols,
         bool may_have_gaps = true);

  bool is_keyed(const Token& token) const { return token.number < alphabet->size(); }
  /// Whether `token` is evidence for a key, because it is both keyed and scored.
  bool is_evidence(const Token& token) const { return token.counts && is_keyed(token); }
  /// Whether the index of coincidence is high enough for natural language. A short text gets the
  /// benefit of the doubt.
  bool has_high_coincidence() const;
  /// Returns, for each keyed token, how many times the key has advanced before it. Any other
  /// token has the value of the token before.
  std::vector<std::uint32_t> moves(Advance advance, Restart restart) const;

  std::string_view text;
  const Alphabet* alphabet;
  const Quadgrams* table;  ///< The quadgram table that suits the text, spaced or unspaced.
  std::vector<Token> list;
};

}  // namespace untwist
