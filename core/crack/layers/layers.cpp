#include "core/crack/layers/layers.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/layers/child_node.hpp"
#include "core/crack/layers/codes.hpp"
#include "core/crack/layers/wrapping.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {
namespace {

/// Returns a sort key: how often a group differs in size from the previous one, and then the
/// negated size of the first group. If gaps do not separate words, two reorderings may differ in
/// nothing else.
std::pair<int, std::ptrdiff_t> irregularity(std::string_view text) {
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
  std::vector<Framing> framings = possible_framings(layer, outer);
  if (framings.back().unit != Unit::line && gaps_matter &&
      is_wrapped_forwards(outer.sample_lines()))
    std::erase_if(framings, [](const Framing& framing) { return framing.unit == Unit::line; });
  for (const Framing& framing : framings) {
    Node node = *with_layer_removed(outer, layer, framing);
    const auto same = std::ranges::find_if(nodes, [&](const Node& other) {
      return gaps_matter ? other.text == node.text : have_same_letters(other.text, node.text);
    });
    if (same == nodes.end()) {
      nodes.push_back(std::move(node));
    } else if (irregularity(node.text) < irregularity(same->text)) {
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

/// Returns the inside of `outer` if that is one flag, such as `name{text}`.
std::optional<Node> inside_of_flag(const Node& outer, const LanguageModel& model) {
  std::string_view rest = outer.text;
  const std::string_view name =
      take_while(rest, [](char c) { return is_alphanumeric(c) || c == '_' || c == '-'; });
  if (name.empty() || rest.size() < 3 || !rest.starts_with('{') || !rest.ends_with('}') ||
      outer.is_truncated || outer.sample() != outer.text || rest.find('\n') < rest.size())
    return std::nullopt;
  Node inner = outer;
  inner.title = outer.text.substr(0, name.size() + 1);
  inner.text = rest.substr(1, rest.size() - 2);
  inner.bits += tuning::kPlainFlagNameBits + score_text(model, inner.output(""), Depth::exact).bits;
  return inner;
}

}  // namespace

std::vector<Node> children_of(const Node& parent, std::span<const SearchContext> layers,
                              const SearchContext& common, bool seems_solved) {
  constexpr std::size_t kMaxLayers = 8;
  // Moving only the letters of a code would mix them up with its digits.
  const bool moves_letters =
      parent.reordered_by() && parent.layers.back().key->options[parameter::move];
  if (parent.text.empty() || parent.layers.size() >= kMaxLayers || moves_letters) return {};
  std::vector<Node> children;
  if (!seems_solved) children = without_codes(parent, layers);
  for (const SearchContext& layer : layers) {
    const Cipher& cipher = *layer.cipher;
    // A code that copies most characters leaves readable text readable.
    if (seems_solved && cipher.copies_line_endings)
      std::ranges::move(without_codes(parent, {&layer, 1}), std::back_inserter(children));
    if (!seems_solved && cipher.layer_kind == LayerKind::order && !parent.is_binary &&
        !parent.reordered_by())
      std::ranges::move(reorderings(parent, layer), std::back_inserter(children));
  }
  if (common.options.finds_title && parent.is_text_input()) {
    if (auto inner = without_title(parent, *common.model)) children.push_back(std::move(*inner));
  }
  if (common.options.finds_flag && parent.is_text_input()) {
    if (auto inner = inside_of_flag(parent, *common.model)) children.push_back(std::move(*inner));
  }
  for (Node& child : children) child = with_estimate(std::move(child), parent, *common.model);
  if (!seems_solved && !layers.empty())
    std::ranges::move(without_key_and_code(parent, layers), std::back_inserter(children));
  return children;
}

}  // namespace untwist
