// The edges that `crack` may follow from each node, given the named ciphers and the options.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

/// The key search of one cipher in one language and alphabet. It is constructed on first use.
struct Solver {
  SearchContext context;
  /// Whether its language is the likeliest one for its script. The others wait until it has failed.
  bool is_primary;
  /// If set, the solver applies only to a text that has one of these letters.
  std::optional<Alphabet> required_letters;
  bool lacks_capitals;       ///< If set, it applies only to a text without upper-case letters.
  bool is_identity = false;  ///< Whether its only key leaves the text unchanged.
  bool is_outer = false;     ///< Whether it runs `Cipher::outer_search`.

  const Search& search() const;

  mutable std::once_flag is_made{};
  mutable std::unique_ptr<Search> made{};
};

struct Edge {
  const Solver* solver;  ///< Null for the edge that removes a title or a layer.
  std::size_t pass;
  double milliseconds;
  /// Edges run in this order. It is the logarithm of the time, plus a share of the solver's prior.
  double priority;

  /// Whether this is the solver of `edge`, in a less likely language or alphabet.
  bool is_variant_of(const Edge& edge) const {
    return solver != nullptr && solver != edge.solver && !solver->is_primary && pass <= edge.pass &&
           solver->context.cipher == edge.solver->context.cipher &&
           solver->is_identity == edge.solver->is_identity && !edge.solver->is_outer;
  }
};

class SearchPlan {
 public:
  /// `names` is "auto" or a comma-separated list of ciphers. Throws `Failure` if the options do not
  /// apply to those ciphers. The first of `models` is the likeliest language.
  SearchPlan(std::string_view names, SearchOptions options,
             std::span<const LanguageModel* const> models, const Kernels& kernels);

  /// The context of the key that changes nothing, in the likeliest language.
  const SearchContext& identity() const { return solvers_[0].context; }

  const std::vector<Edge>& edges() const { return edges_; }  ///< In order of priority.
  std::span<const SearchContext> layers() const { return layers_; }
  /// Returns how many of those layers are codes.
  std::size_t codes() const;
  /// Whether any of the ciphers has a binary ciphertext.
  bool takes_bytes() const { return takes_bytes_; }

 private:
  enum class Role : std::uint8_t { identity, cipher, other_alphabet, outer };

  void add(const SearchContext& first, std::span<const LanguageModel* const> models, Role role);

  std::deque<Solver> solvers_;
  std::vector<Edge> edges_;
  std::vector<SearchContext> layers_;  ///< The ciphers that may be removed as outer layers.
  bool takes_bytes_ = false;
};

}  // namespace untwist
