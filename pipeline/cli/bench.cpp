// `untwist bench`.

#include <fmt/core.h>

#include <chrono>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "pipeline/cli/bench_table.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/corpus/workload.hpp"

namespace untwist::cli {
namespace {

/// Returns the ciphers to measure. Those without a contest format get an example key if they need
/// one. Throws `Failure` for an invalid cipher or key.
std::vector<CipherOptions> chosen_ciphers(const Arguments& arguments) {
  std::vector<std::string> names = arguments.bench.ciphers;
  if (names.empty()) {
    for (const Cipher* cipher : all_ciphers()) names.emplace_back(cipher->name);
  }
  std::vector<CipherOptions> chosen;
  for (const std::string& name : names) {
    chosen.push_back(with_example_key({std::string(find_cipher(name).name), arguments.cipher.key}));
    choose_decoder(chosen.back(), *arguments.job.kernels);
  }
  return chosen;
}

/// Returns a much smaller workload if the cipher is so slow that `corpus` would take many seconds.
Workload brief_workload(const CipherOptions& cipher, const CorpusOptions& corpus) {
  using namespace std::chrono;
  const auto start = steady_clock::now();
  Workload small(cipher, {.size = 256 << 10, .shape = corpus.shape});
  return steady_clock::now() - start > 50ms ? std::move(small) : Workload(cipher, corpus);
}

int bench_corpora(const Arguments& arguments, Console& console) {
  if (arguments.cipher.step_count() > 1)
    throw Failure("bench generates input for one cipher at a time, so --then needs --input");
  if (arguments.cipher.fields != FieldOptions())
    throw Failure(
        "bench generates input without fields, so --field and the other field options need "
        "--input");
  const std::vector<CipherOptions> chosen = chosen_ciphers(arguments);
  // However many ciphers there are, the whole table should take at most half a minute.
  const std::uint64_t size = arguments.bench.size.value_or(chosen.size() > 10 ? 8 << 20 : 32 << 20);
  BenchTable table(arguments,
                   (arguments.bench.size ? "" : "up to ") + counted(size, "byte") + " in memory");
  for (const Shape shape : {Shape::long_lines, Shape::short_lines}) {
    if (arguments.bench.shape.value_or(shape) != shape) continue;
    const CorpusOptions corpus{.size = size, .shape = shape};
    table.start_group(name_of(shape), Workload::copy(corpus));
    for (const CipherOptions& cipher : chosen) {
      table.add(cipher.cipher,
                arguments.bench.size ? Workload(cipher, corpus) : brief_workload(cipher, corpus));
    }
  }
  table.close(console);
  return 0;
}

int bench_inputs(const Arguments& arguments, Console& console) {
  const BenchOptions& options = arguments.bench;
  if (options.ciphers.size() != 1)
    throw Failure("--input needs one cipher, as in 'untwist bench rot13 --input PATH'");
  if (options.size || options.shape)
    throw Failure("--size and --shape are for generated input, and do not go with --input");
  CipherOptions recipe = arguments.cipher;
  recipe.cipher = options.ciphers[0];
  std::string name(find_cipher(recipe.cipher).name);
  for (const StepOptions& step : recipe.then)
    name += fmt::format("+{}", find_cipher(step.cipher).name);
  const auto decoders = Workload::decoding(recipe);
  console.warn(decoders(plain_kernels).warnings);

  const Workload workload(options.inputs, decoders,
                          [&](std::string_view input, const InputDiagnostic& diagnostic) {
                            console.report(input, diagnostic);
                          });
  const int status = exit_status(workload.worst());
  if (workload.worst() == Severity::fatal) return status;
  if (workload.records() == 0) throw Failure("the input has no record to measure");

  BenchTable table(arguments, counted(workload.bytes(), "byte") + " of input");
  table.start_group("input", {options.inputs, Workload::copying, [](auto&&...) {}});
  table.add(name, workload);
  table.close(console);
  return status;
}

}  // namespace

int bench(const Arguments& arguments, Console& console) {
  if (arguments.bench.inputs.empty() && leaves_corpus_unchanged(arguments.cipher.key))
    throw Failure(
        "bench generates English text, but the alphabet lacks its letters; give your own text with "
        "--input");
  return arguments.bench.inputs.empty() ? bench_corpora(arguments, console)
                                        : bench_inputs(arguments, console);
}

}  // namespace untwist::cli
