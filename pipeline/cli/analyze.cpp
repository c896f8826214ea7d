// The `untwist analyze` command.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/survey.hpp"
#include "core/crack/suggestion.hpp"
#include "core/error.hpp"
#include "core/language/built_in.hpp"
#include "pipeline/cli/charts.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/job/archive_walk.hpp"
#include "pipeline/job/decode_command.hpp"
#include "pipeline/job/flags.hpp"
#include "stages/format/json.hpp"
#include "stages/read/text_source.hpp"

namespace untwist::cli {
namespace {

constexpr std::size_t kPeriodsListed = 5;

struct CountedInput {
  Histogram histogram;
  std::string start;
};

/// Counts the characters of `source`. Unlike a job, it works on blocks rather than whole lines, so
/// there is no limit on line length. Throws `Failure`.
CountedInput count_input(TextSource& source, const Alphabet& alphabet) {
  source.convert({.binary = true});
  if (source.text->peek(kByteOrderMark.size()).starts_with(kByteOrderMark))
    source.text->drop(kByteOrderMark.size());

  constexpr std::size_t kBlock = JobOptions::kDefaultChunkSize;
  CountedInput counted{Histogram(alphabet), ""};
  Buffer block;
  while (const std::size_t size = source.text->read({block.room(kBlock), kBlock})) {
    block.resize(block.size() + size);
    counted.start += block.view().substr(block.size() - size, kSurveySample - counted.start.size());
    const std::string_view whole = whole_characters(block.view());
    counted.histogram.add(whole);
    block.remove_prefix(whole.size());
  }
  counted.histogram.add(block.view());
  return counted;
}

std::string json_quoted(std::string_view text) {
  Buffer out;
  append_json_string(out, text);
  return std::string(out.view());
}

std::string survey_as_json(std::string_view name, const Histogram& histogram, const Survey& survey,
                           const Alphabet& alphabet, const std::string& next) {
  const auto list = [](const auto& items, const auto& spell) {
    std::vector<std::string> spelled(items.size());
    std::ranges::transform(items, spelled.begin(), spell);
    return fmt::to_string(fmt::join(spelled, ","));
  };
  const auto member = [](const SymbolCount& one) {
    return fmt::format("{}:{}", json_quoted(escaped(one.symbol)), one.count);
  };
  std::vector<SymbolCount> letters(alphabet.size());
  for (int i = 0; i < alphabet.size(); ++i)
    letters[i] = {std::string(alphabet.spelling(i)), histogram.by_letter()[i]};
  return fmt::format(
      R"({{"file":{},"letters":{},"counts":{{{}}},"symbols":{{{}}},"coincidence":{:.6f},)"
      R"("periods":[{}],"kinds":[{}],"next":{}}})"
      "\n",
      json_quoted(name), histogram.letters(), list(letters, member),
      list(histogram.other_symbols(), member), coincidence(histogram.by_letter()),
      list(survey.periods.likeliest(kPeriodsListed),
           [](const Period& period) { return std::to_string(period.length); }),
      list(survey.kinds, json_quoted), next.empty() ? "null" : json_quoted(next));
}

}  // namespace

int analyze(const Arguments& arguments, Console& console) {
  const LanguageModel* chosen = arguments.cipher.key.language();
  const LanguageModel& model = chosen != nullptr ? *chosen : english();
  const Canvas canvas = Canvas::of_terminal();
  Severity worst = Severity::info;
  const auto report = [&](const Input& input, const InputDiagnostic& diagnostic) {
    console.report(input.name, diagnostic);
    worst = std::max(worst, diagnostic.severity);
  };

  const char* separator = "";
  const auto show = [&](const Input& input, const CountedInput& text) {
    Survey found = survey(text.histogram, text.start, model);
    const std::string arguments_next =
        recognize(text.start, text.start.size() == kSurveySample, model, found);
    const std::string next =
        arguments_next.empty() ? "" : "untwist " + with_flags(arguments_next) + as_operand(input);
    if (arguments.job.results.layout == Layout::json) {
      print(survey_as_json(input.name, text.histogram, found, model.letters(), next));
    } else {
      print(std::exchange(separator, "\n") +
            draw_survey(input.name, text.histogram, found, next, model, canvas));
    }
  };

  const Selection& selection = arguments.job.selection;
  const Stop never;
  for (Input& input : list_inputs(arguments.job.operands, selection)) {
    ArchiveWalk walk(selection, [](const Input&) { return ArchiveUse::opened; }, never);
    do {
      std::optional<CountedInput> text;
      try {
        if (auto source = walk.open(input)) text = count_input(*source, model.letters());
      } catch (const Failure& failure) {
        input.refuse(Severity::fatal, failure.what());
      }
      if (input.diagnostic) report(input, *input.diagnostic);
      if (text) show(input, *text);
    } while (walk.has_more());
  }
  return exit_status(worst);
}

}  // namespace untwist::cli
