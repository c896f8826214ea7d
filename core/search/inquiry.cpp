#include "core/search/inquiry.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "core/line_mapper.hpp"
#include "core/search/framing.hpp"
#include "core/search/later_lines.hpp"
#include "core/search/rounds.hpp"
#include "core/search/standings.hpp"
#include "core/search/views.hpp"

namespace untwist {
namespace {

class Inquiry : InquiryMeans {
 public:
  Inquiry(const InquiryMeans& means, std::string_view text, const Puzzle& first)
      : InquiryMeans(means), first_(first), standings_(text, *first.model) {
    std::vector<SearchContext> layers;
    std::ranges::copy_if(roster.layers, std::back_inserter(layers),
                         [this](const SearchContext& layer) { return allows(layer.cipher); });
    views_ = views_of(text, layers, common);
  }
  Inquiry(const Inquiry&) = delete;
  Inquiry& operator=(const Inquiry&) = delete;
  ~Inquiry() { announce(""); }

  std::vector<Candidate> run(std::vector<Candidate> so_far) && {
    constexpr std::size_t kSurelyACode = 40;
    if (first_.text.size() < kSurelyACode || std::ranges::none_of(views_, &View::is_coded))
      standings_.add(std::move(so_far), 0);
    for (const bool reordered : {false, true}) search_under_layers(reordered);
    for (const bool longest : {false, true}) {
      for (const bool reordered : {false, true}) {
        for (const Roster::Entry& entry : roster.slow) {
          if ((entry.search->cost() == Search::Cost::long_climb) == longest)
            search_slowly(entry, reordered);
        }
      }
    }
    if (standings_.empty() && first_.crib == nullptr) add_any_key();
    return std::move(standings_).finish(first_.wanted);
  }

 private:
  bool allows(const Cipher* cipher) const {
    return only == nullptr || only->cipher == cipher ||
           std::ranges::count(only->layers, cipher, &Step::cipher) > 0;
  }

  void announce(std::string_view cipher) const {
    if (helpers.progress) helpers.progress({cipher});
  }

  void search_under_layers(bool reordered) {
    if (standings_.has_clear_leader()) return;
    const auto searches =
        std::span(roster.quick).first(common.options.one_step ? 0 : roster.quick.size());
    for (const View& view : views_) {
      if (view.layers.empty() || view.is_coded || view.is_reordered() != reordered) continue;
      if (common.options.one_step && view.layers.size() > 1) continue;
      enter(view, run_searches(searches, puzzle_in(view, Depth::quadgrams), &plain, helpers));
    }
  }

  // A key may read in several of these views, so all are tried before one is believed.
  void search_slowly(const Roster::Entry& entry, bool reordered) {
    if (standings_.has_clear_leader() || !allows(entry.cipher)) return;
    for (const View& view : views_) {
      if (view.is_reordered() != reordered || view.is_coded != (entry.cipher->peels == Peels::code))
        continue;
      if (common.options.one_step && !view.layers.empty()) continue;
      announce(entry.cipher->name);
      enter(view, run_searches({&entry, 1}, puzzle_in(view, Depth::long_grams), nullptr, helpers));
    }
  }

  /// No search could make anything of the text. Decoding it then shows which messages are bad.
  void add_any_key() {
    const SearchContext& context = roster.first;
    const Cipher& cipher = *context.cipher;
    Random random(0, 0);
    const std::string key =
        cipher.needs_key() ? cipher.random_key({random, context.options.known, 1, 2}) : "";
    Ranking ranking(first_);
    offer_key(context, open_framings(context, first_)[0], {key, 0}, first_, ranking);
    standings_.add(std::move(ranking).finish(), 0);
  }

  Puzzle puzzle_in(const View& view, Depth depth) const {
    const bool is_quick = depth == Depth::quadgrams;
    const bool needs_crib = first_.crib != nullptr && !first_.crib->find(view.title);
    return {.text = is_quick ? searched_part(view.text) : view.text,
            .model = first_.model,
            .crib = needs_crib ? first_.crib : nullptr,
            .wanted = first_.wanted,
            .hasty = first_.hasty && is_quick,
            .depth = depth,
            .layer_bits = view.bits,
            .reordered_by =
                view.is_reordered() ? std::optional(view.layers.back().key->unit) : std::nullopt};
  }

  void enter(const View& view, std::vector<Candidate> found) {
    if (found.empty()) return;
    settle_stepping(found[0], view.text, common);
    const double bits = view.bits + handicap(view, found[0]);
    for (Candidate& candidate : found) {
      candidate.title_lines = std::ranges::count(view.title, '\n');
      if (candidate.doubt.line > 0) candidate.doubt.line += candidate.title_lines;
      if (!view.layers.empty()) wrap(candidate, view);
    }
    standings_.add(std::move(found), bits);
  }

  /// A long message that is reversed starts with another passage, which may be easier or harder to
  /// read. This makes up for that.
  double handicap(const View& view, const Candidate& best) const {
    if (!view.is_reordered() || view.text.size() <= kCrackSample || best.evidence <= 0) return 0;
    LineMapper whole(view.text, *common.kernels, best.key->unit);
    std::string usual_passage;
    for (const std::string_view message :
         messages_in(whole.map(*best.key->transform), view.layers.back().key->unit)) {
      if (usual_passage.size() >= kCrackSample) break;
      const std::size_t size = std::min(message.size(), kCrackSample - usual_passage.size());
      usual_passage.append(message.substr(message.size() - size)) += '\n';
    }
    usual_passage.resize(std::min(usual_passage.size(), kCrackSample));
    return read(*common.model, usual_passage, Depth::long_grams).bits -
           read(*common.model, best.plaintext, Depth::long_grams).bits;
  }

  static void wrap(Candidate& candidate, const View& view) {
    candidate.layers = view.layers;
    candidate.refinement = {};
    candidate.keeps = Keeps::nothing;
    candidate.doubt.line = 0;
    if (candidate.plaintext != std::string_view(view.text).substr(0, kCrackSample)) return;
    // The last layer was all there is.
    candidate.cipher = view.layers.back().cipher;
    candidate.key = view.layers.back().key;
    candidate.layers.pop_back();
  }

  const Puzzle& first_;
  std::vector<View> views_;
  Standings standings_;
};

}  // namespace

std::vector<Candidate> inquire(const InquiryMeans& means, std::string_view text,
                               const Puzzle& first, std::vector<Candidate> so_far) {
  return Inquiry(means, text, first).run(std::move(so_far));
}

}  // namespace untwist
