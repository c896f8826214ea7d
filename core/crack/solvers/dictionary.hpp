// Tries the words of a dictionary as the keywords of an alphabet or a square.

#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/ciphers/keys/keyword.hpp"

namespace untwist {

struct DictionaryWord {
  std::string_view word;
  Arrangement order;  ///< The word's distinct letters, and then the rest of the alphabet.
  int cost;
};

struct ArrangementHash {
  std::size_t operator()(const Arrangement& key) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(key.data()), key.size()});
  }
};

/// Remembers which word gives a key, so that the key is priced and printed as that word.
using WordsByKey = std::unordered_map<Arrangement, std::string_view, ArrangementHash>;

/// Returns the few words whose orders cost least, best first. Of equally good words, the more
/// common one comes first. There are none unless `alphabet` has nearly all of the letters a to z.
std::vector<DictionaryWord> best_words(const Alphabet& alphabet,
                                       const std::function<int(const Arrangement&)>& cost);

}  // namespace untwist
