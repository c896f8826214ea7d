// The library's functions that scan strings.

#include "pipeline/api/scan.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "pipeline/api/call.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/engine/cpus.hpp"

namespace untwist {
namespace api {

DecoderFactory scan_decoders(const Options& options, std::function<void(Find)> on_find) {
  if (!options.cipher.empty() || options.key || options.field || options.csv_field ||
      options.json_field || options.match)
    throw Failure(
        "scan looks at whole lines for any encoding, so it takes no cipher, key or fields");
  ScanOptions scan{.words = options.find, .replaces = !on_find};
  if (on_find) {
    scan.on_find = [on_find = std::move(on_find)](const LocatedFinding& find) {
      on_find({std::string(find.input), find.line, find.column, find.length,
               public_recipe(find.recipe), std::string(find.text)});
    };
  }
  return scanning(std::move(scan), best_kernels());
}

namespace {

/// Scans strings on one thread, or one long string on all of them.
class StringScan {
 public:
  StringScan(const Options& options, const Executor& executor, bool replaces)
      : runner_({.exact = options.exact}, executor),
        decoders_(scan_decoders(
            options, replaces ? std::function<void(Find)>()
                              : [this](Find find) { finds_.push_back(std::move(find)); })) {}
  StringScan(const StringScan&) = delete;
  StringScan& operator=(const StringScan&) = delete;

  /// Returns the output, which is empty unless the finds are replaced.
  std::string run(std::string_view text) {
    StringRunner::Outcome outcome = run_text(runner_, text, decoders_, Severity::record_error);
    for (const InputDiagnostic& warning : outcome.diagnostics)
      warnings_.push_back(fmt::format("line {}: {}", warning.line, with_flags(warning.text)));
    return std::move(outcome.text);
  }

  std::vector<Find> take_finds() { return std::exchange(finds_, {}); }

  void pass_on_warnings(const Options& options) const {
    for (const std::string& warning : warnings_) {
      if (options.on_warning) options.on_warning(warning);
    }
  }

 private:
  StringRunner runner_;
  DecoderFactory decoders_;
  std::vector<Find> finds_;
  std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace api

std::vector<Find> scan(std::string_view text, const Options& options) {
  return std::move(scan_each({&text, 1}, options)[0]);
}

std::vector<std::vector<Find>> scan_each(std::span<const std::string_view> texts,
                                         const Options& options) {
  return api::with_public_errors([&] {
    constexpr std::size_t kBatch = 256;
    Workers workers(useful_threads(options.threads));
    const Executor executor = api::executor_of(workers, options.stop);
    std::vector<std::optional<api::StringScan>> scans(workers.size());
    scans[0].emplace(options, executor, false);  // This checks the options even for an empty list.
    std::vector<std::vector<Find>> finds(texts.size());
    api::for_each_item({texts.size(), kBatch}, workers, options.stop,
                       [&](std::size_t thread, std::size_t i) {
                         if (!scans[thread]) scans[thread].emplace(options, executor, false);
                         scans[thread]->run(texts[i]);
                         finds[i] = scans[thread]->take_finds();
                       });
    for (const auto& each : scans) {
      if (each) each->pass_on_warnings(options);
    }
    return finds;
  });
}

std::string replace_finds(std::string_view text, const Options& options) {
  return api::with_public_errors([&] {
    Workers workers(useful_threads(options.threads));
    const Executor executor = api::executor_of(workers, options.stop);
    api::StringScan scan(options, executor, true);
    std::string replaced = scan.run(text);
    scan.pass_on_warnings(options);
    return replaced;
  });
}

}  // namespace untwist
