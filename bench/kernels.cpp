// Benchmarks each kernel for each instruction set on one chunk that fits in the cache. The baseline
// is memcpy.

#include "core/kernels/kernels.hpp"

#include <cstring>

#include "bench/support.hpp"
#include "core/text/text.hpp"
#include "pipeline/corpus/corpus.hpp"
#include "pipeline/job/job_options.hpp"
#include "stages/split/line_index.hpp"

namespace untwist::bench {
namespace {

/// One chunk of ciphertext with one message per line, and its expected plaintext.
struct Sample {
  Sample(const char* cipher_name, Shape shape)
      : cipher{cipher_name, {{parameter::key, std::string(find_cipher(cipher_name).example_key)}}},
        texts(whole_corpus(cipher, {.size = JobOptions::kDefaultChunkSize, .shape = shape})),
        key(find_cipher(cipher_name).key(cipher.key, Direction::decode)) {
    block.append(texts.cipher);
    for (const std::string_view line : split_lines(block.view())) lines.push_back({line});
    out.extend(block.size());
  }

  /// Checks that `kernel` writes `answer` to `out`, and then times it.
  void time(benchmark::State& state, std::string_view answer, const auto& kernel) {
    kernel();
    require(out.view() == answer);
    while (state.KeepRunning()) {
      kernel();
      benchmark::ClobberMemory();
    }
    report(state, block.size(), lines.size());
  }

  CipherOptions cipher;
  Texts texts;
  Key key;
  Buffer block;
  Buffer out;
  std::vector<Message> lines;
};

void time_copy(benchmark::State& state) {
  Sample sample("caesar", Shape::long_lines);
  sample.time(state, sample.texts.cipher,
              [&] { std::memcpy(sample.out.data(), sample.block.data(), sample.block.size()); });
}

void time_scan(benchmark::State& state, const Kernels& kernels, Shape shape) {
  Sample sample("caesar", shape);
  LineIndex index;
  while (state.KeepRunning()) {
    index.scan(sample.block, kernels, {.endings = LineEndings::any, .each_line = true});
    require(as_text(index.whole()).lines + 1 == sample.lines.size());
  }
  report(state, sample.block.size(), sample.lines.size());
}

void time_cipher(benchmark::State& state, const Kernels& kernels, const char* cipher, Shape shape) {
  Sample sample(cipher, shape);
  const Transform& transform = *sample.key.transform;
  std::vector<Message> messages = sample.lines;
  if (transform.can_join_messages()) messages = {{{sample.block.data(), sample.block.size() - 1}}};
  sample.time(state, sample.texts.plain, [&] {
    CipherState start;
    sample.out.resize(0);
    transform.apply({messages, true, &kernels}, start, sample.out);
  });
}

[[maybe_unused]] const bool kKernelsAdded = [] {
  add("kernel/memcpy", time_copy);
  for (const Kernels* kernels : available_kernels()) {
    for (const Shape shape : {Shape::long_lines, Shape::short_lines}) {
      const std::string suffix = fmt::format("{}/{}", name_of(shape), kernels->name);
      add("kernel/scan/" + suffix, [=](auto& state) { time_scan(state, *kernels, shape); });
      for (const char* cipher : {"caesar", "affine53", "jayviru", "vigenere", "twist"}) {
        add(fmt::format("kernel/{}/{}", cipher, suffix),
            [=](auto& state) { time_cipher(state, *kernels, cipher, shape); });
      }
    }
  }
  return true;
}();

}  // namespace
}  // namespace untwist::bench
