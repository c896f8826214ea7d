// The key search for `twist`. The longest lines select the candidate keys, and the other lines
// narrow each one down.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <range/v3/view/map.hpp>

#include "core/ciphers/twist.hpp"
#include "core/ciphers/twist_key.hpp"
#include "core/crack/search.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist::twist {
namespace {

std::shared_ptr<const Key> key_for(TwistKey known) {
  return std::make_shared<const Key>(Key{{{parameter::key, std::to_string(known.least)}},
                                         twist_transform(known.least, Direction::decode)});
}

/// Refines the key during decoding, because a message of a new length may constrain it further.
class KeyRefinement final : public Refinement {
 public:
  KeyRefinement(std::uint64_t key, std::string_view sample, const LanguageModel& model)
      : known_{key}, model_(&model) {
    for (const std::string_view line : split_lines(sample)) {
      const std::string_view message = trim(line);
      if (is_ambiguous(message) && inverse(key, message.size()))
        known_ = known_.narrowed(key, message.size());
    }
  }

  bool is_ambiguous(std::string_view message) const override {
    return !known_.determines(message.size()) && is_message(message);
  }

  Resolution resolve(std::string_view message) override {
    constexpr double kClearBits = 4;
    const auto guesses = refine(known_, std::array{message}, *model_, 1);
    if (guesses.empty()) return {};
    known_ = guesses[0].key;
    const bool unsure = guesses[0].unlisted_keys > 0 ||
                        (guesses.size() > 1 && guesses[1].bits < guesses[0].bits + kClearBits);
    return {key_for(known_), unsure ? "the key is uncertain for lines of this length, because "
                                      "several keys score about the same"
                                    : ""};
  }

 private:
  TwistKey known_;
  const LanguageModel* model_;
};

void offer(const Task& task, TwistKey known, std::size_t unlisted_keys, TextMapper& messages) {
  const auto key = key_for(known);
  const double key_bits = 1 + std::log2(std::max<std::uint64_t>(
                                  known.least, std::min<std::uint64_t>(known.modulus, 64)));
  const auto narrowing = [least = known.least,
                          model = task.context.model](std::string_view sample) {
    return std::make_unique<KeyRefinement>(least, sample, *model);
  };
  const std::string_view plaintext = messages.map(*key->transform).substr(0, kCrackSample);
  // An invalid line is replaced by '#' characters, so charge 8 bits for each byte that the key
  // leaves unexplained.
  const double bad_bits = 8.0 * static_cast<double>(std::ranges::count(plaintext, '#'));
  const char* const warning =
      unlisted_keys > 0 ? "many keys score about the same, which happens with repetitive text" : "";
  task.offer(
      {key, key_bits + bad_bits, {static_cast<double>(unlisted_keys), warning, {}, narrowing}},
      plaintext);
}

void try_keys(const Task& task) {
  const SearchContext& context = task.context;
  std::string trimmed;
  std::map<std::size_t, std::vector<std::string_view>, std::greater<>> by_length;
  for (const std::string_view line : split_lines(task.node.sample_lines())) {
    const std::string_view message = trim(line);
    trimmed.append(message).push_back('\n');
    if (!message.empty() && is_message(message)) by_length[message.size()].push_back(message);
  }
  if (!trimmed.empty()) trimmed.pop_back();
  TextMapper lines(trimmed, *context.kernels);
  if (by_length.empty()) return offer(task, {}, 0, lines);

  const std::size_t fewest = task.crib() != nullptr ? kCrackSample : task.wanted;
  const auto guesses = refine({}, by_length.begin()->second, *context.model, fewest);
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    if (i >= fewest && guesses[i].bits > guesses[0].bits + tuning::kNegligibleBits) break;
    TwistKey key = guesses[i].key;
    for (const auto& messages : by_length | ranges::views::values) {
      if (key.determines(messages[0].size())) continue;
      const auto narrower = refine(key, messages, *context.model, 1);
      if (!narrower.empty()) key = narrower[0].key;
    }
    offer(task, key, guesses[i].unlisted_keys, lines);
  }
}

}  // namespace

std::unique_ptr<Search> search(const SearchContext& context) {
  return simple_search<try_keys, 0.01>(context);
}

}  // namespace untwist::twist
