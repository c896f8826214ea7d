#include "core/crack/stepping.hpp"

#include <utility>

#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

double bits_of_line_starts(std::string_view plaintext, const LanguageModel& model) {
  constexpr std::size_t kRead = 256;
  std::string starts;
  for (const std::string_view line : split_lines(plaintext))
    starts.append(line.substr(0, kRead)) += '\n';
  return score_text(model, starts).bits;
}

}  // namespace

std::vector<Stepping> possible_steppings(const SearchContext& context) {
  const SearchOptions& options = context.options;
  const Restart usual = usual_restart(options);
  std::vector<Stepping> steppings;
  for (const Restart restart : {usual, usual == Restart::file ? Restart::line : Restart::file}) {
    for (const Advance advance : {Advance::letters, Advance::all}) {
      if (advance == Advance::all && !context.cipher->takes(parameter::advance)) continue;
      if (options.known.choice(parameter::advance, advance) != advance ||
          options.known.choice(parameter::restart, restart) != restart)
        continue;
      steppings.push_back(
          {advance, restart, (advance == Advance::all ? 1.0 : 0) + (restart != usual ? 1.0 : 0)});
    }
  }
  return steppings;
}

Framing framing_for(const Stepping& stepping, const SearchOptions& options) {
  Framing framing{.options = options.known, .needs_whole_lines = false};
  if (stepping.advance == Advance::all)
    framing.options.choose(parameter::advance, stepping.advance);
  if (stepping.restart != usual_restart(options))
    framing.options.choose(parameter::restart, stepping.restart);
  return framing;
}

std::shared_ptr<const Key> with_best_stepping(const Candidate& candidate) {
  const SearchContext& context = *candidate.context;
  const std::string_view text = candidate.node->text;
  std::shared_ptr<const Key> best = candidate.key;
  if (!context.cipher->takes(parameter::restart) ||
      text.find('\n', kCrackSample - 1) >= text.size())
    return best;
  TextMapper lines(text, *context.kernels);
  double fewest = bits_of_line_starts(lines.map(*best->transform), *context.model);
  for (const Stepping& stepping : possible_steppings(context)) {
    const auto key = make_key(context, framing_for(stepping, context.options).options,
                              *best->options[parameter::key]);
    const std::string_view plaintext = lines.map(*key->transform);
    if (!plaintext.starts_with(candidate.plaintext)) continue;
    const double bits = bits_of_line_starts(plaintext, *context.model);
    if (bits > fewest - tuning::kNegligibleBits) continue;
    fewest = bits;
    best = key;
  }
  return best;
}

}  // namespace untwist
