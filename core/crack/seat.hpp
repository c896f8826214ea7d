// One language in which a text may be cracked. Its searches are set up when they are first needed.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "core/crack/roster.hpp"

namespace untwist {

class Seat {
 public:
  /// It takes `bits` to name the language of `common`. One that takes none is the user's choice, or
  /// the default.
  Seat(std::string_view names, SearchContext common, double bits);

  const SearchContext& common() const { return common_; }
  const LanguageModel& model() const { return *common_.model; }
  double bits() const { return bits_; }

  /// Throws `Failure` if the options do not fit the ciphers.
  const Roster& roster() const {
    std::call_once(set_up_, [this] { roster_.emplace(names_, common_, bits_ == 0); });
    return *roster_;
  }

 private:
  std::string names_;
  SearchContext common_;  ///< Without a cipher.
  double bits_;
  mutable std::once_flag set_up_;
  mutable std::optional<Roster> roster_;
};

}  // namespace untwist
