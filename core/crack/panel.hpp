// The languages that have the same letters, and so compete for them. The first is the likeliest.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/crack/inquiry.hpp"

namespace untwist {

class Panel {
 public:
  void add(std::unique_ptr<Seat> seat) { seats_.push_back(std::move(seat)); }

  const Seat& first() const { return *seats_[0]; }
  const Alphabet& letters() const { return first().model().letters(); }

  /// The cheap searches run in every language before any slow one does. Only a glance gives
  /// nothing, and only a crib can leave no candidate.
  std::optional<std::vector<Candidate>> crack(const Errand& errand) const;

  /// The bits saved on `text` by the first of its languages that reads it better than noise, or
  /// else by the best.
  double saved_on(std::string_view text) const;

 private:
  std::vector<std::unique_ptr<Seat>> seats_;
};

}  // namespace untwist
