#include "core/crack/panel.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace untwist {
namespace {

/// Schedules the searches for one text across the languages of a `Panel`.
class Hearing {
 public:
  Hearing(std::span<const std::unique_ptr<Seat>> seats, const Errand& errand)
      : seats_(seats), errand_(errand), standings_(errand.text, seats[0]->model()) {}
  Hearing(const Hearing&) = delete;
  Hearing& operator=(const Hearing&) = delete;
  ~Hearing() {
    if (!inquiries_.empty() && errand_.executor.progress) errand_.executor.progress({});
  }

  std::optional<std::vector<Candidate>> run() && {
    Inquiry(errand_, *seats_[0], standings_).search_quickly();
    if (!standings_.is_final()) {
      if (errand_.is_glance && !is_settled()) return std::nullopt;
      inquiries_.reserve(seats_.size());
      for (const auto& seat : seats_) inquiries_.emplace_back(errand_, *seat, standings_);
      go_on_cheaply();
      if (errand_.is_glance && !is_settled()) return std::nullopt;
      if (!is_settled()) go_backwards();
      if (!is_settled()) go_on_slowly();
    }
    return std::move(standings_).finish(errand_.wanted);
  }

 private:
  const Roster& roster() const { return seats_[0]->roster(); }
  bool is_settled() const { return roster().is_all_quick() || standings_.has_clear_leader(); }

  // The first language often finds the right key, but with low confidence. The other languages in
  // which that plaintext could score better are therefore tried first.
  void go_on_cheaply() {
    const bool is_coded = !is_settled() && inquiries_[0].is_surely_coded();
    if (is_coded) standings_.clear();
    if (!is_settled()) inquiries_[0].search_under_layers(Course::forwards);
    std::vector<bool> is_done(inquiries_.size());
    for (const bool needs_sign : {true, false}) {
      for (std::size_t i = 1; i < inquiries_.size(); ++i) {
        if (is_done[i] || !standings_.is_open_to(inquiries_[i].model(), needs_sign)) continue;
        is_done[i] = true;
        if (!is_coded) inquiries_[i].search_quickly(standings_.found_cipher(errand_.hasty));
        if (!standings_.is_clear_as_it_stands())
          inquiries_[i].search_under_layers(Course::forwards);
      }
    }
  }

  void go_backwards() {
    inquiries_[0].search_under_layers(Course::backwards);
    for (Inquiry& other : std::span(inquiries_).subspan(1)) {
      if (standings_.points_to(other.model(), &Candidate::is_reordered))
        other.search_under_layers(Course::backwards);
    }
  }

  void go_on_slowly() {
    for (const bool longest : {false, true}) {
      for (const Course course : {Course::forwards, Course::backwards}) {
        for (Inquiry& inquiry : inquiries_) go_through(inquiry, longest, course);
      }
    }
    if (standings_.empty() && errand_.crib == nullptr) inquiries_[0].add_any_key();
  }

  void go_through(Inquiry& inquiry, bool longest, Course course) {
    const bool reordered = course == Course::backwards;
    // These searches would take too long in every language, so they need a sign that it fits.
    const bool needs_sign = errand_.hasty || longest || reordered;
    for (const Roster::Entry& entry : roster().slow) {
      const Cipher* const cipher = entry.cipher;
      if ((entry.search->cost() == Search::Cost::long_climb) != longest ||
          !standings_.is_open_to(inquiry.model(), needs_sign, cipher))
        continue;
      inquiry.search_slowly(cipher, course);
      const auto is_its_find = [&](const Candidate& guess) {
        return guess.cipher == cipher && guess.is_reordered() == reordered;
      };
      for (Inquiry& other : inquiries_) {
        if (standings_.points_to(other.model(), is_its_find)) other.search_slowly(cipher, course);
      }
    }
  }

  std::span<const std::unique_ptr<Seat>> seats_;
  const Errand& errand_;
  Standings standings_;
  /// One per language, or empty if the first language's fast searches are conclusive.
  std::vector<Inquiry> inquiries_;
};

}  // namespace

std::optional<std::vector<Candidate>> Panel::crack(const Errand& errand) const {
  return Hearing(seats_, errand).run();
}

double Panel::saved_on(std::string_view text) const {
  double most = -HUGE_VAL;
  for (const auto& seat : seats_) {
    if (most <= 0) most = std::max(most, score_text(seat->model(), text).saved());
  }
  return most;
}

}  // namespace untwist
