#include "core/crack/views.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/framing.hpp"
#include "core/crack/title.hpp"
#include "core/crack/tokens.hpp"
#include "core/crack/wrapping.hpp"
#include "core/recipe/text_mapper.hpp"
#include "core/recipe/wrap_detector.hpp"

namespace untwist {
namespace {

constexpr double kLayerBits = 3;

/// Whether decoded bytes look like text. Ordinary letters are valid base64 too, but they decode to
/// binary data.
bool is_mostly_text(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, kCrackSample);
  std::size_t odd = 0;
  for (std::size_t at = 0, size = 1; at < start.size(); at += size) {
    size = std::max<std::size_t>(utf8_length(bytes.substr(at)), 1);
    const auto byte = static_cast<std::uint8_t>(start[at]);
    if (size == 1 && (byte < ' ' || byte > '~') && !is_white_space(start[at])) ++odd;
  }
  return 20 * odd < start.size();
}

std::size_t count_messages(std::string_view text, Unit unit) {
  return std::ranges::count_if(messages_in(text, unit), std::not_fn(separates_paragraphs));
}

bool is_surely_wrapped(const WrapDetector& detector) {
  return detector.final_layout() == WrapDetector::Layout::wrapped && !detector.looks_like_records();
}

/// Returns the step for a byte encoding, with an explicit unit unless `decode` would infer the same
/// one.
Step with_unit_if_needed(const Step& code, const View& outer, const SearchOptions& options) {
  const Unit unit = code.key->unit;
  const std::size_t lines = count_messages(outer.text, Unit::line);
  if (options.known[parameter::unit] || unit == Unit::paragraph) return code;
  if (!outer.layers.empty())
    return code.with_unit(unit, unit == Unit::line && lines > outer.records);
  if (options.on_fields) return code;
  const WrapDetector detector = detect_wrapping(code, outer.text);
  const bool is_exact = options.known.accents == Accents::apart;
  const bool is_surely_separate =
      detector.layout() == WrapDetector::Layout::separate && !detector.is_inconsistent();
  const bool is_inferred = unit == Unit::file ? is_exact || is_surely_wrapped(detector)
                                              : !is_exact && (lines == 1 || is_surely_separate);
  return code.with_unit(unit, !is_inferred);
}

/// Returns `outer` with `layer` removed, or `nullopt` if invalid messages make up more than 5% of
/// it.
std::optional<View> with_layer_removed(const View& outer, const SearchContext& layer,
                                       const Framing& framing) {
  const auto key =
      std::make_shared<const Key>(layer.cipher->key(framing.options, Direction::decode));
  TextMapper messages(outer.text, *layer.kernels, framing.unit);
  const std::string_view decoded = messages.map(*key->transform);
  std::string text = with_lf_endings(decoded, line_endings_of(decoded));
  // Tolerate an occasional invalid line, which the decoder will report.
  if (20 * messages.bad_size() > outer.text.size()) return std::nullopt;
  if (text.ends_with('\n') && !outer.text.ends_with('\n')) text.pop_back();
  View inner{std::move(text), outer.title, outer.layers, outer.bits + kLayerBits + framing.bits};
  inner.records = outer.layers.empty() ? count_messages(outer.text, framing.unit) : outer.records;
  const Step step{layer.cipher, key};
  inner.layers.push_back(
      layer.cipher->is_byte_code ? with_unit_if_needed(step, outer, layer.options) : step);
  return inner;
}

/// Whether `decode` would treat the lines of `outer` as one wrapped message in the encoding of
/// `layer`.
bool is_wrapped_code(const View& outer, const SearchContext& layer) {
  const SearchOptions& options = layer.options;
  if (!layer.cipher->is_byte_code || options.on_fields || options.known[parameter::unit])
    return false;
  const Step code{layer.cipher,
                  std::make_shared<const Key>(layer.cipher->key({}, Direction::decode))};
  return is_surely_wrapped(detect_wrapping(code, outer.text));
}

/// Removes the first encoding that yields text. The decoded text can hardly show whether the
/// encoding's line ends separate messages, so the layout of the lines decides.
std::optional<View> without_code(const View& outer, std::span<const SearchContext> layers) {
  constexpr std::size_t kShortest = 8;
  for (const SearchContext& layer : layers) {
    if (layer.cipher->layer_kind != LayerKind::code ||
        (layer.is_guess && outer.text.size() < kShortest))
      continue;
    std::vector<Framing> framings =
        open_framings(layer, {.text = outer.text, .model = layer.model, .hasty = true});
    if (is_wrapped_code(outer, layer)) {
      std::erase_if(framings, [](const Framing& framing) { return framing.unit != Unit::file; });
    } else if (is_wrapped(outer.text)) {
      std::ranges::reverse(framings);
    }
    for (const Framing& framing : framings) {
      std::optional<View> inner = with_layer_removed(outer, layer, framing);
      if (inner && is_mostly_text(inner->text)) return inner;
    }
  }
  return std::nullopt;
}

/// Returns a sort key: how often a group differs in size from the previous one, and then the
/// negated size of the first group. If gaps do not separate words, two reorderings may differ in
/// nothing else.
std::pair<int, std::ptrdiff_t> untidiness(std::string_view text) {
  const std::string_view sample = text.substr(0, kCrackSample);
  const std::ptrdiff_t first = std::ranges::find_if(sample, is_white_space) - sample.begin();
  int changes = 0;
  for (std::ptrdiff_t last = first, size = 0; const char c : sample) {
    if (!is_white_space(c)) {
      ++size;
    } else if (size > 0) {
      changes += size != last ? 1 : 0;
      last = std::exchange(size, 0);
    }
  }
  return {changes, -first};
}

std::vector<View> reorderings(const View& outer, const SearchContext& layer) {
  // The cost per line end of joining lines into one message. It is needed because lines that are
  // separate messages score about as well in any order.
  constexpr double kJoinBits = 0.75;
  const Puzzle puzzle{.text = outer.text, .model = layer.model, .hasty = true};
  const bool gaps_matter = has_words(puzzle.sample, layer.model->letters(), layer.model->letters());
  std::vector<View> views;
  std::vector<Framing> framings = open_framings(layer, puzzle);
  if (framings.back().unit != Unit::line && gaps_matter &&
      is_wrapped_forwards(searched_part(outer.text)))
    std::erase_if(framings, [](const Framing& framing) { return framing.unit == Unit::line; });
  for (const Framing& framing : framings) {
    View view = *with_layer_removed(outer, layer, framing);
    if (framing.unit != Unit::line)
      view.bits += kJoinBits * static_cast<double>(std::ranges::count(puzzle.sample, '\n'));
    const auto same = std::ranges::find_if(views, [&](const View& other) {
      return gaps_matter ? other.text == view.text : have_same_letters(other.text, view.text);
    });
    if (same == views.end()) {
      views.push_back(std::move(view));
    } else if (untidiness(view.text) < untidiness(same->text)) {
      *same = std::move(view);
    }
  }
  return views;
}

void add_view(View view, std::vector<View>& views) {
  if (view.text.size() > kWideSample) {
    const std::size_t end = view.text.rfind('\n', kWideSample);
    view.text = view.text.substr(0, end >= kCrackSample && end <= kWideSample ? end : kWideSample);
  }
  views.push_back(std::move(view));
}

void add_all_within(View view, std::span<const SearchContext> layers, std::vector<View>& views) {
  constexpr std::size_t kMaxCodes = 8;
  while (view.layers.size() < kMaxCodes) {
    std::optional<View> inner = without_code(view, layers);
    if (!inner) break;
    view.is_coded = true;
    add_view(std::exchange(view, std::move(*inner)), views);
  }
  std::vector<View> reordered;
  for (const SearchContext& layer : layers) {
    if (layer.cipher->layer_kind == LayerKind::order)
      std::ranges::move(reorderings(view, layer), std::back_inserter(reordered));
  }
  add_view(std::move(view), views);
  for (View& each : reordered) add_view(std::move(each), views);
}

}  // namespace

