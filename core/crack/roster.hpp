// The search plan: the searches and layers that `crack` may try, given the named ciphers and the
// options.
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

  /// `names` is "auto" or a comma-separated list of ciphers. Throws `Failure` if the options do not
  /// apply to those ciphers. `common` has no cipher set. Ciphers that cannot use the language's
  /// alphabet are omitted, unless the user named them and chose the language (`insisted`).
  Roster(std::string_view names, const SearchContext& common, bool insisted);

  bool is_empty() const { return first.cipher == nullptr; }
  bool is_all_quick() const { return slow.empty() && layers.empty(); }

  // The fast and the expensive searches. Each list is sorted with the cheapest first.
  std::vector<Entry> quick;
  std::vector<Entry> slow;
  std::vector<SearchContext> layers;  ///< The ciphers that may be removed as outer layers.
  SearchContext first;                ///< The context of the first cipher that was chosen.
};

}  // namespace untwist
