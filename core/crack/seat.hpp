// The context for cracking in one language: its model, prior and search plan. The searches are
// constructed on first use.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "core/crack/roster.hpp"

namespace untwist {

class Seat {
 public:
  /// `bits` is the prior of the language of `common`, as a cost in bits. It is 0 for the user's
  /// choice or the default language.
  Seat(std::string_view names, SearchContext common, double bits);

  const SearchContext& common() const { return common_; }
  const LanguageModel& model() const { return *common_.model; }
  double bits() const { return bits_; }

  /// Returns the search plan. Throws `Failure` if the options do not apply to the ciphers.
  const Roster& roster() const {
    std::call_once(set_up_, [this] { roster_.emplace(names_, common_, bits_ == 0); });
    return *roster_;
  }

 private:
  std::string names_;
  SearchContext common_;  ///< Its `cipher` is null.
  double bits_;
  mutable std::once_flag set_up_;
  mutable std::optional<Roster> roster_;
};

}  // namespace untwist
