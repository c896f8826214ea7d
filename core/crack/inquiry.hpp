// The searches of one text in one language, from the cheap to the costly.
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

/// What is asked about a text, whatever its language.
struct Errand {
  std::string_view text;  ///< Lines separated by LF.
  const Executor& executor;
  const Proposal& plain;  ///< Stands for a text that needs no key.
  const Crib* crib = nullptr;
  std::size_t wanted = 1;
  bool hasty = false;  ///< As a `Puzzle` is.
  /// A wider sample can be had, so it is not worth going beyond the quick searches.
  bool is_glance = false;
  /// If not null, the only slow searches and layers to be tried are this one's.
  const Candidate* only = nullptr;
};

/// Which views a step takes: those in the text's own order, or those that were reordered.
enum class Course : std::uint8_t { forwards, backwards };

/// Each step adds what it finds to the standings.
class Inquiry {
 public:
  Inquiry(const Errand& errand, const Seat& seat, Standings& standings)
      : errand_(errand), seat_(seat), standings_(standings) {}

  const LanguageModel& model() const { return seat_.model(); }

  /// Runs the quick searches on the text as it stands: all, or those of the cipher `only`.
  void search_quickly(const Cipher* only = nullptr);
  /// Whether a code can be peeled off a text too long for that to be chance. Then what the quick
  /// searches make of it, as it stands, is worthless.
  bool is_surely_coded();
  /// Runs the quick searches on the views that have layers peeled off.
  void search_under_layers(Course course);
  /// `cipher` is among the slow ones. A second call does nothing.
  void search_slowly(const Cipher* cipher, Course course);
  /// No search could make anything of the text. Decoding it then shows which messages are bad.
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
