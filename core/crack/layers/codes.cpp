#include "core/crack/layers/codes.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <string>
#include <utility>

#include "core/crack/layers/child_node.hpp"
#include "core/crack/layers/wrapping.hpp"
#include "core/crack/shortlist.hpp"
#include "core/recipe/registry.hpp"
#include "core/recipe/wrap_detector.hpp"

namespace untwist {
namespace {

/// Returns the framings of a code, likeliest first. The decoded text can hardly show whether the
/// code's line endings separate messages, so the layout of the lines decides.
std::vector<Framing> framings_of_code(const Node& node, const SearchContext& layer) {
  const SearchOptions& options = layer.options;
  std::vector<Framing> framings = possible_framings(layer, node);
  if (framings.size() == 1) return framings;
  if (layer.cipher->is_byte_code() &&
      detect_wrapping({layer.cipher, make_key(layer, options.known)}, node.text)
          .is_surely_wrapped()) {
    std::erase_if(framings, [](const Framing& framing) { return framing.unit != Unit::file; });
  } else if (is_wrapped(node.text)) {
    std::ranges::reverse(framings);
  }
  return framings;
}

/// Removes a code that normally takes its whole input as one message.
std::optional<Node> without_whole_code(const Node& parent, const SearchContext& layer) {
  const Cipher& code = *layer.cipher;
  const std::optional<ByteMessages> messages = byte_messages(layer, parent);
  if (!messages || code.has_binary_ciphertext() != parent.is_binary) return std::nullopt;
  const bool is_recognized =
      code.appearance.matches != nullptr && code.appearance.matches(messages->list[0]);
  // Few messages are valid in a code that expands, so it needs no header if its result is text.
  if (!is_recognized && !code.expands) return std::nullopt;
  std::optional<Node> child = with_layer_removed(parent, layer, messages->framing);
  const bool is_chance =
      child && child->is_binary && parent.is_binary && !(is_recognized && code.expands);
  return is_chance ? std::nullopt : child;
}

/// Whether `text` has only white space and letters of one case, as most classical ciphertexts do.
bool is_plain_letters(std::string_view text) {
  const auto has_only = [&](bool (*is_allowed)(char)) {
    return std::ranges::all_of(text, [&](char c) { return is_allowed(c) || is_white_space(c); });
  };
  return has_only(is_lower) || has_only(is_upper);
}

/// Returns a node for each way in which `parent` is valid in the code of `layer`.
std::vector<Node> without_code(const Node& parent, const SearchContext& layer) {
  constexpr std::size_t kShortest = 8;
  const Cipher& code = *layer.cipher;
  if (code.layer_kind != LayerKind::code || (layer.is_guess && parent.text.size() < kShortest))
    return {};
  if (code.takes_whole_input()) {
    std::optional<Node> child = without_whole_code(parent, layer);
    return child && !child->text.empty() ? std::vector{std::move(*child)} : std::vector<Node>();
  }
  const auto matches = code.appearance.matches;
  if (parent.is_binary || (layer.is_guess && matches != nullptr && !matches(parent.sample_lines())))
    return {};
  std::vector<Node> binary;
  for (const Framing& framing : framings_of_code(parent, layer)) {
    std::optional<Node> child = with_layer_removed(parent, layer, framing);
    if (!child || child->text == parent.text || child->text.empty()) continue;
    if (!child->is_binary) return {std::move(*child)};
    if (layer.is_guess && is_plain_letters(parent.sample())) return {};
    if (!binary.empty()) child->bits += tuning::kOtherLayoutBits;
    binary.push_back(std::move(*child));
  }
  return binary;
}

/// Returns the start of `node`, cut so that it is still valid in most codes.
Node start_of(const Node& node) {
  constexpr std::size_t kSize = 360;
  Node start = node;
  if (node.bytes) {
    const std::string& first = node.bytes->front();
    start.bytes = std::make_shared<const std::vector<std::string>>(1, first.substr(0, kSize));
    start.is_truncated |= first.size() > kSize;
  }
  start.text =
      node.text.substr(std::min(node.text.find_first_not_of('\n'), node.text.size()), kSize);
  if (node.is_binary) return start;
  if (node.text.size() > kSize || start.text.find('\n') < start.text.size()) {
    start.is_truncated = true;
    start.text = start.text.substr(0, std::min(start.text.find('\n'), start.text.rfind(' ')));
  }
  return start;
}

/// Returns the lowest cost of what the codes turn `node` into. A result that is text is strong
/// evidence for its code, so it costs at most `ceiling`, and binary data costs more than that.
double bits_beneath(const Node& node, std::span<const SearchContext> layers, double ceiling) {
  double least = HUGE_VAL;
  for (const Node& child : without_codes(node, layers)) {
    const double bits = sample_noise_bits(child, *layers[0].model);
    least = std::min(least, child.is_binary
                                ? std::min(std::max(bits, ceiling + tuning::kHiddenCodeBits / 2),
                                           bits_beneath(child, layers, ceiling))
                                : std::min(bits, ceiling));
  }
  return least;
}

struct OuterStep {
  const SearchContext* layer;
  FoundKey key;

