#include "pipeline/api/pass.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "pipeline/api/call.hpp"
#include "stages/read/sequence.hpp"

namespace untwist::api {
namespace {

/// If so, the stages add no line end of their own.
bool keeps_layout(const Options& options) {
  return options.exact || options.field || options.csv_field || options.json_field || options.match;
}

// These two return whether the last result has its own line end.

bool pass_in_sequence(const Pass& pass, std::string_view text, const DecoderFactory& decoders,
                      Outcome& outcome) {
  Sequence sequence(std::make_unique<StringSource>(text), decoders.make(pass.executor),
                    best_kernels(), pass.options->exact, pass.results, decoders.line_form);

  bool has_own_end = false;
  while (const Chunk* chunk = sequence.next()) {
    if (pass.executor.stop.stop_requested()) throw Stopped();
    const Results& results = chunk->results;
    outcome.text += results.output.view();
    outcome.diagnostics.insert(outcome.diagnostics.end(), results.diagnostics.begin(),
                               results.diagnostics.end());
    outcome.match_stats.add(results.match_stats);
    if (results.cracked) outcome.cracked = results.cracked;
    if (chunk->error) outcome.diagnostics.push_back(*chunk->error);
    if (!results.output.empty()) has_own_end = !results.ends_in_added_line_feed();
    if (results.halted) break;
  }

  return has_own_end;
}

bool pass_as_job(const Pass& pass, std::string_view text, const DecoderFactory& decoders,
                 std::size_t threads, Outcome& outcome) {
  const auto open = [text](const Stop& /*stop*/) { return std::make_unique<StringSource>(text); };
  const auto take = [&](std::string_view lines) { outcome.text += lines; };
  const auto report = [&](std::string_view, const InputDiagnostic& diagnostic) {
    outcome.diagnostics.push_back(diagnostic);
  };
  outcome.match_stats.has_field = true;  // Or else the job says so.
  return !run_job({.input = Input{.name = "<text>", .open = open},
                   .output = {.sink = std::make_shared<FunctionSink>(take)},
                   .results = pass.results,
                   .text = any_text(pass.options->exact),
                   .threads = threads},
                  decoders, report, pass.executor.stop,
                  [&](const Input&, const CrackResult& result) {
                    outcome.cracked = std::make_shared<CrackResult>(result);
                  })
              .ends_in_added_line_feed;
}

}  // namespace

void Outcome::refuse_from(Severity least) const {
  const auto diagnostic = std::ranges::find_if(
      diagnostics, [&](const InputDiagnostic& each) { return each.severity >= least; });
  if (diagnostic == diagnostics.end()) return;
  throw diagnostic->line == 0 ? Failure("{}", diagnostic->text)
                              : Failure("line {}: {}", diagnostic->line, diagnostic->text);
}

Outcome Pass::operator()(std::string_view text, const DecoderFactory& decoders) const {
  constexpr std::size_t kWorthAJob = 2 << 20;
  const std::size_t threads =
      text.size() < kWorthAJob ? 1 : useful_threads(options->threads) / at_once;
  Outcome outcome;
  outcome.text.reserve(text.size() + 1);
  const bool has_own_end = threads > 1 ? pass_as_job(*this, text, decoders, threads, outcome)
                                       : pass_in_sequence(*this, text, decoders, outcome);
  const bool has_end = has_own_end || text.ends_with('\n') || text.ends_with('\r');
  if (!has_end && !keeps_layout(*options) && !outcome.text.empty()) outcome.text.pop_back();
  return outcome;
}

}  // namespace untwist::api
