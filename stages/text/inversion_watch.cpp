#include "stages/text/inversion_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/ciphers/jayviru_inversion.hpp"
#include "core/search/ranking.hpp"

namespace untwist {

void InversionWatch::see(std::string_view message, const Key& key, Results& results) {
  if (!active_ || message.empty()) return;
  // Two counts may agree on all of the key but its end.
  const std::size_t enough = std::min(160 + 2 * key.spelling.key->size(), kCrackSample);
  sample_.append(message.substr(0, enough - sample_.size())).push_back('\n');
  if (sample_.size() >= enough) conclude(key, results);
}

void InversionWatch::conclude(const Key& key, Results& results) {
  if (!std::exchange(active_, false)) return;
  if (const auto better = better_inversion(key, std::exchange(sample_, ""))) {
    results.note(
        {Severity::warning, 0,
         fmt::format("this reads as English only with --inverted {}; the default is all-but-last",
                     *better)});
  }
}

}  // namespace untwist
