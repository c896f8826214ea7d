#include "core/crack/inquiry.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>
#include <utility>

#include "core/crack/framing.hpp"
#include "core/crack/later_lines.hpp"
#include "core/crack/rounds.hpp"
#include "core/crack/title.hpp"
#include "core/option_ref.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

bool has_only_other_letters(const Puzzle& puzzle) {
  if (puzzle.model->goes_by_bytes(puzzle.sample)) return false;
  Coverage letters;
  letters.add(puzzle.model->letters(), puzzle.sample);
  return letters.known == 0 && letters.lacking > 0;
}

Course course_of(const View& view) {
  return view.is_reordered() ? Course::backwards : Course::forwards;
}

void wrap(Candidate& candidate, const View& view) {
  candidate.layers = view.layers;
  candidate.refinement = {};
  candidate.keeps = Keeps::nothing;
  candidate.doubt.line = 0;
  if (candidate.plaintext != std::string_view(view.text).substr(0, kCrackSample)) return;
  // The key changes nothing, so the last layer becomes the candidate's cipher.
  candidate.cipher = view.layers.back().cipher;
  candidate.key = view.layers.back().key;
  candidate.layers.pop_back();
}

}  // namespace

void Inquiry::search_quickly(const Cipher* only) {
  const std::string_view text = errand_.text;
  const Puzzle whole = puzzle_of(text);
  // If the text has only letters of other alphabets, a search would find some key that turns its
  // spaces into words. Offer only the identity key.
  if (seat_.roster().first.is_guess && has_only_other_letters(whole))
    return standings_.add(run_searches({}, whole, &errand_.plain, errand_.executor), seat_.bits());
  std::span<const Roster::Entry> searches = seat_.roster().quick;
  std::vector<Roster::Entry> own;
  if (only != nullptr) {
    std::ranges::copy_if(searches, std::back_inserter(own),
                         [&](const auto& entry) { return entry.cipher == only; });
    searches = own;
  }
  std::vector<Candidate> best =
      run_searches(searches, whole, errand_.hasty ? &errand_.plain : nullptr, errand_.executor);
  if (!errand_.hasty && seat_.common().options.finds_title) try_title(searches, whole, best);
  if (!errand_.hasty && !best.empty())
    settle_stepping(best[0], text.substr(first_lines(text, best[0].title_lines).size()),
                    seat_.common());
  standings_.add(std::move(best), seat_.bits());
}

// The body is cracked separately, so that the title's good score cannot count as evidence for it.
void Inquiry::try_title(std::span<const Roster::Entry> searches, const Puzzle& whole,
                        std::vector<Candidate>& best) const {
  const std::string title(title_of(whole).text);
  if (title.empty()) return;
  Puzzle body = puzzle_of(whole.text.substr(title.size()));
  if (body.crib != nullptr && body.crib->find(title)) body.crib = nullptr;
  std::vector<Candidate> below = run_searches(searches, body, nullptr, errand_.executor);
  if (below.empty() || below[0].plaintext == body.sample) return;

  if (!best.empty()) {
    const std::string plaintext = (title + below[0].plaintext).substr(0, kCrackSample);
    const double gain = best[0].key_bits + score_text(*whole.model, best[0].plaintext).bits -
                        (kTitleBits + below[0].key_bits + score_text(*whole.model, plaintext).bits);
    // Do not replace a confident result with a doubtful one.
    if (plaintext == best[0].plaintext || (below[0].is_doubtful() && !best[0].is_doubtful()))
      return;
    count_rivals(
        gain > 0 ? below[0] : best[0], std::exp2(-std::abs(gain)),
        "the first lines may or may not be plain; if they are, give " + option_ref("header", "N"));
    if (gain <= 0) return;
  }
  const std::size_t lines = std::ranges::count(title, '\n');
  for (Candidate& candidate : below) candidate.title_lines = lines;
  if (below[0].doubt.line > 0) below[0].doubt.line += lines;
  best = std::move(below);
}

bool Inquiry::is_surely_coded() {
  constexpr std::size_t kShortest = 40;
  return errand_.text.size() >= kShortest && std::ranges::any_of(views(), &View::is_coded);
}

void Inquiry::search_under_layers(Course course) {
  if (seat_.roster().layers.empty()) return;
  const bool one_step = seat_.common().options.one_step;
  const auto searches = one_step ? std::span<const Roster::Entry>() : seat_.roster().quick;
  for (const View& view : views()) {
    if (view.layers.empty() || view.is_coded || course_of(view) != course) continue;
    if (one_step && view.layers.size() > 1) continue;
    enter(view, run_searches(searches, puzzle_in(view, Depth::quadgrams), &errand_.plain,
                             errand_.executor));
  }
}

