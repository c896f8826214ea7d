// The key of a cipher that was applied on top of another. Its output is no language yet, so the key
// is estimated from statistics that the inner cipher preserves, and corrected once that is solved.

#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "core/crack/framing.hpp"
#include "core/crack/solvers/local_search.hpp"

namespace untwist {

struct OuterKey {
  Framing framing;
  Arrangement key;  ///< In the search's own representation.
  std::function<FoundKey(const Arrangement&)> spell;
  /// The only kind of cipher that may be inside, or `nullopt` for any recipe.
  std::optional<CipherKind> inner_kind{};
  /// Returns the keys that the statistics could have confused with a key. It may be empty.
  Neighbours neighbours{};
  /// Returns the neighbours that give nearly the same text, but shifted by a few letters. A
  /// repeating key inside has to be found again for each. It may be empty.
  Neighbours rotations{};
};

/// Whether over five in six visible characters are letters. The statistics that give an outer key
/// are reliable only for such a text.
bool is_mostly_letters(std::string_view text, const LanguageModel& model);

/// Returns the node in which the key `outer` of the cipher of `context` has been removed.
std::optional<Node> with_outer_key_removed(const Node& parent, const SearchContext& context,
                                           const OuterKey& outer);

/// Returns the key of a transposition as one that has a substitution inside.
OuterKey as_outer_key(const Candidate& transposition);

/// Offers the key of `inner` beneath the likelier neighbours of `outer`, and returns the best of
/// those outer keys. `task` has the outer cipher and its input. `nodes` keeps the nodes that the
/// new candidates refer to.
Arrangement corrected_outer_key(const Task& task, OuterKey outer, const Candidate& inner,
                                std::list<Node>& nodes);

}  // namespace untwist
