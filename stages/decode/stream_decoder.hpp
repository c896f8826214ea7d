// Decodes or encodes a whole input as one message of exact bytes, in bounded memory.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/recipe/recipe_stream.hpp"
#include "stages/decode/decoder.hpp"

namespace untwist {

/// The output cannot be taken back once it is written. So a fault ends the input where it is, and
/// no output file is published.
class StreamDecoder final : public Decoder {
 public:
  struct Settings {
    std::shared_ptr<const Recipe> recipe;
    std::uint64_t max_record;
    const Kernels* kernels;
  };

  /// What is known if the input was only inferred to be one message.
  struct Inference {
    std::size_t width;  ///< The width of the full lines.
    bool
        may_be_records;  ///< No line before this decoder's first has ruled out records of one size.
  };

  /// `states` is as `RecipeStream` takes it.
  explicit StreamDecoder(Settings settings, std::optional<Inference> inference = {},
                         std::vector<CipherState> states = {});

  void decode(const LineRange& range, Results& results) override;
  GapReply on_gap(const InputGap& gap, Results& results) override;
  void finish(std::uint64_t last_line, Results& results) override;
  InputState state() const override { return has_failed_ ? InputState::over : InputState::reading; }
  bool needs_each_line() const override { return is_inferred_; }

 private:
  bool encodes() const { return settings_.recipe->direction == Direction::encode; }
  void decode_inferred(const Lines& lines, Results& results);
  void write(std::string_view piece, std::uint64_t line, Results& results);
  void take_output(std::size_t start, Results& results);
  void end_record(LineEnding ending, Results& results);
  void fail(std::uint64_t line, std::string cause, Results& results);
  void doubt(std::uint64_t line, std::string_view evidence, Results& results);

  const Settings settings_;
  const bool is_inferred_;
  Inference inference_;
  RecipeStream stream_;
  Buffer output_;                  ///< What the stream has written, and is not yet formatted.
  std::uint64_t record_line_ = 0;  ///< The first line of that output's record, or 0 before any.
  std::uint64_t next_line_ = 0;
  bool has_record_ = false;
  bool has_failed_ = false;
  bool has_doubted_ = false;

  // These describe all of the result so far.
  bool ends_in_line_feed_ = true;
  bool is_text_ = true;         ///< It is kept up to date only while it matters.
  std::string unchecked_text_;  ///< Its last character, which may be incomplete.
};

}  // namespace untwist
