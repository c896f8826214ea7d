// Benchmarks the whole pipeline on an in-memory file: by cipher, thread count and chunk size, and
// on inputs that might cause a performance cliff.

#include <chrono>
#include <random>

#include "bench/support.hpp"
#include "core/recipe/text_mapper.hpp"
#include "core/text/text.hpp"
#include "pipeline/corpus/workload.hpp"
#include "stages/read/reader.hpp"
#include "stages/split/line_assembler.hpp"

namespace untwist::bench {
namespace {

constexpr std::uint64_t kSize = 64 << 20;

Workload corpus_of(const std::string& cipher, Shape shape, std::uint64_t size = kSize) {
  return {with_example_key({cipher}), {.size = scaled(size), .shape = shape}};
}

/// Times input with one message per line. `change` selects a variant that might be slow: a long
/// key, non-ASCII plaintext or CRLF line endings.
void time_cliff(benchmark::State& state, const std::string& name, Shape shape,
                std::string_view change) {
  CipherOptions cipher{name, {{parameter::key, std::string(find_cipher(name).example_key)}}};
  std::mt19937 random(1);
  while (change == "long_key" && cipher.key[parameter::key]->size() < 1000)
    *cipher.key[parameter::key] += static_cast<char>('a' + random() % 26);
  Texts texts = whole_corpus(cipher, {.size = scaled(kSize), .shape = shape});
  if (change == "non_ascii") {
    for (const char c : std::exchange(texts.plain, ""))
      texts.plain.append(random() % 100 == 0 ? "é" : "").push_back(c);
    texts.cipher = TextMapper(texts.plain, plain_kernels)
                       .map(*find_cipher(name).key(cipher.key, Direction::encode).transform);
  }
  if (change == "crlf") {
    for (const char c : std::exchange(texts.cipher, ""))
      texts.cipher.append(c == '\n' ? "\r" : "").push_back(c);
  }
  time_workload(state, {texts, Workload::decoding(cipher)});
}

/// Times a contest input. `change` selects whether it is decoded normally, with `--strict`, or with
/// every record corrupted.
void time_checks(benchmark::State& state, const std::string& name, Shape shape,
                 std::string_view change) {
  Texts texts = whole_corpus({name}, {.size = scaled(kSize), .shape = shape});
  if (change == "bad") {
    // Corrupt the last character of each line, except in the header and the terminating `0`.
    const std::size_t first = name == "jayviru" ? 2 : 0;
    const std::vector<std::string_view> lines = split_lines(texts.cipher);
    for (const std::string_view line : std::span(lines).subspan(first)) {
      if (line != "0") texts.cipher[&line.back() - texts.cipher.data()] = '!';
    }
    std::erase_if(texts.plain, [](char c) { return c != '\n'; });
  }
  // A `jayviru` record is only ever rejected under `--strict`.
  const bool strict = change == "strict" || (change == "bad" && name == "jayviru");
  time_workload(state, {texts, Workload::decoding({.cipher = name, .strict = strict})});
}

/// Times many concatenated inputs of the largest size that the problem statement allows, each with
/// a different key.
void time_concatenated(benchmark::State& state) {
  Texts texts;
  for (std::uint64_t seed = 0; texts.cipher.size() < scaled(4 * kSize); ++seed) {
    const Texts one =
        whole_corpus({"jayviru"}, {.records = 150, .shape = Shape::long_lines, .seed = seed});
    texts.cipher += one.cipher;
    texts.plain += one.plain;
  }
  time_workload(state, {texts, Workload::decoding({.cipher = "jayviru", .concatenated = true})},
                {.threads = static_cast<std::size_t>(state.range(0))});
}

void time_gen(benchmark::State& state, const std::string& name, Shape shape) {
  corpus_of(name, shape).check({});
  std::uint64_t bytes = 0;
  std::uint64_t records = 0;
  while (state.KeepRunning()) {
    bytes = records = 0;
    for (Corpus corpus({name}, {.size = scaled(2 * kSize), .shape = shape}); corpus.next();) {
      bytes += corpus.ciphertext().size();
      records += corpus.plaintext().empty() ? 0 : 1;
    }
  }
  report(state, bytes, records);
}

/// Calls the stages directly on one thread, and reports the fraction of the time that is spent in
/// the serial stage, which must process the chunks in order.
void time_serial_share(benchmark::State& state, const std::string& name, Shape shape) {
  using Clock = std::chrono::steady_clock;
  const Workload workload = corpus_of(name, shape);
  workload.check({});
  const JobOptions job;
  const DecoderFactory decoders = choose_decoder(with_example_key({name}), *job.kernels);
  Clock::duration serial{};
  const auto start = Clock::now();
  Stop stop;
  const Executor alone;
  const Formatter formatter(Layout::plain, "");
  Chunk chunk;
  while (state.KeepRunning()) {
    TextSource source(std::make_unique<FileSource>(open_for_reading(workload.path()), stop));
    source.convert(job.text);
    Reader reader(std::move(source), false, job.chunk_size);
    LineAssembler assembler(decoders.make(alone), decoders.line_form, job.text,
                            AfterContestInput::check, *job.kernels);
    do {
      chunk.clear();
      chunk.results.start(job.results, formatter, job.chunk_size);
      reader.reserve(chunk) ? reader.load(chunk) : reader.fetch(chunk);
      assembler.find_lines(chunk);
      const auto before = Clock::now();
      assembler.assemble(chunk);
      serial += Clock::now() - before;
      chunk.decode();
    } while (!chunk.last);
  }
  state.counters["serial_percent"] = 100.0 * serial / (Clock::now() - start);
  report(state, workload.bytes(), workload.records());
}

void add_for_shape(Shape shape) {
  const std::string_view length = name_of(shape);
  for (const Cipher* cipher : all_ciphers()) {
    const std::string name(cipher->name);
    add(fmt::format("pipeline/{}/{}", name, length),
        [=](auto& state) { time_workload(state, corpus_of(name, shape)); });
  }
  const auto add_cliff = [&](const std::string& name, std::string_view change) {
    add(fmt::format("cliff/{}/{}/{}", name, length, change),
        [=](auto& state) { time_cliff(state, name, shape, change); });
  };
  for (const std::string name : {"jayviru", "affine53", "vigenere"}) {
    add(fmt::format("serial/{}/{}", name, length),
        [=](auto& state) { time_serial_share(state, name, shape); });
    for (const std::string_view change : {"clean", "crlf", "non_ascii"}) add_cliff(name, change);
  }
  for (const std::string name : {"jayviru", "vigenere"}) add_cliff(name, "long_key");
  for (const std::string name : {"jayviru", "affine53", "twist"}) {
    add(fmt::format("gen/{}/{}", name, length), [=](auto& state) { time_gen(state, name, shape); });
    for (const std::string_view change : {"clean", "strict", "bad"}) {
      // The problem statement does not allow long `twist` messages.
      if (name == "twist" && shape == Shape::long_lines && change == "strict") continue;
      add(fmt::format("checks/{}/{}/{}", name, length, change),
          [=](auto& state) { time_checks(state, name, shape, change); });
    }
  }
}

[[maybe_unused]] const bool kPipelineAdded = [] {
  add("statement/150x3500", [](auto& state) {
    time_workload(state, {CipherOptions{"jayviru"},
                          CorpusOptions{.records = 150, .shape = Shape::long_lines}});
  });
  add("statement/concatenated", time_concatenated)->ArgName("threads")->Arg(1)->Arg(2);
  add_for_shape(Shape::long_lines);
  add_for_shape(Shape::short_lines);
  const auto tuned = [](benchmark::State& state) {
    static const Workload workload = corpus_of("jayviru", Shape::long_lines, 8 * kSize);
    time_workload(state, workload,
                  {.threads = static_cast<std::size_t>(state.range(0)),
                   .chunk_size = static_cast<std::size_t>(state.range(1)) << 10});
  };
  add("tuning", tuned)
      ->ArgNames({"threads", "chunk_kib"})
      ->ArgsProduct({{1, 2, 4, 16}, {16, 64, 256, 1024}});
  return true;
}();

}  // namespace
}  // namespace untwist::bench
