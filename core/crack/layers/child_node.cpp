#include "core/crack/layers/child_node.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "core/recipe/text_mapper.hpp"
#include "core/recipe/wrap_detector.hpp"

namespace untwist {
namespace {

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
  const bool is_inferred = unit == Unit::file ? is_exact || detector.is_surely_wrapped()
                                              : !is_exact && (lines == 1 || is_surely_separate);
  return code.with_unit(unit, !is_inferred);
}

/// Decodes `messages` until there is enough for a wide sample. `is_truncated` says whether the last
/// message may be incomplete, and is set if the results are. Returns `nullopt` if one is bad.
std::optional<std::vector<std::string>> decode_bytes(const Transform& transform,
                                                     std::span<const std::string_view> messages,
                                                     bool& is_truncated) {
  std::vector<std::string> results;
  Buffer out;
  for (const std::string_view& message : messages) {
    const std::size_t start = out.size();
    const std::unique_ptr<Stream> stream = transform.stream(best_kernels());
    for (std::size_t at = 0; at < message.size() && out.size() <= kWideSample;
         at += kExpandingSlice) {
      if (!stream->write(message.substr(at, kExpandingSlice), out)) return std::nullopt;
    }
    is_truncated |= out.size() > kWideSample;
    const bool is_last = out.size() > kWideSample || &message == &messages.back();
    if (!(is_last && is_truncated) && !stream->finish(out)) return std::nullopt;
    results.emplace_back(out.view().substr(start, kWideSample));
    if (is_last) break;
  }
  return results;
}

}  // namespace

bool is_mostly_text(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, kCrackSample);
  std::size_t odd = 0;
  for (std::size_t at = 0, size = 1; at < start.size(); at += size) {
    size = first_character(bytes.substr(at)).size();
    const auto byte = static_cast<std::uint8_t>(start[at]);
    if (size == 1 && (byte < ' ' || byte > '~') && !is_white_space(start[at])) ++odd;
  }
  return 20 * odd < start.size();
}

std::size_t count_distinct(std::string_view text) {
  std::array<bool, 256> is_used{};
  for (const std::uint8_t byte : text) is_used[byte] = true;
  return std::ranges::count(is_used, true);
}

bool has_few_characters(std::string_view text) {
  constexpr std::size_t kMax = 20;
  return count_distinct(text) <= std::min(kMax, text.size() / 3);
}

std::string as_lines(std::span<const std::string> results) {
  std::string text;
  for (const std::string& result : results) (text += result) += result.ends_with('\n') ? "" : "\n";
  text = with_lf_endings(text, line_endings_of(text));
  if (!text.empty()) text.pop_back();
  return text;
}

std::optional<Node> with_layer_removed(const Node& parent, const SearchContext& layer,
                                       const Framing& framing, FoundKey key) {
  const Cipher& cipher = *layer.cipher;
  Step step{&cipher, make_key(layer, framing.options, std::move(key.text))};
  std::optional<std::vector<std::string>> bytes;
  std::string text;
  bool is_truncated = parent.is_truncated;
  std::size_t bad_size = 0;
  if (cipher.takes_whole_input()) {
    bytes = decode_bytes(*step.key->transform, byte_messages(layer, parent)->list, is_truncated);
    if (!bytes) return std::nullopt;
    text = as_lines(*bytes);
  } else {
    TextMapper messages(parent.text, *layer.kernels, framing.unit);
    const std::string_view decoded = messages.map(*step.key->transform);
    // Tolerate an occasional invalid line, which the decoder will report.
    bad_size = messages.bad_size();
    if (20 * bad_size > parent.text.size()) return std::nullopt;
    text = with_lf_endings(decoded, line_endings_of(decoded));
    if (text.ends_with('\n') && !parent.text.ends_with('\n')) text.pop_back();
    if (cipher.is_byte_code()) {
      // The next step gets each record whole, so these must not be parts of one.
      if (parent.layers.empty() || count_messages(parent.text, framing.unit) <= parent.records)
        bytes = messages.results();
      step = with_unit_if_needed(step, parent, layer.options);
    }
  }
  Node child = parent;
  child.storage = std::make_shared<const std::string>(std::move(text));
  child.text = *child.storage;
  child.is_truncated = is_truncated;
  child.is_binary = cipher.is_byte_code() && !is_mostly_text(child.text);
  child.layers.push_back(std::move(step));
  child.separates_records |= cipher.takes_whole_input() && bytes->size() > 1;
  if (parent.layers.empty()) {
    child.records =
        cipher.takes_whole_input() ? bytes->size() : count_messages(parent.text, framing.unit);
  }
  child.bytes =
      bytes ? std::make_shared<const std::vector<std::string>>(std::move(*bytes)) : nullptr;
  child.has_guessed_key |= cipher.layer_kind == LayerKind::none;
  child.bits += layer.bits + framing.bits + key.bits + 8 * static_cast<double>(bad_size);
  return child;
}

double byte_noise_bits(std::string_view bytes) {
  constexpr double kUnseenWeight = 0.1;
  std::array<int, 256> counts{};
  double total = 0;
  double bits = 0;
  for (const std::uint8_t byte : bytes)
    bits += std::log2((total++ + kUnseenWeight * counts.size()) / (counts[byte]++ + kUnseenWeight));
  return std::min(bits, 8 * total);
}

double sample_noise_bits(const Node& node, const LanguageModel& model) {
  return node.is_binary ? byte_noise_bits(node.sample())
                        : score_text(model, node.sample()).noise_bits;
}

Node with_estimate(Node child, const Node& parent, const LanguageModel& model) {
  const double step_bits = child.bits - parent.bits;
  // If the sample stands for more of the input than the parent's does, it is credited with what the
  // parent would have paid for the difference.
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
  child.noise_bits = child.bits + sample_noise_bits(child, model);
  // The scorer takes a code's few distinct groups for a log's template. But a text that is valid in
  // a code is never likelier than what it decodes to. Binary data and a guessed key are weaker
  // evidence for a code, and count only if the text has as few characters as such a code has.
  const bool is_weak = child.is_binary || child.has_guessed_key;
  if (child.layers.size() > parent.layers.size() &&
      (!is_weak || (!parent.is_binary && has_few_characters(parent.sample())))) {
    const double most = parent.noise_bits + (child.is_binary ? step_bits : -tuning::kCipherBits);
    const double excess = std::max(child.noise_bits - most, 0.0);
    child.bits -= excess;
    child.noise_bits -= excess;
  }
  // A guessed key may be wrong, so its node must not delay the solvers of its parent.
  if (child.has_guessed_key)
    child.noise_bits = std::max(child.noise_bits, parent.noise_bits - tuning::kCipherBits);
  return child;
}

}  // namespace untwist
