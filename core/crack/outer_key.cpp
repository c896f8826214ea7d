#include "core/crack/outer_key.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/crack/layers/child_node.hpp"
#include "core/language/costs.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {

bool is_mostly_letters(std::string_view text, const LanguageModel& model) {
  const std::size_t letters = model.letters_in(text).size();
  const std::size_t visible = count_characters(text) - std::ranges::count_if(text, is_white_space);
  return 6 * letters > 5 * visible;
}

std::optional<Node> with_outer_key_removed(const Node& parent, const SearchContext& context,
                                           const OuterKey& outer) {
  std::optional<Node> child =
      with_layer_removed(parent, context, outer.framing, outer.spell(outer.key));
  if (!child || child->is_binary || !is_mostly_letters(child->sample(), *context.model))
    return std::nullopt;
  // The evidence for the key has already outweighed its cost, so the node is only a little less
  // likely than its parent.
  child->noise_bits = parent.noise_bits + tuning::kOuterKeyBits;
  // Other symbols have other costs, and the inner cipher must get no credit for that difference.
  if (context.cipher->kind == CipherKind::letter_code)
    child->bits = child->noise_bits - sample_noise_bits(*child, *context.model);
  return child;
}

OuterKey as_outer_key(const Candidate& transposition) {
  const Key& key = *transposition.key;
  const auto spell = [bits = transposition.key_bits](const Arrangement&) {
    return FoundKey{{}, bits};
  };
  return {{key.options, key.unit}, {}, spell, CipherKind::substitution};
}

Arrangement corrected_outer_key(const Task& task, OuterKey outer, const Candidate& inner,
                                std::list<Node>& nodes) {
  const LanguageModel& model = *inner.context->model;
  const auto node_for = [&](const Arrangement& key) {
    outer.key = key;
    return with_outer_key_removed(task.node, task.context, outer);
  };
  const auto plaintext_at = [&](const Node& node) {
    const Unit unit = inner.key->unit;
    TextMapper messages(unit == Unit::line ? node.sample_lines() : node.wide_sample(),
                        *task.context.kernels, unit);
    return std::string(messages.map(*inner.key->transform).substr(0, kCrackSample));
  };
  const auto cost = [&](const Arrangement& key) {
    const std::optional<Node> node = node_for(key);
    if (!node) return INT32_MAX / 2;
    QuadgramScorer scorer(model.unspaced());
    int sum = 0;
    for (const std::uint8_t letter : model.letters_in(plaintext_at(*node)))
      sum += scorer.add(letter);
    return sum;
  };
  LocalSearch search(task, [&](const Arrangement& key) {
    std::optional<Node> made = node_for(key);
    if (!made) return HUGE_VAL;
    const Node& node = nodes.emplace_back(std::move(*made));
    const Task inner_task{*inner.context, node, task.candidates, task.executor};
    return node.bits + inner_task.offer(inner, plaintext_at(node));
  });
  search.visit(Arrangement(outer.key));
  search.explore(outer.neighbours, cost);
  return search.visited().begin()->second;
}

}  // namespace untwist