  std::optional<Node> applied_to(const Node& node) const {
    if (!layer->cipher->takes_whole_input())
      return with_layer_removed(node, *layer, {layer->options.known}, key);
    return with_layer_removed(node, *layer, byte_messages(*layer, node)->framing, key);
  }
};

/// Returns every key that may be around a code at `node`, cheapest first.
std::vector<OuterStep> steps_around_code(const Node& node, std::span<const SearchContext> layers) {
  std::vector<OuterStep> steps;
  for (const SearchContext& layer : layers) {
    const Cipher& cipher = *layer.cipher;
    if (cipher.keys_around_code == nullptr || (node.is_binary && !cipher.has_binary_ciphertext()))
      continue;
    for (FoundKey& key : cipher.keys_around_code(layer, node))
      steps.push_back({&layer, std::move(key)});
  }
  std::ranges::stable_sort(steps, {},
                           [](const OuterStep& step) { return step.layer->bits + step.key.bits; });
  return steps;
}

}  // namespace

bool may_be_code(std::string_view text) {
  constexpr std::size_t kShortest = 16;
  const auto spaces = static_cast<std::size_t>(std::ranges::count(text, ' '));
  if (text.size() < kShortest) return false;
  if (is_plain_letters(text)) return count_distinct(text) <= 5;
  return 20 * spaces < text.size() || has_few_characters(text);
}

std::vector<Node> without_codes(const Node& parent, std::span<const SearchContext> layers) {
  std::vector<Node> children;
  for (const SearchContext& layer : layers)
    std::ranges::move(without_code(parent, layer), std::back_inserter(children));
  return children;
}

std::optional<Node> likeliest_decoding(const Node& input, const LanguageModel& model) {
  std::vector<SearchContext> codes;
  for (const Cipher* cipher : all_ciphers()) {
    if (cipher->layer_kind == LayerKind::code)
      codes.push_back({cipher, {}, &model, &best_kernels(), 0, true});
  }
  std::optional<Node> best;
  std::pair<bool, double> least(true, HUGE_VAL);
  for (Node& child : without_codes(input, codes)) {
    const std::pair cost(child.is_binary, child.bits + sample_noise_bits(child, model));
    const bool has_spaces = input.sample().find(' ') != std::string_view::npos;
    if (cost >= least || (child.is_binary && has_spaces && !has_few_characters(input.sample())))
      continue;
    least = cost;
    best = std::move(child);
  }
  return best;
}

std::vector<Node> without_key_and_code(const Node& parent, std::span<const SearchContext> layers) {
  constexpr std::size_t kMaxKeys = 4;
  const Node start = start_of(parent);
  if (!parent.is_binary && !may_be_code(start.text)) return {};
  const LanguageModel& model = *layers[0].model;
  const double noise_bits = sample_noise_bits(start, model);
  const double ceiling = noise_bits - 2 * tuning::kHiddenCodeBits;
  const std::vector<OuterStep> steps = steps_around_code(parent, layers);
  std::vector<double> costs(steps.size(), HUGE_VAL);
  std::set<std::string> seen{std::string(start.text)};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::optional<Node> inner = steps[i].applied_to(start);
    if (inner && seen.emplace(inner->text).second) costs[i] = bits_beneath(*inner, layers, ceiling);
  }
  const double to_beat =
      std::min(noise_bits, bits_beneath(start, layers, ceiling)) - tuning::kHiddenCodeBits;
  std::vector<Node> children;
  for (const std::size_t i : shortlist(costs, tuning::kHiddenCodeBits, 1, kMaxKeys)) {
    std::optional<Node> inner = costs[i] < to_beat ? steps[i].applied_to(parent) : std::nullopt;
    if (!inner) continue;
    for (Node& child : without_codes(*inner, layers))
      children.push_back(with_estimate(std::move(child), parent, model));
  }
  return children;
}

}  // namespace untwist
