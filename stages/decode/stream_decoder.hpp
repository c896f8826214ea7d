// Decodes or encodes a whole input as one message of exact bytes, in bounded memory.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/recipe/recipe_stream.hpp"
#include "stages/decode/decoder.hpp"

namespace untwist {

/// Output cannot be retracted once it has been written. So an error stops the input at that point,
/// and no output file is published.
class StreamDecoder final : public Decoder {
 public:
  struct Settings {
    std::shared_ptr<const Recipe> recipe;
    std::uint64_t max_record;
    const Kernels* kernels;
    std::shared_ptr<const CrackResult> cracked{};  ///< Set if a search has found the recipe.
    /// If set, it is called with each piece of the result.
    std::function<void(std::string_view piece, Results&)> observe{};
  };

  /// Describes an input that was inferred to be one wrapped message, without the user saying so.
  struct Inference {
    std::size_t width;  ///< The width of the full lines.
    /// Whether the lines so far could also be separate records of equal size.
    bool may_be_records;
  };

  /// `states` is passed to the constructor of `RecipeStream`.
  explicit StreamDecoder(Settings settings, std::optional<Inference> inference = {},
                         std::vector<CipherState> states = {});

  void decode(const LineRange& range, Results& results) override;
  GapReply on_gap(const InputGap& gap, Results& results) override;
  void finish(std::uint64_t last_line, Results& results) override;
  InputState state() const override {
    return has_failed_ ? InputState::aborted : InputState::reading;
  }
  bool needs_each_line() const override { return is_inferred_; }
  Tally tally(const LineRange& range) const override;
  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) override;

 private:
  bool encodes() const { return settings_.recipe->direction == Direction::encode; }
  void decode_inferred(const Lines& lines, Results& results);
  void write(std::string_view piece, std::uint64_t line, Results& results);
  void transform(std::string_view piece, std::uint64_t line, Results& results);
  void take_output(std::size_t start, Results& results);
  void end_record(LineEnding ending, Results& results);
  void fail(std::uint64_t line, std::string cause, Results& results);
  void report_ambiguous_wrapping(std::uint64_t line, std::string_view evidence, Results& results);

  const Settings settings_;
  const bool is_inferred_;
  Inference inference_;
  RecipeStream stream_;
  Buffer output_;  ///< Output of `stream_` that has not been formatted yet.
  /// The first line of the current record, or 0 if none has begun.
  std::uint64_t record_line_ = 0;
  bool holds_line_feed_ = false;  ///< See `Recipe::ignores_last_line_feed`.
  bool is_plain_ = false;         ///< Whether the last output needed no formatting.
  bool has_just_split_ = false;   ///< Whether another thread will write the lines before the gap.
  bool has_record_ = false;
  bool has_failed_ = false;
  bool has_reported_ambiguity_ = false;

  // The remaining members describe the whole result so far.
  bool ends_in_line_feed_ = true;
  bool is_text_ = true;         ///< Updated only while it can affect the outcome.
  std::string unchecked_text_;  ///< The last character, if it is still incomplete.
};

}  // namespace untwist
