// Runs in-memory text through the pipeline stages, without any system call.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/recipe_runner.hpp"
#include "stages/split/line_assembler.hpp"

namespace untwist {

/// Used for the string functions of the C++ and Python libraries, and for both sides of a
/// comparison with an answer file. A line may have any length and may contain NULs. Only one thread
/// at a time may use a runner.
class StringRunner {
 public:
  using Line = std::optional<std::string_view>;

  struct Settings {
    ResultOptions results{};
    bool exact = false;
    /// If set, `run_lines` applies this recipe. It must give the same result for a single line as
    /// the decoders do.
    std::shared_ptr<const Recipe> line_recipe{};
    const Kernels* kernels = &best_kernels();
    bool requires_utf8 = false;  ///< If set, `run_lines` gives no result that is not UTF-8.
  };

  struct Outcome {
    std::string text;
    std::vector<InputDiagnostic> diagnostics;
    MatchStats match_stats;
    std::shared_ptr<const CrackResult> cracked;
  };

  /// A text of at least this size is divided among the executor's threads.
  static constexpr std::size_t kLongText = 2 << 20;

  /// `executor` must outlive the runner. If its stop token is triggered, the runner throws
  /// `Stopped`.
  StringRunner(Settings settings, const Executor& executor);

  void set_quiet(bool quiet) { settings_.results.quiet = quiet; }

  /// Processes a whole text. Its line endings and byte-order marks come back as they were, and the
  /// output gets a final line ending only if the text has one.
  Outcome run(std::string_view text, const DecoderFactory& decoders);

  /// A fast path for texts that are each one short, valid line. It gives the same results as `run`
  /// in a fiftieth of the time, but reports no warnings. Any other text gets `nullopt`. `keys` has
  /// one key for each text if the recipe takes a key with each record, and is otherwise empty. The
  /// results are valid until the next call of this function.
  std::span<Line> run_lines(std::span<const Line> texts, std::span<const Line> keys);

  // A text can also be given in pieces, whose lines are normalized as those of a file are. The
  // caller may take output from `outcome` at any time.
  void start(const DecoderFactory& decoders) {
    start(decoders.make(*executor_), decoders.line_form, {});
  }
  void feed(std::string_view piece) { feed(piece, Ending::more); }
  void finish() { feed({}, Ending::end); }
  Outcome& outcome() { return outcome_; }
  /// Returns the incomplete line at the end of the pieces so far.
  std::string_view unfinished_line() const { return assembler_->unfinished_line(); }

 private:
  struct CopiedLine {
    std::size_t index;  ///< Its position among the texts.
    bool ascii;
  };

  /// Fills `lines_` and `line_messages_` with the texts that suit the fast path. The texts are
  /// copied, because the kernels need padding.
  void copy_lines(std::span<const Line> texts);
  void start(std::unique_ptr<Decoder> decoder, LineForm form, std::vector<TextLine> input_lines);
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
  Buffer line_input_;
  std::vector<CopiedLine> lines_;
  std::vector<Message> line_messages_;
  Buffer line_output_;
  std::vector<Line> line_results_;
};

}  // namespace untwist
