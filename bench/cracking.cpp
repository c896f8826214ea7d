// Benchmarks `crack --per-line` on lines of 60 characters that each have their own key, and
// compares `crack` with `decode` on a large input.

#include "stages/crack/cracking.hpp"

#include "bench/random_key.hpp"
#include "bench/support.hpp"
#include "pipeline/corpus/workload.hpp"

namespace untwist::bench {
namespace {

struct Row {
  const char* name;
  const char* asked;
  /// The lines use these in rotation. A null entry leaves its line unencrypted.
  std::vector<const char*> ciphers;
  std::uint64_t lines;
};

void time_lines(benchmark::State& state, const Row& row) {
  constexpr std::array kLines{"the ferry was late again so we walked home along the sea wal",
                              "nobody in the office could remember who had ordered the boxe",
                              "she put the letter in her pocket and went to find the garden",
                              "after the storm they found that the old bridge was still the"};
  Random random(1);
  Texts texts;
  for (std::uint64_t i = 0; i < scaled(row.lines); ++i) {
    const char* name = row.ciphers[i % row.ciphers.size()];
    std::string plain = kLines[i % kLines.size()];
    if (name != nullptr) plain = as_written(find_cipher(name), plain);
    texts.cipher +=
        (name != nullptr ? encrypted_at_random(find_cipher(name), plain, 5, random) : plain) + '\n';
    texts.plain += plain + '\n';
  }
  const Workload workload(texts, [&](const Kernels& kernels) {
    return cracking({row.asked}, {.per_line = true}, kernels);
  });
  time_workload(state, workload, {.chunk_size = kPerLineChunkSize});
}

/// Times `crack` or `decode` on an input with one key. The extra time that `crack` takes is for its
/// single key search and for checking samples of the later input.
void time_one_key(benchmark::State& state, const std::string& cipher, bool cracks) {
  const CipherOptions options = with_example_key({cipher});
  const auto decoders = [&](const Kernels& kernels) {
    return cracks ? cracking({cipher}, {}, kernels) : choose_decoder(options, kernels);
  };
  const Workload workload(whole_corpus(options, {.size = scaled(512 << 20)}), decoders);
  time_workload(state, workload);
}

[[maybe_unused]] const bool kCrackingAdded = [] {
  for (const Row& row : std::vector<Row>{{"caesar", "caesar", {"caesar"}, 100'000},
                                         {"twist", "twist", {"twist"}, 100'000},
                                         {"affine53", "affine53", {"affine53"}, 20'000},
                                         {"vigenere", "vigenere", {"vigenere"}, 2'000},
                                         {"auto-plain", "auto", {nullptr}, 20'000},
                                         {"auto-simple",
                                          "auto",
                                          {"caesar", "rot13", "rot47", "atbash", "affine", "twist"},
                                          20'000}}) {
    add(fmt::format("crack/{}", row.name), [row](auto& state) { time_lines(state, row); });
  }
  for (const char* cipher : {"caesar", "vigenere"}) {
    for (const bool cracks : {false, true}) {
      add(fmt::format("crack/stream/{}/{}", cipher, cracks ? "crack" : "decode"),
          [=](auto& state) { time_one_key(state, cipher, cracks); });
    }
  }
  return true;
}();

}  // namespace
}  // namespace untwist::bench
