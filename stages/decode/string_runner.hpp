// Takes text that is already in memory through the stages, without any system call.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/recipe_runner.hpp"
#include "stages/split/line_assembler.hpp"

namespace untwist {

/// Serves the libraries' strings, and the two sides of a comparison with an answer file. A line may
/// have any length and may contain NULs. The output has the plain layout. One thread at a time uses
/// a runner.
class StringRunner {
 public:
  struct Settings {
    ResultOptions results{};
    bool exact = false;
    /// If set, `run_line` applies this recipe. It must be what the decoders do to a single line.
    std::shared_ptr<const Recipe> line_recipe{};
    const Kernels* kernels = &best_kernels();
  };

  struct Outcome {
    std::string text;
    std::vector<InputDiagnostic> diagnostics;
    MatchStats match_stats;
    std::shared_ptr<const CrackResult> cracked;
  };

  /// A text of this size is shared among the executor's threads.
  static constexpr std::size_t kLongText = 2 << 20;

  /// `executor` must outlive the runner. It also delivers a request to stop, by throwing `Stopped`.
  StringRunner(Settings settings, const Executor& executor);

  void set_quiet(bool quiet) { settings_.results.quiet = quiet; }

  /// Runs a whole text. Its last line gets an ending only if the input's last line has one.
  Outcome run(std::string_view text, const DecoderFactory& decoders);

  /// Gives the same result as `run` in a fiftieth of the time, if `text` is one short and good
  /// line. Otherwise it returns nothing. It reports no warnings. `key` is for a recipe that takes a
  /// key with each record. The result is valid until the next call.
  std::optional<std::string_view> run_line(std::string_view text, std::string_view key = {});

  // A text can also be given in pieces. The caller may take output from `outcome` at any time.
  void start(const DecoderFactory& decoders);
  void feed(std::string_view piece) { feed(piece, Ending::more); }
  void finish() { feed({}, Ending::end); }
  Outcome& outcome() { return outcome_; }
  /// Returns the start of the line that the last piece has left open.
  std::string_view unfinished_line() const { return assembler_->unfinished_line(); }

 private:
  void feed(std::string_view piece, Ending ending);
  void run_blocks(std::string_view text, std::size_t block_size, Ending ending);
  void collect(Chunk& chunk);

  Settings settings_;
  const Executor* executor_;

  std::optional<Formatter> formatter_;
  std::optional<LineAssembler> assembler_;
  std::vector<Chunk> chunks_;
  Outcome outcome_;
  bool is_over_ = false;
  bool ends_in_added_line_feed_ = false;

  std::optional<RecipeRunner> line_runner_;
  Buffer line_;
  Buffer line_result_;
};

}  // namespace untwist
