// `crack --per-line` on lines of 60 characters, each with its own key.

#include "stages/text/cracking.hpp"

#include "bench/random_key.hpp"
#include "bench/support.hpp"
#include "pipeline/corpus/workload.hpp"

namespace untwist::bench {
namespace {

void time_cracking(benchmark::State& state, const std::string& cipher, std::uint64_t lines) {
  constexpr std::array kLines{"the ferry was late again so we walked home along the sea wal",
                              "nobody in the office could remember who had ordered the boxe",
                              "she put the letter in her pocket and went to find the garden",
                              "after the storm they found that the old bridge was still the"};
  Random random(1);
  Texts texts;
  for (std::uint64_t i = 0; i < scaled(lines); ++i) {
    const std::string plain = as_written(find_cipher(cipher), kLines[i % kLines.size()]);
    texts.cipher += encrypted_at_random(find_cipher(cipher), plain, 5, random) + '\n';
    texts.plain += plain + '\n';
  }
  const Workload workload(texts, [&](const Kernels& kernels) {
    return cracking({cipher}, {.per_line = true}, kernels);
  });
  const JobOptions job{.chunk_size = kPerLineChunkSize};
  workload.check(job);
  while (state.KeepRunning()) workload.run(job);
  report(state, workload.bytes(), workload.records());
}

[[maybe_unused]] const bool kCrackingAdded = [] {
  for (const auto& row : {std::pair{"caesar", 100'000},
                          {"twist", 100'000},
                          {"affine53", 20'000},
                          {"vigenere", 1'000}}) {
    add(fmt::format("crack/{}", row.first),
        [row](auto& state) { time_cracking(state, row.first, row.second); });
  }
  return true;
}();

}  // namespace
}  // namespace untwist::bench
