#include "core/crack/search_plan.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/solvers/exhaustive.hpp"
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
    throw Failure("crack searches for the key; if you already have it, use 'untwist decode'");
  return search;
}

/// Returns the known options that apply to `cipher`. A cipher that takes no `--unit` behaves the
/// same under any unit, and may be nested in a cipher that does take one.
KeyOptions options_for(const Cipher& cipher, KeyOptions known) {
  if (!cipher.takes(parameter::unit)) known[parameter::unit].reset();
  return known;
}

/// Removes the ciphers whose search cannot use known letters. The layers have no search, and stay.
void keep_for_known_letters(std::vector<const Cipher*>& ciphers, std::string_view names,
                            const KeyOptions& known) {
  std::erase_if(ciphers, [](const Cipher* cipher) {
    return cipher->search != nullptr && !cipher->takes_known_letters;
  });
  const Parameter* unsupported = nullptr;
  for (const Cipher* cipher : ciphers) {
    if (!cipher->takes_known_letters) continue;
    unsupported = cipher->unsupported_option(options_for(*cipher, known));
    if (unsupported == nullptr) return;
  }
  throw Failure("{} applies only to the ciphers substitution and symbols, {}", option_ref("known"),
                unsupported != nullptr ? "so it cannot be used with " + unsupported->ref()
                                       : fmt::format("not to {}", names));
}

/// A key option has to apply to only one of several ciphers. The ciphers that do not accept it are
/// omitted.
std::vector<const Cipher*> chosen_ciphers(std::string_view names, const SearchOptions& options) {
  const KeyOptions& known = options.known;
  std::vector<const Cipher*> chosen;
  if (is_auto(names)) {
    const InAuto least = options.per_line && options.known_letters.empty() ? InAuto::for_lines_too
                                                                           : InAuto::for_inputs;
    std::ranges::copy_if(all_ciphers(), std::back_inserter(chosen),
                         [&](const Cipher* cipher) { return cipher->in_auto >= least; });
  } else {
    if (names.empty()) find_cipher(names);  // This throws; the loop below would see no name.
    for (const std::string_view name : split(names, ',')) {
      const Cipher* cipher = &find_cipher(trim(name));
      if (cipher->search == nullptr && cipher->layer_kind == LayerKind::none)
        throw Failure("crack cannot search {0}; use 'untwist decode {0}'", cipher->name);
      if (std::ranges::count(chosen, cipher) == 0) chosen.push_back(cipher);
    }
    if (chosen.size() == 1) chosen[0]->check_options(known);
  }
  if (!options.known_letters.empty()) keep_for_known_letters(chosen, names, known);
  std::erase_if(chosen, [&](const Cipher* cipher) {
    return cipher->unsupported_option(options_for(*cipher, known)) != nullptr;
  });
  if (chosen.empty())
    throw Failure("none of these ciphers takes all of these key options; see 'untwist ciphers'");
  const auto has_key_length = [](const Cipher* cipher) {
    return cipher->key_is_word || (cipher->is_byte_code() && cipher->takes_key());
  };
  if (options.fixes_key_length && std::ranges::none_of(chosen, has_key_length))
    throw Failure("{} applies only to keys that are words or byte strings, and {} has no such key",
                  option_ref("key-length"), names);
  return chosen;
}

/// Whether `cipher` can produce text in the letters of `model`.
bool suits(const Cipher& cipher, const LanguageModel& model) {
  return model.letters().has('e') || cipher.takes(parameter::alphabet) || cipher.is_byte_code();
}

/// Returns `context` in another language. A key names its language only if that determines the
/// key's alphabet.
SearchContext in_language(SearchContext context, const LanguageModel& model) {
  context.model = &model;
  KeyOptions& known = context.options.known;
  if (known[parameter::alphabet] || model.letters().is_latin() ||
      !context.cipher->takes(parameter::alphabet)) {
    known.forget_language();
  } else if (known.language() == nullptr) {
    known[parameter::lang] = model.name().code;
  }
  return context;
}

}  // namespace

const Search& Solver::search() const {
  std::call_once(is_made, [this] {
    made = is_identity ? keyless_search(context)
           : is_outer  ? context.cipher->outer_search(context)
                       : search_for(context);
  });
  return *made;
}

