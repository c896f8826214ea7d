// The subcommands. Each returns the exit status, and throws `Failure` for a usage error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/language/training/training.hpp"
#include "pipeline/cli/console.hpp"
#include "pipeline/corpus/corpus.hpp"
#include "pipeline/job/job_options.hpp"
#include "stages/crack/cracking.hpp"
#include "stages/decode/choose.hpp"
#include "stages/scan/scanning.hpp"

namespace untwist::cli {

struct BenchOptions {
  std::vector<std::string> ciphers;
  std::optional<Shape> shape;
  std::optional<std::uint64_t> size;
  std::vector<Operand> inputs;  ///< If not empty, these are measured instead of a generated corpus.
  std::size_t runs = 5;
};

/// The parsed command line. Each subcommand uses only the members that apply to it.
struct Arguments {
  CipherOptions cipher;
  JobOptions job;
  /// How many of `job.operands` came before the cipher's name on the command line.
  std::ptrdiff_t operands_before_cipher = 0;
  CrackOptions crack;
  ScanOptions scan;
  std::optional<bool> color;  ///< If it is unset, the output has colour on a terminal.
  CorpusOptions corpus;
  BenchOptions bench;
  std::optional<std::string> answers;
  std::vector<Operand> word_lists;
  std::size_t long_gram_bytes = Training::kUsualLongGramBytes;
  std::size_t threads = 0;  ///< The requested number of threads, or 0 if none was given.
  bool stats = false;
};

int decode(const Arguments& arguments, Console& console);
int encode(const Arguments& arguments, Console& console);
int crack(const Arguments& arguments, Console& console);
int scan(const Arguments& arguments, Console& console);
int analyze(const Arguments& arguments, Console& console);
int train(const Arguments& arguments, Console& console);
int gen(const Arguments& arguments, Console& console);
int bench(const Arguments& arguments, Console& console);
int list_ciphers(const Arguments& arguments, Console& console);

}  // namespace untwist::cli
