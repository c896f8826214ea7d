#include "stages/crack/cracking.hpp"

#include <functional>

#include "core/error.hpp"
#include "core/language/built_in.hpp"
#include "stages/crack/binary_input.hpp"
#include "stages/crack/key_per_input.hpp"
#include "stages/crack/key_per_line.hpp"
#include "stages/decode/header_reader.hpp"
#include "stages/select/ranges.hpp"

namespace untwist {
namespace {

SearchOptions search_options(const CipherOptions& cipher, const CrackOptions& options) {
  SearchOptions search{
      .known = cipher.step(0).key,
      .cribs = {options.cribs.begin(), options.cribs.end()},
      .known_letters = options.known ? parse_known_letters(*options.known) : KnownLetters(),
      .max_key_length = options.max_key_length,
      .wanted = options.top.value_or(1),
      .on_fields = cipher.fields.selects_fields(),
      .finds_title = !cipher.fields.selects_fields() && !options.per_line,
      .finds_flag = !cipher.fields.selects_fields() && (options.per_line || !options.follows),
      .only_lines = cipher.fields.selects_fields() || options.per_line || options.follows,
      .per_line = options.per_line,
      .effort = options.effort};
  if (!options.key_length) return search;
  const Range lengths = parse_key_length(*options.key_length, kCrackSample);
  search.min_key_length = lengths.first;
  search.max_key_length = lengths.last;
  search.fixes_key_length = true;
  return search;
}

}  // namespace

DecoderFactory cracking(const CipherOptions& cipher, const CrackOptions& options,
                        const Kernels& kernels) {
  if (cipher.step_count() > 1)
    throw Failure("crack finds the steps of a recipe itself, so it takes no {}",
                  option_ref("then"));
  cipher.fields.check();
  if (cipher.fields.selects_fields())
    cipher.key.refuse_long_units("each selected field is a message");
  if (options.per_line)
    cipher.key.refuse_long_units(option_ref("per-line") + " finds a key for each line");
  if (options.follows)
    cipher.key.refuse_long_units(option_ref("follow") +
                                 " has to find the key from the first lines");
  if (cipher.key[parameter::key_field])
    throw Failure(
        "crack searches for the key; if each record holds its key, use 'untwist decode' with {}",
        parameter::key_field.ref());
  if (options.keeps_doubtful && (!options.per_line || options.top)) {
    throw Failure("{} copies doubtful lines unchanged, so it needs {} and cannot be used with {}",
                  option_ref("doubtful", "keep"), option_ref("per-line"), option_ref("top"));
  }
  if (cipher.fragment && !options.per_line)
    throw fragment_error("without " + option_ref("per-line") +
                         ", the key is found from the first lines");
  if (cipher.fragment && options.top)
    throw fragment_error(option_ref("top") +
                         " prints line numbers, which a fragment does not know");
  const LanguageModel* language = cipher.key.language();
  const SearchOptions search = search_options(cipher, options);
  const auto cracker = std::make_shared<const Cracker>(
      cipher.cipher, search, language != nullptr ? std::vector{language} : built_in_models(),
      kernels);
  Key known;
  if (cipher.key[parameter::alphabet]) known.alphabet = cipher.step(0).key.symbols();
  const CrackSetting common{
      cracker,  cipher.fields,           nullptr,          options.top.has_value(), cipher.exact,
      &kernels, options.restores_spaces, search.only_lines};
  const BodyDecoderFactory body = [=](const std::shared_ptr<const FieldSelector>& field_selector,
                                      const Executor& executor) {
    CrackSetting setting = common;
    setting.field_selector = field_selector;
    // The lines already keep all threads busy, so each search runs on a single thread.
    return options.per_line ? key_per_line({setting,
                                            known,
                                            options.keeps_doubtful,
                                            options.reports_each_key,
                                            {.stop = executor.stop}})
                            : key_per_input(setting, executor);
  };
  DecoderFactory decoders =
      with_header_reader({cipher.fields, Direction::decode, cipher.fragment, &kernels}, body);
  if (cracker->takes_bytes() && !search.only_lines && cipher.fields.header == 0 &&
      cipher.key.choice(parameter::unit, Unit::file) == Unit::file)
    decoders.make_for_binary = std::bind_front(key_for_binary, common);
  decoders.listing = common.listing;
  decoders.warnings = cipher.key.warnings();
  return decoders;
}

}  // namespace untwist
