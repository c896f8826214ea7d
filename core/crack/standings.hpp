// The combined set of candidates. It chooses among results that were ranked separately, in several
// languages and on different views of one text. The best candidate so far is called the leader.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/crack/candidate.hpp"

namespace untwist {

class Standings {
 public:
  /// `text` is the whole text, including any title. `usual` is the language that is tried first.
  Standings(std::string_view text, const LanguageModel& usual) : text_(text), usual_(&usual) {}

  /// Adds the candidates of one ranking. `named_bits` is the cost of specifying their language,
  /// title and layers.
  void add(std::vector<Candidate> found, double named_bits);
  void clear() { *this = Standings(text_, *usual_); }

  bool empty() const { return rankings_.empty(); }
  /// Whether the leader is good enough that no further search is needed in its language.
  bool has_clear_leader() const;
  /// Like `has_clear_leader`, but the leader must also involve no layers.
  bool is_clear_as_it_stands() const;
  /// Whether the leader is good enough that no further search is needed in any language.
  bool is_final() const;
  /// Returns the leader's cipher if it is certain enough for other languages to try only that
  /// cipher, and null otherwise. Fast mode (`hasty`) has a lower threshold.
  const Cipher* found_cipher(bool hasty) const;
  /// Whether a search in the language of `model` could beat the leader. This refers to the
  /// expensive search for `cipher`, or to the fast searches if `cipher` is null. If `needs_sign` is
  /// set, the leader's plaintext must also show signs of scoring better in that language, unless it
  /// is the usual language.
  bool is_open_to(const LanguageModel& model, bool needs_sign,
                  const Cipher* cipher = nullptr) const;
  /// Whether the best of the candidates selected by `is_among` could score better in the language
  /// of `model`, and could still change the result.
  bool points_to(const LanguageModel& model, const std::function<bool(const Candidate&)>& is_among);

  /// Returns one candidate per distinct plaintext, best first.
  std::vector<Candidate> finish(std::size_t wanted) &&;

 private:
  struct Ranked {
    std::vector<Candidate> found;  ///< Never empty.
    double named_bits;
    /// The cost of the first candidate. It is computed lazily, because most texts have only one
    /// ranking and never need it.
    std::optional<double> bits{};
  };

  const Candidate& leader() const { return rankings_[leader_].found[0]; }
  /// Returns the total description length, on a scale that is comparable across rankings.
  double bits_of(const Candidate& candidate, double named_bits) const;
  double bits_of(Ranked& ranked) const;
  bool beats_leader(Ranked& ranked);

  std::string_view text_;
  const LanguageModel* usual_;
  std::vector<Ranked> rankings_;
  std::size_t leader_ = 0;
};

}  // namespace untwist
