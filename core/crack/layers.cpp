#include "core/crack/layers.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/framing.hpp"
#include "core/crack/tokens.hpp"
#include "core/crack/wrapping.hpp"
#include "core/recipe/text_mapper.hpp"
#include "core/recipe/wrap_detector.hpp"

namespace untwist {
namespace {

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
Step with_unit_if_needed(const Step& code, const Node& outer, const SearchOptions& options) {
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
std::optional<Node> with_layer_removed(const Node& outer, const SearchContext& layer,
                                       const Framing& framing) {
  const auto key = make_key(layer, framing.options);
  TextMapper messages(outer.text, *layer.kernels, framing.unit);
  const std::string_view decoded = messages.map(*key->transform);
  std::string text = with_lf_endings(decoded, line_endings_of(decoded));
  // Tolerate an occasional invalid line, which the decoder will report.
  if (20 * messages.bad_size() > outer.text.size()) return std::nullopt;
  if (text.ends_with('\n') && !outer.text.ends_with('\n')) text.pop_back();
  Node inner = outer;
  inner.storage = std::make_shared<const std::string>(std::move(text));
  inner.text = *inner.storage;
  inner.bits += framing.bits + layer.bits + 8 * static_cast<double>(messages.bad_size());
  inner.records = outer.layers.empty() ? count_messages(outer.text, framing.unit) : outer.records;
  const Step step{layer.cipher, key};
  inner.layers.push_back(
      layer.cipher->is_byte_code() ? with_unit_if_needed(step, outer, layer.options) : step);
  return inner;
}

/// Whether `decode` would treat the lines of `outer` as one wrapped message in the encoding of
/// `layer`.
bool is_wrapped_code(const Node& outer, const SearchContext& layer) {
  const SearchOptions& options = layer.options;
  if (!layer.cipher->is_byte_code() || options.on_fields || options.known[parameter::unit])
    return false;
  return is_surely_wrapped(detect_wrapping({layer.cipher, make_key(layer, {})}, outer.text));
}

/// Removes the first encoding that yields text. The decoded text can hardly show whether the
/// encoding's line ends separate messages, so the layout of the lines decides.
std::optional<Node> without_code(const Node& outer, std::span<const SearchContext> layers) {
  constexpr std::size_t kShortest = 8;
  std::optional<Node> binary;
  for (const SearchContext& layer : layers) {
    if (layer.cipher->layer_kind != LayerKind::code ||
        (layer.is_guess && outer.text.size() < kShortest))
      continue;
    std::vector<Framing> framings = open_framings(layer, outer);
    if (is_wrapped_code(outer, layer)) {
      std::erase_if(framings, [](const Framing& framing) { return framing.unit != Unit::file; });
    } else if (is_wrapped(outer.text)) {
      std::ranges::reverse(framings);
    }
    for (const Framing& framing : framings) {
      std::optional<Node> inner = with_layer_removed(outer, layer, framing);
      if (inner && inner->text != outer.text && is_mostly_text(inner->text)) return inner;
      // The only layer that the user named is removed whatever it contains.
      if (!binary && !layer.is_guess && layers.size() == 1 && outer.layers.empty())
        binary = std::move(inner);
    }
  }
  return binary;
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

std::vector<Node> reorderings(const Node& outer, const SearchContext& layer) {
  const bool gaps_matter =
      has_words(outer.sample(), layer.model->letters(), layer.model->letters());
  std::vector<Node> nodes;
  std::vector<Framing> framings = open_framings(layer, outer);
  if (framings.back().unit != Unit::line && gaps_matter &&
      is_wrapped_forwards(outer.sample_lines()))
    std::erase_if(framings, [](const Framing& framing) { return framing.unit == Unit::line; });
  for (const Framing& framing : framings) {
    Node node = *with_layer_removed(outer, layer, framing);
    if (framing.unit != Unit::line)
      node.bits +=
          tuning::kJoinedLineBits * static_cast<double>(std::ranges::count(outer.sample(), '\n'));
    const auto same = std::ranges::find_if(nodes, [&](const Node& other) {
      return gaps_matter ? other.text == node.text : have_same_letters(other.text, node.text);
    });
    if (same == nodes.end()) {
      nodes.push_back(std::move(node));
    } else if (untidiness(node.text) < untidiness(same->text)) {
      *same = std::move(node);
    }
  }
  return nodes;
}

/// Returns `outer` without its first lines, if they score as language and the rest does not.
std::optional<Node> without_title(const Node& outer, const LanguageModel& model) {
  const std::string_view text = outer.sample();
  const std::vector<Score::Word> words = score_words(model, text).words;
  std::size_t size = 0;
  double saved = 0;
  double most = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    saved += words[i].saved;
    const std::size_t end = text.find('\n', words[i].end);
    if (end == std::string_view::npos || saved <= most) continue;
    if (i + 1 < words.size() && words[i + 1].begin < end) continue;
    most = saved;
    size = end + 1;
  }
  const std::size_t body = text.find_first_not_of(" \t\r\n", size);
  // Some ciphers produce no words at all, so a body that changes nothing is possible too.
  const bool is_body_plain = saved != most && saved > most - tuning::kWorstWordBits;
  if (size == 0 || body == std::string_view::npos || is_body_plain) return std::nullopt;
  Node inner = outer;
  inner.title = text.substr(0, text.rfind('\n', body) + 1);
  inner.text.remove_prefix(inner.title.size());
  inner.bits += tuning::kTitleBits + score_text(model, inner.title, Depth::exact).bits;
  return inner;
}

/// Completes the costs of a new node. If its sample stands for more of the input than its parent's
/// does, it is credited with what the parent would have paid for the difference.
Node with_estimate(Node child, const Node& parent, const LanguageModel& model) {
  const auto title = static_cast<double>(child.title.size() - parent.title.size());
  const double share =
      static_cast<double>(child.sample().size()) / std::max<double>(child.text.size(), 1);
  const double covered = title + share * (static_cast<double>(parent.text.size()) - title);
  child.bits -= (parent.noise_bits - parent.bits) *
                (covered / static_cast<double>(parent.sample().size()) - 1);
  if (child.reordered_by()) {
    child.noise_bits =
        parent.noise_bits + tuning::kCipherBits + child.layers.back().cipher->prior_bits;
    return child;
  }
  child.noise_bits = child.bits + score_text(model, child.sample()).noise_bits;
  // The scorer takes a code's few distinct groups for a log's template. But a text that is valid in
  // a code is never likelier than what it decodes to.
  if (child.layers.size() > parent.layers.size()) {
    const double excess = std::max(child.noise_bits + tuning::kCipherBits - parent.noise_bits, 0.0);
    child.bits -= excess;
    child.noise_bits -= excess;
  }
  return child;
}

}  // namespace

std::vector<Node> children_of(const Node& parent, std::span<const SearchContext> layers,
                              const SearchContext& common) {
  constexpr std::size_t kMaxCodes = 8;
  const SearchOptions& options = common.options;
  if (parent.text.empty() || parent.reordered_by() || (options.one_step && !parent.layers.empty()))
    return {};
  std::vector<Node> children;
  if (auto inner = parent.layers.size() < kMaxCodes ? without_code(parent, layers) : std::nullopt) {
    children.push_back(std::move(*inner));
  } else {
    for (const SearchContext& layer : layers) {
      if (layer.cipher->layer_kind == LayerKind::order)
        std::ranges::move(reorderings(parent, layer), std::back_inserter(children));
    }
  }
  if (options.finds_title && parent.title.empty() && parent.layers.empty()) {
    if (auto inner = without_title(parent, *common.model)) children.push_back(std::move(*inner));
  }
  for (Node& child : children) child = with_estimate(std::move(child), parent, *common.model);
  return children;
}

std::vector<Step> recipe_at(const Node& node, std::optional<Step> cipher, const Step& identity,
                            bool on_fields) {
  std::vector<Step> steps = node.layers;
  if (cipher || steps.empty()) steps.push_back(std::move(cipher).value_or(identity));
  if (steps.size() == 1) return steps;
  // Within a field, a key restarts at each line only if `--restart` says so.
  Step& last = steps.back();
  if (on_fields && last.cipher->takes(parameter::restart) &&
      !last.key->spelling[parameter::restart] &&
      count_messages(node.text, Unit::line) > node.records) {
    const auto key = std::make_shared<Key>(*last.key);
    key->spelling.choose(parameter::restart, Restart::line);
    last.key = key;
  }
  // A later step sees one record at a time. If its messages span several, the recipe needs a first
  // step that makes the whole input one record.
  const auto spans_records = [first = steps[0].key->unit](const Step& step) {
    return step.key->unit > first;
  };
  if (node.records < 2 || std::ranges::none_of(steps, spans_records)) return steps;
  for (Step& step : steps) {
    if (step.cipher->is_byte_code()) step = step.with_unit(step.key->unit);
  }
  steps.insert(steps.begin(), identity.with_unit(Unit::file));
  return steps;
}

}  // namespace untwist
