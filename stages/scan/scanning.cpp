#include "stages/scan/scanning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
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

class ScanDecoder final : public Decoder {
 public:
  explicit ScanDecoder(std::shared_ptr<const ScanSetting> setting) : setting_(std::move(setting)) {}

  void decode(const LineRange& range, Results& results) override {
    const auto& lines = std::get<Lines>(range);
    if (results.muted || lines.empty()) return;
    const ScanOptions& options = setting_->options;
    // A file name in front of each line is added afterwards.
    Buffer& replaced = results.is_plain() ? results.output : results.scratch;
    results.scratch.resize(0);
    const char* copied = lines.text().begin();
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
      if (!options.replaces) return list(find, results);
      replaced.append({std::exchange(copied, found.run.end()), found.run.begin()});
      append_found_text(replaced, find.text, options.has_color);
      results.flush_if_large();
    });
    if (!options.replaces) return;
    replaced.append({copied, lines.text().end()});
    if (!results.is_plain()) results.add_lines(replaced.view());
  }

  std::unique_ptr<Decoder> split(const LineRange& /*range*/, const Tally& /*tally*/) override {
    return std::make_unique<ScanDecoder>(setting_);
  }

 private:
  static void warn_of_size(const LocatedFinding& find, Results& results) {
    results.report({Severity::warning, find.line,
                    fmt::format("the run at column {} decompresses to more than {} bytes, so it "
                                "was not scanned; 'untwist decode {}' decompresses it",
                                find.column, RunDecoder::expansion_limit(find.length),
                                find.recipe.describe())});
  }

  void list(const LocatedFinding& find, Results& results) const {
    if (setting_->options.on_find) {
      results.ordered_work.emplace_back(
          [setting = setting_, place = std::tuple(find.input, find.line, find.column, find.length),
           recipe = find.recipe, text = std::string(find.text)](Results& /*later*/) {
            const auto [input, line, column, length] = place;
            setting->options.on_find({input, line, column, length, recipe, text});
          });
      return;
    }
    if (results.wants_labels()) {
      append_find_as_json(results.output, find);
    } else {
      append_find(results.output, find, results.spelled(find.recipe.describe()),
                  setting_->options.has_color);
    }
    results.flush_if_large();
  }

  std::shared_ptr<const ScanSetting> setting_;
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
