// Benchmarks `scan --replace` on a log that is full of hashes, tokens, paths and class names.

#include "stages/scan/scanning.hpp"

#include <fmt/core.h>

#include "bench/support.hpp"
#include "core/random.hpp"

namespace untwist::bench {
namespace {

std::string innocent_event(Random& random) {
  const auto token = [&](std::string_view characters, std::size_t size) {
    std::string text(size, ' ');
    for (char& c : text) c = characters[random.below(characters.size())];
    return text;
  };
  const auto hex = [&](std::size_t size) { return token("0123456789abcdef", size); };
  switch (random.below(6)) {
    case 0:
      return "pushed layer " + hex(64);
    case 1:
      return fmt::format("trace {}-{}-{} ended", hex(8), hex(4), hex(12));
    case 2:
      return "issued token " +
             token("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 40);
    case 3:
      return fmt::format("PUT /accounts/{}/preferences/notifications 204", random.below(1'000'000));
    case 4:
      return "thrown by net.sample.queue.DeliveryAttemptScheduler.reschedulePending";
    default:
      return "the disk is nearly full, so old snapshots will be removed";
  }
}

/// One line in `interval` has a base64 string.
void time_scan(benchmark::State& state, std::size_t interval,
               const std::vector<std::string>& words) {
  Random random(1);
  Texts texts;
  for (std::size_t i = 0; texts.cipher.size() < scaled(64 << 20); ++i) {
    const std::string line = fmt::format("Mar  4 09:{:02}:{:02} node{} {}", i / 60 % 60, i % 60,
                                         i % 7, innocent_event(random));
    const bool hides = i % interval == 0;
    texts.cipher += line + (hides ? " note=Y2hhbmdlIHRoZSBwYXNzd29yZCB0b2RheQ==\n" : "\n");
    texts.plain += line + (hides ? " note=change the password today\n" : "\n");
  }
  const Workload workload(texts, [&](const Kernels& kernels) {
    return scanning({.words = words, .replaces = true}, kernels);
  });
  time_workload(state, workload);
}

[[maybe_unused]] const bool kScanningAdded = [] {
  add("scan/rare", [](auto& state) { time_scan(state, 2000, {}); });
  add("scan/rare/word", [](auto& state) { time_scan(state, 2000, {"password"}); });
  add("scan/every-line", [](auto& state) { time_scan(state, 1, {}); });
  return true;
}();

}  // namespace
}  // namespace untwist::bench
