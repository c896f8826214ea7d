// What `crack` may try, given the ciphers that were named and the options.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

struct Roster {
  struct Entry {
    const Cipher* cipher;
    std::shared_ptr<const Search> search;
  };

  /// `names` is "auto", or ciphers separated by commas. Throws `Failure` if the options do not fit
  /// them. `common` has no cipher. Unless the user has `insisted` on its language, ciphers drop out
  /// whose alphabet is not that language's.
  Roster(std::string_view names, const SearchContext& common, bool insisted);

  bool is_empty() const { return first.cipher == nullptr; }
  bool is_all_quick() const { return slow.empty() && layers.empty(); }

  // These two have the cheapest first.
  std::vector<Entry> quick;
  std::vector<Entry> slow;
  std::vector<SearchContext> layers;  ///< The ciphers that may be peeled off.
  SearchContext first;                ///< The first cipher of all.
};

}  // namespace untwist
