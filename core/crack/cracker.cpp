#include "core/crack/cracker.hpp"

#include <algorithm>
#include <utility>

#include "core/recipe/registry.hpp"

namespace untwist {
namespace {

// The priors, in bits, of languages other than the first. The prior is subtracted from the
// evidence, so four extra languages add only 1/64 to the chance that noise is accepted. A language
// with a different alphabet costs less, because its letters almost identify it.
constexpr double kOtherLanguageBits = 8;
constexpr double kOtherLettersBits = 3;

Proposal plain_text() {
  const Cipher* cipher = *std::ranges::find_if(
      all_ciphers(), [](const Cipher* each) { return !each->neutral_key.empty(); });
  const KeyOptions neutral{{parameter::key, std::string(cipher->neutral_key)}};
  return {.cipher = cipher,
          .key = std::make_shared<const Key>(cipher->key(neutral, Direction::decode)),
          .key_bits = 0,
          .keeps = Keeps::words};
}

SearchOptions within_reason(SearchOptions options) {
  options.wanted = std::min<std::size_t>(options.wanted, 1 << 20);
  options.effort = std::min<std::size_t>(options.effort, 1 << 20);
  return options;
}

std::uint64_t letters_for(const Panel& panel, std::string_view text) {
  if (!panel.letters().is_ascii() && is_ascii(text)) return 0;
  return panel.first().model().letters_in(text).size();
}

/// Compares results from two alphabets. A language model ignores letters of other alphabets, so the
/// costs are not comparable. The better result is the one that actually decrypts something or,
/// failing that, the one that scores more letters.
bool is_better(const std::vector<Candidate>& one, const std::vector<Candidate>& other,
               std::string_view text) {
  if (one.empty() || other.empty()) return other.empty();
  const auto deciphers = [&](const Candidate& best) {
    const std::string_view body = text.substr(first_lines(text, best.title_lines).size());
    return best.evidence >= kClearEvidence / 2 && !body.starts_with(best.plaintext);
  };
  if (deciphers(one[0]) != deciphers(other[0])) return deciphers(one[0]);
  return one[0].score.letters > other[0].score.letters;
}

void doubt_unread_letters(Candidate& best, const Panel& other) {
  constexpr double kMaxLostBits = 10;
  if (best.is_doubtful() || other.saved_on(best.plaintext) > -kMaxLostBits) return;
  best.confidence /= 4;
  best.doubt = {
      "the text also has letters of another alphabet that score badly, and one key cannot cover "
      "both; " +
      parameter::lang.ref() + " chooses one of them"};
}

}  // namespace

Cracker::Cracker(std::string_view names, const SearchOptions& options,
                 std::vector<const LanguageModel*> models, const Kernels& kernels)
    : models_(std::move(models)), plain_(plain_text()) {
  for (const LanguageModel* model : models_) {
    auto panel = std::ranges::find(panels_, model->letters().spelling(),
                                   [](const Panel& each) { return each.letters().spelling(); });
    SearchContext context{nullptr, within_reason(options), model, &kernels};
    double bits = panels_.empty() ? 0 : kOtherLettersBits;
    if (panel == panels_.end()) {
      panel = panels_.emplace(panel);
    } else {
      bits = kOtherLanguageBits;
      // The wider search is meant for logs, and would take most of the time.
      context.options.widens = false;
    }
    panel->add(std::make_unique<Seat>(names, std::move(context), bits));
  }
  panels_[0].first().roster();  // Reject invalid options before any input is read.
  if (options.crib) crib_.emplace(*options.crib);
}

std::vector<Candidate> Cracker::operator()(std::string_view text, const Executor& executor) const {
  return *crack(errand_for(text, executor));
}

std::optional<std::vector<Candidate>> Cracker::crack_fast(std::string_view text,
                                                          const Executor& executor) const {
  Errand errand = errand_for(text, executor);
  errand.is_glance = true;
  return crack(errand);
}

std::vector<Candidate> Cracker::crack_line(std::string_view text, const Executor& executor) const {
  Errand errand = errand_for(text, executor);
  errand.hasty = true;
  return *crack(errand);
}

Candidate Cracker::search_alternative(std::string_view text, const Candidate& in_use,
                                      const Executor& executor) const {
  return std::move(
      crack({.text = text, .executor = executor, .plain = plain_, .hasty = true, .only = &in_use})
          ->front());
}

Errand Cracker::errand_for(std::string_view text, const Executor& executor) const {
  return {text, executor, plain_, crib_ ? &*crib_ : nullptr,
          panels_[0].first().common().options.wanted};
}

// Another alphabet is tried if the plaintext contains letters of that alphabet which score as
// noise, or more of its letters than of the main alphabet, as can happen after an encoding is
// removed.
std::optional<std::vector<Candidate>> Cracker::crack(const Errand& errand) const {
  constexpr std::size_t kMinLetters = 8;
  const Panel& main = panel_for(errand.text.substr(0, kCrackSample));
  std::optional<std::vector<Candidate>> best = main.crack(errand);
  for (const Panel& other : panels_) {
    if (!best || &other == &main) continue;
    if (!best->empty()) {
      const std::string_view plaintext = best->front().plaintext;
      const std::size_t letters = letters_for(other, plaintext);
      if (letters < kMinLetters ||
          (letters <= letters_for(main, plaintext) && other.saved_on(plaintext) > 0))
        continue;
    }
    if (other.first().roster().is_empty()) continue;
    auto rival = other.crack(errand);
    if (!rival) return std::nullopt;
    const bool wins = is_better(*rival, *best, errand.text);
    if (wins) best = std::move(rival);
    if (!best->empty()) doubt_unread_letters(best->front(), wins ? main : other);
  }
  return best;
}

const Panel& Cracker::panel_for(std::string_view text) const {
  if (panels_.size() == 1 || is_ascii(text)) return panels_[0];
  const Panel& most = *std::ranges::max_element(
      panels_, {}, [&](const Panel& each) { return letters_for(each, text); });
  return most.first().roster().is_empty() ? panels_[0] : most;
}

}  // namespace untwist
