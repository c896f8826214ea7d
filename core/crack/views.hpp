// The texts in which a cipher may be hiding: below a title, within codes, or backwards.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

struct View {
  std::string text;
  std::string_view title{};  ///< The plain lines above it.
  std::vector<Step> layers{};
  double bits = 0;        ///< What it takes to name those two.
  bool is_coded = false;  ///< Another view has it with one more code peeled off.

  /// How many records the first layer divides the text into. Later layers work within each.
  std::size_t records = 1;

  bool is_reordered() const { return ends_in_reordering(layers); }
};

/// Completes the recipe of a `candidate` that was found in `view`, where it needs options that the
/// search took for granted. `plain` is a step that changes nothing.
void spell_out_units(Candidate& candidate, const View& view, const Step& plain, bool on_fields);

/// Each is cut to about a wide sample, and lasts as long as `text`. `layers` are as a `Roster`'s,
/// and `common` has the options for all.
std::vector<View> views_of(std::string_view text, std::span<const SearchContext> layers,
                           const SearchContext& common);

}  // namespace untwist
