// Warns a `jayviru` user whose data was made with another count of inverted positions.
#pragma once

#include <string>
#include <string_view>

#include "core/key.hpp"
#include "stages/text/lines.hpp"
#include "stages/text/results.hpp"

namespace untwist {

/// It gathers the first messages as they pass, so no output waits for it, and judges them once.
class InversionWatch {
 public:
  explicit InversionWatch(bool active) : active_(active) {}

  bool is_active() const { return active_; }

  void see(std::string_view message, const Key& key, Results& results);
  void see(const Lines& messages, const Key& key, Results& results) {
    for (std::size_t i = 0; active_ && i < messages.size(); ++i) see(messages[i], key, results);
  }

  /// Judges what there is, since no more will come.
  void conclude(const Key& key, Results& results);

 private:
  bool active_;
  std::string sample_;
};

}  // namespace untwist
