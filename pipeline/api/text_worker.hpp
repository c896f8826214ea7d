// Decodes or encodes the texts that one thread of a library call is given.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>

#include "pipeline/api/text_plan.hpp"
#include "stages/decode/string_runner.hpp"

namespace untwist::api {

/// What a call reports once all of its texts are done.
struct CallReport {
  struct Warning {
    std::size_t row;
    std::string text;
  };

  void add(const CallReport& other);
  /// Passes on the warnings. If no text had the selected fields, it throws `Failure`, unless bad
  /// rows are null.
  void deliver(const TextPlan& plan, std::size_t rows) const;

  MatchStats match_stats;
  std::optional<Warning> warning;  ///< Only the first is kept.
};

/// A worker must be given its rows in increasing order.
class TextWorker {
 public:
  TextWorker(const TextPlan& plan, const Executor& executor);

  /// Processes the only text of a call. Throws `Failure` if it is bad.
  std::string run_single(std::string_view text);

  /// Processes the rows from number `first` on. `keys` is empty or has a key for each text that is
  /// not null. Throws `BadItem` for a bad row, unless bad rows are null. The results are valid
  /// until the next call.
  std::span<const NullableText> run_rows(std::size_t first, std::span<const NullableText> texts,
                                         std::span<const NullableText> keys);

  const CallReport& report() const { return report_; }

 private:
  /// Takes one text through all the stages. If it is bad, this throws `Failure` or returns nothing.
  std::optional<std::string> run_stages(std::size_t row, std::string_view text,
                                        std::string_view key);

  const TextPlan* plan_;
  StringRunner runner_;
  CallReport report_;
  std::deque<std::string> slow_path_results_;
  /// The fast path does not take empty texts. If all rows share a key, their result is cached here.
  std::optional<std::string> empty_text_result_;
};

}  // namespace untwist::api
