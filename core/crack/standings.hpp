// Chooses among the answers of searches that were ranked apart: in several languages, and on
// different views of one text.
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
  /// `text` is the whole, with any title. `usual` is the language that is tried first.
  Standings(std::string_view text, const LanguageModel& usual) : text_(text), usual_(&usual) {}

  /// Takes a ranking's candidates. It took `named_bits` to name their language, title and layers.
  void add(std::vector<Candidate> found, double named_bits);
  void clear() { *this = Standings(text_, *usual_); }

  bool empty() const { return rankings_.empty(); }
  /// Whether no other search need be asked, in the leader's language.
  bool has_clear_leader() const;
  /// The same, without any layer.
  bool is_clear_as_it_stands() const;
  /// The same, in any language.
  bool is_final() const;
  /// The leader's cipher, if it is sure enough for other languages to try only that; or else null.
  /// A `hasty` search asks for less.
  const Cipher* found_cipher(bool hasty) const;
  /// Whether a search in that language could do better: the slow one of `cipher`, or else the
  /// quick ones. If it `needs_sign`, the best guess so far has to read better in it, unless it is
  /// the usual one.
  bool is_open_to(const LanguageModel& model, bool needs_sign,
                  const Cipher* cipher = nullptr) const;
  /// Whether the best of some guesses could read better in that language, and still matters.
  bool points_to(const LanguageModel& model, const std::function<bool(const Candidate&)>& is_among);

  /// The best first, one for each plaintext.
  std::vector<Candidate> finish(std::size_t wanted) &&;

 private:
  struct Ranked {
    std::vector<Candidate> found;  ///< Never empty.
    double named_bits;
    std::optional<double> bits{};  ///< Of the first. Most texts have one ranking, and do without.
  };

  const Candidate& leader() const { return rankings_[leader_].found[0]; }
  /// Of the whole explanation, on one scale for all.
  double bits_of(const Candidate& candidate, double named_bits) const;
  double bits_of(Ranked& ranked) const;
  bool beats_leader(Ranked& ranked);

  std::string_view text_;
  const LanguageModel* usual_;
  std::vector<Ranked> rankings_;
  std::size_t leader_ = 0;
};

}  // namespace untwist