void spell_out_units(Candidate& candidate, const View& view, const Step& plain, bool on_fields) {
  std::vector<Step>& layers = candidate.layers;
  if (layers.empty()) return;
  // Within a field, a key restarts at each line only if `--restart` says so.
  if (on_fields && candidate.cipher->takes(parameter::restart) &&
      !candidate.key->spelling[parameter::restart] &&
      count_messages(view.text, Unit::line) > view.records) {
    const auto key = std::make_shared<Key>(*candidate.key);
    key->spelling.choose(parameter::restart, Restart::line);
    candidate.key = key;
  }
  // A later step sees one record at a time. If its messages span several, the recipe needs a first
  // step that makes the whole input one record.
  const auto spans_records = [first = layers[0].key->unit](const Step& step) {
    return step.key->unit > first;
  };
  if (view.records < 2 || std::ranges::none_of(candidate.steps(), spans_records)) return;
  const auto spelled = [](const Step& step) {
    return step.cipher->is_byte_code ? step.with_unit(step.key->unit) : step;
  };
  std::ranges::transform(layers, layers.begin(), spelled);
  candidate.key = spelled({candidate.cipher, candidate.key}).key;
  layers.insert(layers.begin(), plain.with_unit(Unit::file));
}

std::vector<View> views_of(std::string_view text, std::span<const SearchContext> layers,
                           const SearchContext& common) {
  const Title title = common.options.finds_title ? title_of({text, common.model}) : Title();
  std::vector<View> views;
  if (!title.is_certain) add_all_within({std::string(text)}, layers, views);
  if (!title.text.empty())
    add_all_within({.text = std::string(text.substr(title.text.size())),
                    .title = title.text,
                    .bits = kTitleBits},
                   layers, views);
  return views;
}

}  // namespace untwist
