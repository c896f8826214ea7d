// The subcommands. Each returns the exit status, and throws `Failure` for a usage error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/language/training.hpp"
#include "pipeline/cli/console.hpp"
#include "pipeline/corpus/corpus.hpp"
#include "pipeline/job/job_options.hpp"
#include "stages/crack/cracking.hpp"
#include "stages/decode/choose.hpp"

namespace untwist::cli {

struct BenchOptions {
  std::vector<std::string> ciphers;
  std::optional<Shape> shape;
  std::optional<std::uint64_t> size;
  std::vector<Operand> inputs;  ///< Instead of a corpus of that shape and size.
  std::size_t runs = 5;
};

/// Everything that the command line says. Each subcommand uses its part.
struct Arguments {
  CipherOptions cipher;
  JobOptions job;
  CrackOptions crack;
  CorpusOptions corpus;
  BenchOptions bench;
  std::optional<std::string> answers;
  std::size_t long_runs = Training::kUsualLongGramBytes;
  std::size_t threads = 0;  ///< As asked for, or 0.
  bool stats = false;
};

int decode(const Arguments& arguments, Console& console);
int encode(const Arguments& arguments, Console& console);
int crack(const Arguments& arguments, Console& console);
int analyze(const Arguments& arguments, Console& console);
int train(const Arguments& arguments, Console& console);
int gen(const Arguments& arguments, Console& console);
int bench(const Arguments& arguments, Console& console);
int list_ciphers(const Arguments& arguments, Console& console);

}  // namespace untwist::cli
