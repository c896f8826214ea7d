// Runs the searches for one text in one language, from the cheapest to the most expensive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/crack/seat.hpp"
#include "core/crack/standings.hpp"
#include "core/crack/views.hpp"

namespace untwist {

/// A request to crack one text. It does not depend on the language.
struct Errand {
  std::string_view text;  ///< Lines separated by LF.
  const Executor& executor;
  const Proposal& plain;  ///< The identity key, for a text that is already plaintext.
  const Crib* crib = nullptr;
  std::size_t wanted = 1;
  bool hasty = false;  ///< Selects fast mode; see `Puzzle::hasty`.
  /// If true, the caller can supply a larger sample, so only the fast searches are worth running.
  bool is_glance = false;
  /// If not null, only this candidate's expensive searches and layers are tried.
  const Candidate* only = nullptr;
};

/// Selects the views that a step searches: those in the text's original order, or the reordered
/// ones.
enum class Course : std::uint8_t { forwards, backwards };

/// The state of the searches for one text in one language. Each step adds its candidates to the
/// shared `Standings`.
class Inquiry {
 public:
  Inquiry(const Errand& errand, const Seat& seat, Standings& standings)
      : errand_(errand), seat_(seat), standings_(standings) {}

  const LanguageModel& model() const { return seat_.model(); }

  /// Runs the fast searches on the unmodified text. If `only` is not null, it runs only that
  /// cipher's searches.
  void search_quickly(const Cipher* only = nullptr);
  /// Whether the text is valid in some encoding and is too long for that to be chance. If so, the
  /// results of the fast searches on the unmodified text are meaningless.
  bool is_surely_coded();
  /// Runs the fast searches on the views that have had layers removed.
  void search_under_layers(Course course);
  /// Runs the search for `cipher`, which must be an expensive one. A second call with the same
  /// arguments does nothing.
  void search_slowly(const Cipher* cipher, Course course);
  /// Adds an arbitrary key, for when no search produced a candidate. Decoding with that key then
  /// reports which messages are invalid.
  void add_any_key();

 private:
  const std::vector<View>& views();
  bool allows(const Cipher* cipher) const;
  Puzzle puzzle_of(std::string_view text) const;
  Puzzle puzzle_in(const View& view, Depth depth) const;
  void try_title(std::span<const Roster::Entry> searches, const Puzzle& whole,
                 std::vector<Candidate>& best) const;
  void enter(const View& view, std::vector<Candidate> found);
  double handicap(const View& view, const Candidate& best) const;

  const Errand& errand_;
  const Seat& seat_;
  Standings& standings_;
  std::optional<std::vector<View>> views_;
  std::set<std::pair<const Cipher*, Course>> tried_;
};

}  // namespace untwist
