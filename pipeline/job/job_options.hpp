// The options of a job: its inputs, its outputs and its tuning parameters.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/kernels/kernels.hpp"
#include "pipeline/engine/cpus.hpp"
#include "pipeline/job/inputs.hpp"
#include "stages/decode/cipher_options.hpp"
#include "stages/format/results.hpp"
#include "stages/split/text_options.hpp"
#include "stages/write/sink.hpp"

namespace untwist {

/// With none of `file`, `directory`, `check` and `sink`, results go to standard output.
struct OutputOptions {
  std::optional<std::string> file{};
  std::optional<std::string> directory{};
  std::optional<std::string> check{};  ///< The suffix of the answer files.
  std::shared_ptr<Sink> sink{};
  std::optional<std::string> rejects{};
  std::optional<std::string> report{};  ///< Gets the recipe that `crack` finds for each input.
  bool sync = false;
  bool skip_existing = false;

  /// Whether each input has a sink of its own.
  bool is_per_input() const { return directory || check; }
  /// Whether each file in `directory` must be synced to disk, so that a later run can safely skip
  /// it.
  bool is_durable() const { return sync || skip_existing; }
};

struct JobOptions {
  static constexpr std::size_t kDefaultChunkSize = 256 << 10;

  std::vector<Operand> operands{};
  std::optional<Input> input{};  ///< If set, this is read instead of `operands`.
  /// The paths of the model files. They have already been read, but must not be overwritten.
  std::vector<std::string> models{};
  /// If set, this file gives the recipe of each input, in place of the job's decoders.
  std::optional<std::string> manifest{};
  /// The command's own options, which the rows of `manifest` and of `output.report` build on.
  CipherOptions cipher{};
  Selection selection{};
  bool follow = false;
  /// If set, the initial contents of a followed file are read but produce no output.
  bool only_new = false;

  OutputOptions output{};
  ResultOptions results{};
  TextOptions text{};

  std::size_t threads = usable_cpus();  ///< At least one.
  std::size_t chunk_size = kDefaultChunkSize;
  const Kernels* kernels = &best_kernels();

  bool reads_standard_input() const {
    return operands.empty() || std::ranges::any_of(operands, &Operand::is_standard_input);
  }
};

/// These throw `Failure` if the options are incompatible with each other, or with the recipe.
void check_options(const JobOptions& options);
void check_recipe(const Recipe& recipe, const JobOptions& job);

}  // namespace untwist
