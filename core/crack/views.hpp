// The derived texts (views) in which to search for a cipher: the text below a title, the text after
// encodings are removed, and the text reversed.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

struct View {
  std::string text;
  std::string_view title{};  ///< The plaintext lines above `text`.
  std::vector<Step> layers{};
  double bits = 0;        ///< The cost of specifying the title and the layers.
  bool is_coded = false;  ///< Whether another view has this text with one more encoding removed.

  /// How many records the first layer divides the text into. Later layers work within each.
  std::size_t records = 1;

  bool is_reordered() const { return ends_in_reordering(layers); }
};

/// Completes the recipe of a `candidate` that was found in `view`, by adding options that the
/// search assumed implicitly. `plain` is a step that changes nothing.
void spell_out_units(Candidate& candidate, const View& view, const Step& plain, bool on_fields);

/// Returns the views of `text`. Each is truncated to about `kWideSample` bytes, and is valid as
/// long as `text` is. `layers` is as in `Roster::layers`, and `common` holds the options that apply
/// to all layers.
std::vector<View> views_of(std::string_view text, std::span<const SearchContext> layers,
                           const SearchContext& common);

}  // namespace untwist