SearchPlan::SearchPlan(std::string_view names, SearchOptions options,
                       std::span<const LanguageModel* const> models, const Kernels& kernels) {
  // These calls reject invalid values before any input is read.
  options.known.unit();
  options.known.choice(parameter::move, 0);
  if (const std::size_t size = options.known.symbols().size(); size > kMaxSearchedSymbols)
    throw Failure("the alphabet has {} symbols; crack supports at most {}", size,
                  kMaxSearchedSymbols);
  // These limits keep the budgets from overflowing.
  options.wanted = std::min<std::size_t>(options.wanted, 1 << 20);
  options.effort = std::min<std::size_t>(options.effort, 1 << 20);
  const std::vector<const Cipher*> ciphers = chosen_ciphers(names, options);

  const Cipher* neutral = *std::ranges::find_if(
      all_ciphers(), [](const Cipher* each) { return !each->neutral_key.empty(); });
  SearchContext identity{neutral, options, models[0], &kernels};
  identity.options.known = {{parameter::key, std::string(neutral->neutral_key)}};
  add(identity, models, Role::identity);
  if (!options.known_letters.empty()) edges_.clear();

  for (const Cipher* cipher : ciphers) {
    SearchContext context{
        cipher,        options, models[0], &kernels, tuning::kCipherBits + cipher->prior_bits,
        is_auto(names)};
    context.options.known = options_for(*cipher, options.known);
    takes_bytes_ |= cipher->has_binary_ciphertext();
    if (cipher->layer_kind != LayerKind::none || cipher->keys_around_code != nullptr)
      layers_.push_back(in_language(context, *models[0]));
    if (cipher->search == nullptr || (context.is_guess && !suits(*cipher, *models[0]))) continue;
    add(context, models, Role::cipher);
    // The statistics that give an outer key are much the same in every language of a script.
    if (cipher->outer_search != nullptr && ciphers.size() > 1 && !options.per_line &&
        options.known_letters.empty())
      add(context, models.first(1), Role::outer);
    if (!context.is_guess || context.options.known[parameter::alphabet] ||
        !models[0]->letters().has('e'))
      continue;
    for (const auto& [alphabet, bits] : cipher->other_alphabets) {
      SearchContext other = context;
      other.options.known[parameter::alphabet] = alphabet;
      other.bits += bits;
      add(other, models, Role::other_alphabet);
    }
  }
  if (codes() == 0) {
    std::erase_if(layers_, [](const SearchContext& layer) {
      return layer.cipher->layer_kind == LayerKind::none;
    });
  }
  if (options.finds_title || options.finds_flag || !layers_.empty())
    edges_.push_back({nullptr, 0, 0, std::log2(tuning::kLayerMilliseconds)});
  std::ranges::stable_sort(edges_, {}, &Edge::priority);
}

std::size_t SearchPlan::codes() const {
  return std::ranges::count(layers_, LayerKind::code,
                            [](const SearchContext& layer) { return layer.cipher->layer_kind; });
}

// Only the first language's search is constructed now. The others are assumed to take as long.
void SearchPlan::add(const SearchContext& first, std::span<const LanguageModel* const> models,
                     Role role) {
  const bool is_identity = role == Role::identity;
  const bool lacks_capitals =
      role == Role::other_alphabet && !first.options.known.symbols().has('A');
  const std::size_t first_solver = solvers_.size();
  const auto add_solver = [&](SearchContext context, bool is_primary,
                              std::optional<Alphabet> required_letters) {
    const double bits = context.bits - first.bits;
    const Solver& solver =
        solvers_.emplace_back(std::move(context), is_primary, std::move(required_letters),
                              lacks_capitals, is_identity, role == Role::outer);
    for (std::size_t pass = 0; double time : solvers_[first_solver].search().milliseconds()) {
      if (!first.options.per_line) time += tuning::kSampleMilliseconds;
      // The identity waits for the quickest ciphers, since it is seldom the answer.
      const double delay = (is_primary ? 0 : tuning::kPriorWeight * bits) + (is_identity ? 1 : 0);
      edges_.push_back({&solver, pass++, time, std::log2(time) + delay});
    }
  };
  for (const LanguageModel* model : models) {
    SearchContext context = is_identity ? first : in_language(first, *model);
    context.model = model;
    if (model == models[0]) {
      add_solver(context, true, std::nullopt);
    } else if (model->letters().is_latin() || first.cipher->is_byte_code()) {
      context.bits += tuning::kLanguageBits;
      add_solver(context, false, std::nullopt);
    } else if (suits(*first.cipher, *model)) {
      add_solver(context, true, model->letters());  // Its letters identify the language.
    }
    const LanguageName& name = model->name();
    if (name.full_alphabet.empty() || is_identity || role == Role::outer ||
        !first.cipher->takes(parameter::alphabet) || first.cipher->takes(parameter::move) ||
        first.options.known[parameter::alphabet])
      continue;
    context.options.known[parameter::alphabet] = name.full_alphabet;
    std::string extra(name.full_alphabet);
    std::erase_if(extra, is_letter);
    add_solver(context, false, Alphabet(extra));
  }
}

}  // namespace untwist
