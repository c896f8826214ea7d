// A group of languages that share an alphabet, and so compete to explain the same letters. The
// first language is the most likely.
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

  /// Runs the fast searches in every language before any expensive search. It returns `nullopt`
  /// only if `errand.is_glance` is set, and an empty list only if there is a crib.
  std::optional<std::vector<Candidate>> crack(const Errand& errand) const;

  /// Returns the bits saved on `text` by the first language in which it scores better than noise.
  /// If there is no such language, returns the highest saving.
  double saved_on(std::string_view text) const;

 private:
  std::vector<std::unique_ptr<Seat>> seats_;
};

}  // namespace untwist
