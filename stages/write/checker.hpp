// A sink that writes nothing, and compares the results with a file of answers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "stages/decode/string_runner.hpp"
#include "stages/read/source.hpp"
#include "stages/write/sink.hpp"

namespace untwist {

/// The answers are read like any input, so their line endings, encoding and compression do not
/// matter, unless the comparison is `exact`. The results are normalized in the same way, because an
/// encoding such as base64 can decode to CRs and byte-order marks.
class Checker final : public Sink {
 public:
  /// Returns the source of the answers, or null if there is none. May throw `Failure`.
  using OpenAnswers = std::function<std::unique_ptr<Source>()>;

  Checker(std::string answers_path, const OpenAnswers& open, bool exact, const Kernels& kernels);

  void write(std::string_view bytes) override;
  /// Returns the first difference, if there is one.
  std::optional<InputDiagnostic> close() override;

 private:
  void compare_results();
  void compare(std::optional<std::string_view> result);
  /// Returns the next line of the answers, which may be truncated if it is longer than `limit`
  /// bytes. Throws `Failure`.
  std::optional<std::string_view> next_answer(std::size_t limit);
  void read_answers();

  std::string path_;
  Executor executor_;
  StringRunner results_;
  StringRunner answers_;
  std::unique_ptr<Source> source_;  ///< Null once all answers have been read.
  Buffer block_;
  std::string_view unread_;  ///< Whole lines of the answers that have not been compared yet.
  std::uint64_t line_ = 0;
  std::optional<InputDiagnostic> difference_;
};

}  // namespace untwist
