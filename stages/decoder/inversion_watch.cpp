#include "stages/decoder/inversion_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/crack/inversion.hpp"
#include "core/crack/ranking.hpp"

namespace untwist {

void InversionWatch::see(std::string_view message, const Key& key, Results& results) {
  if (!active_ || message.empty()) return;
  // Two counts may agree on all of the key but its end.
  const std::size_t enough = std::min(160 + 2 * key.text.size(), kCrackSample);
  message = message.substr(0, enough - seen_);
  // A repeated line is no new evidence.
  if (sample_.find(message) == std::string::npos) sample_.append(message).push_back('\n');
  seen_ += message.size();
  if (seen_ == enough) conclude(key, results);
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
