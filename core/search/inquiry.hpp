// What follows when the quick searches have not settled a text: layers, and the slow searches.
#pragma once

#include <string_view>
#include <vector>

#include "core/search/roster.hpp"

namespace untwist {

struct InquiryMeans {
  const Roster& roster;
  const SearchContext& common;  ///< Without a cipher.
  const Proposal& plain;        ///< Stands for a text that needs no key.
  const Helpers& helpers;
  /// If not null, only this one's cipher and layers are tried.
  const Candidate* only = nullptr;
};

/// Goes from the cheap to the costly, and stops at a clear answer. The quick searches gave `so_far`
/// for `first`, which is the start of `text`. Only a crib can leave no candidate.
std::vector<Candidate> inquire(const InquiryMeans& means, std::string_view text,
                               const Puzzle& first, std::vector<Candidate> so_far);

}  // namespace untwist
