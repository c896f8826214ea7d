#include "core/crack/roster.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"

namespace untwist {
namespace {

bool is_auto(std::string_view names) { return plain_name(names) == "auto"; }

std::unique_ptr<Search> search_for(const SearchContext& context) {
  const Cipher& cipher = *context.cipher;
  if (!context.options.known.has_key()) return cipher.search(context);
  auto search = cipher.search_remaining_options == nullptr
                    ? nullptr
                    : cipher.search_remaining_options(context);
  if (!search)
    throw Failure("crack looks for the key; with one that you have, use 'untwist decode'");
  return search;
}

/// Returns the known options that apply to `cipher`. A cipher that takes no `--unit` behaves the
/// same under any unit, and may be nested in a cipher that does take one.
KeyOptions options_for(const Cipher& cipher, KeyOptions known) {
  if (!cipher.takes(parameter::unit)) known[parameter::unit].reset();
  if (!cipher.takes(parameter::alphabet)) known.forget_language();
  return known;
}

/// A key option has to apply to only one of several ciphers. The ciphers that do not accept it are
/// omitted.
std::vector<const Cipher*> chosen_ciphers(std::string_view names, const SearchOptions& options) {
  const KeyOptions& known = options.known;
  std::vector<const Cipher*> chosen;
  if (is_auto(names)) {
    const InAuto least = options.per_line ? InAuto::for_lines_too : InAuto::for_inputs;
    std::ranges::copy_if(all_ciphers(), std::back_inserter(chosen),
                         [&](const Cipher* cipher) { return cipher->in_auto >= least; });
  } else {
    if (names.empty()) find_cipher(names);  // This throws; the loop below would see no name.
    for (const std::string_view name : split(names, ',')) {
      const Cipher* cipher = &find_cipher(trim(name));
      if (std::ranges::count(chosen, cipher) == 0) chosen.push_back(cipher);
    }
    if (chosen.size() == 1) chosen[0]->check_options(known);
  }
  std::erase_if(chosen, [&](const Cipher* cipher) {
    return cipher->foreign_option(options_for(*cipher, known)) != nullptr;
  });
  if (chosen.empty())
    throw Failure("none of these ciphers takes all of these key options; see 'untwist ciphers'");
  if (options.fixes_key_length && std::ranges::none_of(chosen, &Cipher::draws_words))
    throw Failure("{} is for keys that are words, and {} has none", option_ref("key-length"),
                  names);
  return chosen;
}

}  // namespace

Roster::Roster(std::string_view names, const SearchContext& common, bool insisted) : first(common) {
  constexpr double kOtherAlphabetBits = 5;
  // These calls reject invalid values before any input is read.
  common.options.known.unit();
  common.options.known.choice(parameter::move, 0);
  if (const std::size_t size = common.options.known.symbols().size(); size > kMaxSearchedSymbols)
    throw Failure("the alphabet has {} symbols; crack takes up to {}", size, kMaxSearchedSymbols);
  const auto add = [this](const SearchContext& context) {
    std::unique_ptr<Search> search = search_for(context);
    auto& entries = search->is_quick() ? quick : slow;
    entries.push_back({context.cipher, std::move(search)});
  };
  const bool needs_own_alphabet =
      !common.model->letters().has('e') && (is_auto(names) || !insisted);
  for (const Cipher* cipher : chosen_ciphers(names, common.options)) {
    const bool fits = !needs_own_alphabet || cipher->takes(parameter::alphabet);
    if (!fits && (cipher->layer_kind == LayerKind::none || cipher->takes_key())) continue;
    SearchContext context = common;
    context.cipher = cipher;
    context.options.known = options_for(*cipher, common.options.known);
    context.is_guess = is_auto(names);
    if (first.cipher == nullptr) first = context;
    if (cipher->layer_kind != LayerKind::none) layers.push_back(context);
    if (cipher->search != nullptr) add(context);
    if (!context.is_guess || context.options.known[parameter::alphabet] || needs_own_alphabet)
      continue;
    for (const char* alphabet : cipher->other_alphabets) {
      context.options.known[parameter::alphabet] = alphabet;
      context.bits = kOtherAlphabetBits;
      add(context);
    }
  }
  for (auto* entries : {&quick, &slow})
    std::ranges::stable_sort(*entries, {}, [](const Entry& entry) { return entry.search->cost(); });
}

}  // namespace untwist