// A key may score as language in several views, so all are tried before a result is accepted.
void Inquiry::search_slowly(const Cipher* cipher, Course course) {
  if (!allows(cipher) || !tried_.emplace(cipher, course).second) return;
  const auto entry = std::ranges::find(seat_.roster().slow, cipher, &Roster::Entry::cipher);
  for (const View& view : views()) {
    if (course_of(view) != course || view.is_coded != (cipher->layer_kind == LayerKind::code))
      continue;
    if (seat_.common().options.one_step && !view.layers.empty()) continue;
    if (errand_.executor.progress) errand_.executor.progress({cipher->name});
    enter(view,
          run_searches({entry, 1}, puzzle_in(view, Depth::long_grams), nullptr, errand_.executor));
  }
}

void Inquiry::add_any_key() {
  const SearchContext& context = seat_.roster().first;
  const Cipher& cipher = *context.cipher;
  const Puzzle puzzle = puzzle_of(errand_.text);
  Random random(0, 0);
  const std::string key =
      cipher.needs_key() ? cipher.random_key({random, context.options.known, 1, 2}) : "";
  Ranking ranking(puzzle);
  offer_key(context, open_framings(context, puzzle)[0], {key, 0}, puzzle, ranking);
  standings_.add(std::move(ranking).finish(), 0);
}

const std::vector<View>& Inquiry::views() {
  if (views_) return *views_;
  std::vector<SearchContext> layers;
  std::ranges::copy_if(seat_.roster().layers, std::back_inserter(layers),
                       [this](const SearchContext& layer) { return allows(layer.cipher); });
  return views_.emplace(views_of(errand_.text, layers, seat_.common()));
}

bool Inquiry::allows(const Cipher* cipher) const {
  const Candidate* only = errand_.only;
  return only == nullptr || only->cipher == cipher ||
         std::ranges::count(only->layers, cipher, &Step::cipher) > 0;
}

Puzzle Inquiry::puzzle_of(std::string_view text) const {
  return {.text = searched_part(text),
          .model = &seat_.model(),
          .crib = errand_.crib,
          .wanted = errand_.wanted,
          .hasty = errand_.hasty,
          .named_bits = seat_.bits()};
}

Puzzle Inquiry::puzzle_in(const View& view, Depth depth) const {
  const bool is_quick = depth == Depth::quadgrams;
  const bool needs_crib = errand_.crib != nullptr && !errand_.crib->find(view.title);
  return {.text = is_quick ? searched_part(view.text) : view.text,
          .model = &seat_.model(),
          .crib = needs_crib ? errand_.crib : nullptr,
          .wanted = errand_.wanted,
          .hasty = errand_.hasty && is_quick,
          .depth = depth,
          .named_bits = seat_.bits() + view.bits,
          .reordered_by =
              view.is_reordered() ? std::optional(view.layers.back().key->unit) : std::nullopt};
}

void Inquiry::enter(const View& view, std::vector<Candidate> found) {
  if (found.empty()) return;
  settle_stepping(found[0], view.text, seat_.common());
  const double bits = seat_.bits() + view.bits + handicap(view, found[0]);
  for (Candidate& candidate : found) {
    candidate.title_lines = std::ranges::count(view.title, '\n');
    if (candidate.doubt.line > 0) candidate.doubt.line += candidate.title_lines;
    if (view.layers.empty()) continue;
    wrap(candidate, view);
    spell_out_units(candidate, view, {errand_.plain.cipher, errand_.plain.key},
                    seat_.common().options.on_fields);
  }
  standings_.add(std::move(found), bits);
}

// When a long message is reversed, the sample contains a different passage, which may score better
// or worse than the usual one. Returns a correction for that difference, in bits.
double Inquiry::handicap(const View& view, const Candidate& best) const {
  if (!view.is_reordered() || view.text.size() <= kCrackSample || best.evidence <= 0) return 0;
  TextMapper whole(view.text, *seat_.common().kernels, best.key->unit);
  std::string usual_passage;
  for (const std::string_view message :
       messages_in(whole.map(*best.key->transform), view.layers.back().key->unit)) {
    if (usual_passage.size() >= kCrackSample) break;
    const std::size_t size = std::min(message.size(), kCrackSample - usual_passage.size());
    usual_passage.append(message.substr(message.size() - size)) += '\n';
  }
  usual_passage.resize(std::min(usual_passage.size(), kCrackSample));
  return score_text(seat_.model(), usual_passage, Depth::long_grams).bits -
         score_text(seat_.model(), best.plaintext, Depth::long_grams).bits;
}

}  // namespace untwist
