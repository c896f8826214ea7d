// Each kernel on one chunk in the cache, for each instruction set, beside memcpy.

#include "core/kernels/kernels.hpp"

#include <cstring>

#include "bench/support.hpp"
#include "core/text.hpp"
#include "pipeline/corpus/corpus.hpp"
#include "pipeline/job_options.hpp"

namespace untwist::bench {
namespace {

/// A chunk of one cipher's line form, with its answer.
struct Sample {
  Sample(const char* cipher_name, Shape shape)
      : cipher{cipher_name, {.key = std::string(find_cipher(cipher_name).example_key)}},
        texts(whole_corpus(cipher, {.size = JobOptions::kDefaultChunkSize, .shape = shape})),
        key(find_cipher(cipher_name).key(cipher.key, Direction::decode)) {
    block.append(texts.cipher);
    index.scan(block, plain_kernels);
    out.extend(block.size());
  }

  /// Checks that `kernel` gives `answer` in `out`, and times it.
  void time(benchmark::State& state, std::string_view answer, const auto& kernel) {
    kernel();
    require(out.view() == answer);
    while (state.KeepRunning()) {
      kernel();
      benchmark::ClobberMemory();
    }
    report(state, block.size(), index.all().size());
  }

  CipherOptions cipher;
  Texts texts;
  Key key;
  Buffer block;
  Buffer out;
  LineIndex index;
};

void time_copy(benchmark::State& state) {
  Sample sample("caesar", Shape::long_lines);
  sample.time(state, sample.texts.cipher,
              [&] { std::memcpy(sample.out.data(), sample.block.data(), sample.block.size()); });
}

void time_scan(benchmark::State& state, const Kernels& kernels, Shape shape) {
  Sample sample("caesar", shape);
  while (state.KeepRunning()) {
    sample.index.scan(sample.block, kernels);
    require(sample.index.all().text().size() == sample.texts.cipher.size());
  }
  report(state, sample.block.size(), sample.index.all().size());
}

void time_cipher(benchmark::State& state, const Kernels& kernels, const char* cipher, Shape shape) {
  Sample sample(cipher, shape);
  const Lines lines = sample.index.all();
  const Transform& transform = *sample.key.transform;
  std::vector<Message> messages(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) messages[i] = {lines[i]};
  if (transform.ignores_line_ends()) messages = {{lines.text().substr(0, lines.text().size() - 1)}};
  sample.time(state, sample.texts.plain, [&] {
    Carry carry;
    sample.out.resize(0);
    transform.apply({messages, true, &kernels}, carry, sample.out);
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
