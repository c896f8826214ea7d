#include "stages/scan/scanning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <span>
#include <tuple>
#include <utility>

#include "core/scan/scanner.hpp"
#include "stages/scan/find_format.hpp"

namespace untwist {
namespace {

struct ScanSetting {
  ScanSetting(ScanOptions given, const Kernels& kernels)
      : options(std::move(given)), scanner(options.words, kernels) {}

  ScanOptions options;
  Scanner scanner;
};

/// Copies the text between finds, with the file name in front of each line if that is wanted.
class LineCopier {
 public:
  LineCopier(const Lines& lines, Results& results)
      : results_(&results),
        next_(lines.text().begin()),
        line_starts_(lines.bounds.first(results.is_plain() ? 0 : lines.size())) {}

  void copy_up_to(const char* end) {
    for (; !line_starts_.empty() && line_starts_[0] <= end;
         line_starts_ = line_starts_.subspan(1)) {
      results_->output.append({std::exchange(next_, line_starts_[0]), line_starts_[0]});
      results_->flush_if_large();
      results_->output.append(results_->input_name());
      results_->output.append(":");
    }
    results_->output.append({std::exchange(next_, end), end});
  }
  void skip(std::size_t size) { next_ += size; }

 private:
  Results* results_;
  const char* next_;
  std::span<const char* const> line_starts_;  ///< Those that still need the name.
};

class ScanDecoder final : public Decoder {
 public:
  explicit ScanDecoder(std::shared_ptr<const ScanSetting> setting) : setting_(std::move(setting)) {}

  void decode(const LineRange& range, Results& results) override {
    const auto& lines = std::get<Lines>(range);
    if (results.muted || lines.empty()) return;
    const ScanOptions& options = setting_->options;
    LineCopier copier(lines, results);
    setting_->scanner.scan(lines.text(), [&](const Finding& found) {
      const auto next_line = std::ranges::upper_bound(lines.bounds, found.run.begin());
      const LocatedFinding find{results.input_name(),
                                lines.number(next_line - 1 - lines.bounds.begin()),
                                static_cast<std::size_t>(found.run.begin() - next_line[-1]) + 1,
                                found.run.size(),
                                found.recipe,
                                found.text.view()};
      if (found.is_too_large) return warn_of_size(find, results);
      ++results.records;
      if (options.on_find) return pass_on(find, results);
      if (!options.replaces) return list(find, results);
      copier.copy_up_to(found.run.begin());
      copier.skip(found.run.size());
      append_found_text(results.output, find.text, options.has_color);
      results.flush_if_large();
    });
    if (options.replaces) copier.copy_up_to(lines.text().end());
  }

  std::unique_ptr<Decoder> split(const LineRange& /*range*/, const Tally& /*tally*/) override {
    return std::make_unique<ScanDecoder>(setting_);
  }

 private:
  static void warn_of_size(const LocatedFinding& find, Results& results) {
    results.report({Severity::warning, find.line,
                    fmt::format("the encoded text at column {} decompresses to more than {} bytes, "
                                "so it was not scanned; 'untwist decode {}' decompresses it",
                                find.column, RunDecoder::expansion_limit(find.length),
                                find.recipe.describe())});
  }

  /// Queues a find until all earlier chunks have been written. If the queue grows large, this waits
  /// for that moment and empties it.
  void pass_on(const LocatedFinding& find, Results& results) {
    constexpr std::size_t kMostHeld = 4 << 20;
    results.ordered_work.emplace_back(
        [setting = setting_, place = std::tuple(find.input, find.line, find.column, find.length),
         recipe = find.recipe, text = std::string(find.text)](Results& /*later*/) {
          const auto [input, line, column, length] = place;
          setting->options.on_find({input, line, column, length, recipe, text});
        });
    held_ += sizeof find + find.text.size();
    if (held_ < kMostHeld || !results.flush) return;
    held_ = 0;
    results.flush();
    results.run_ordered_work();
  }

  void list(const LocatedFinding& find, Results& results) const {
    if (results.wants_labels()) {
      append_find_as_json(results.output, find);
    } else {
      append_find(results.output, find, results.spelled(find.recipe.describe()),
                  setting_->options.has_color);
    }
    results.flush_if_large();
  }

  std::shared_ptr<const ScanSetting> setting_;
  std::size_t held_ = 0;  ///< The size of the finds that have been added since the last wait.
};

}  // namespace

DecoderFactory scanning(ScanOptions options, const Kernels& kernels) {
  const bool replaces = options.replaces;
  const auto setting = std::make_shared<const ScanSetting>(std::move(options), kernels);
  return {
      .make = [setting](
                  const Executor& /*executor*/) { return std::make_unique<ScanDecoder>(setting); },
      .listing = !replaces,
      .line_form = replaces ? LineForm::verbatim : LineForm::normalized};
}

}  // namespace untwist
