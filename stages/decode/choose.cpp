#include "stages/decode/choose.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "stages/decode/header_reader.hpp"
#include "stages/decode/key_mismatch_check.hpp"
#include "stages/decode/random_keys.hpp"
#include "stages/decode/record_decoder.hpp"
#include "stages/decode/stream_decoder.hpp"
#include "stages/decode/wrap_detecting_decoder.hpp"
#include "stages/split/contest/contest_format.hpp"
#include "stages/split/units.hpp"

namespace untwist {
namespace {

using SharedRecipe = std::shared_ptr<const Recipe>;

Observers usual_observers(const Kernels& kernels) {
  return single_observer(key_mismatch_observer(kernels));
}

BodyDecoderFactory contest_body(const SharedRecipe& recipe, const CipherOptions& options,
                                const Kernels& kernels) {
  const Cipher& cipher = *recipe->steps[0].cipher;
  const ContestFormat* contest = contest_format_of(cipher);
  if (contest == nullptr) {
    const std::string advice =
        fmt::format("; to search for the key, use 'untwist crack {}'", cipher.name);
    throw Failure("{} needs {}: {}, such as {}{}", cipher.name, parameter::key.ref(),
                  cipher.key_form, cipher.example_key, cipher.search == nullptr ? "" : advice);
  }
  const ContestOptions settings{options.key, options.strict, options.concatenated, &kernels};
  contest->framer(settings);  // Rejects invalid options before any input is read.
  if (options.exact) {
    throw Failure(
        "{} needs {}, since without one the input is parsed in the contest's format and its layout "
        "is not kept",
        option_ref("exact"), parameter::key.ref());
  }
  if (options.fragment && !contest->has_fragments(settings)) {
    throw fragment_error(fmt::format(
        "with these options, a line of the {} contest input depends on the lines before it",
        cipher.name));
  }
  const RecordDecoder::Settings decoding{.kernels = &kernels,
                                         .selector = std::make_shared<Selector>(),
                                         .recipe = recipe,
                                         .has_whole_input = !options.fragment};
  return [contest, settings, decoding](const auto& /*field_selector*/, const Executor&) {
    return std::make_unique<RecordDecoder>(decoding, usual_observers(*decoding.kernels),
                                           contest->framer(settings));
  };
}

BodyDecoderFactory keyed_body(const SharedRecipe& recipe, const CipherOptions& options,
                              const Kernels& kernels) {
  const StreamDecoder::Settings stream{recipe, options.fields.max_record, &kernels};
  if (recipe->is_byte_stream())
    return [stream](const auto& /*field_selector*/, const Executor&) {
      return std::make_unique<StreamDecoder>(stream);
    };
  return [stream, has_whole_input = !options.fragment](
             auto field_selector, const Executor&) -> std::unique_ptr<Decoder> {
    auto decoder = std::make_unique<RecordDecoder>(
        RecordDecoder::Settings{
            .kernels = stream.kernels,
            .selector = selector_for(*stream.recipe, std::move(field_selector), stream.max_record),
            .recipe = stream.recipe,
            .has_whole_input = has_whole_input},
        usual_observers(*stream.kernels));
    if (!may_be_wrapped(*stream.recipe)) return decoder;
    return detecting_wrapping(std::move(decoder), stream, has_whole_input);
  };
}

DecoderFactory with_recipe(const CipherOptions& options, FieldContext context) {
  const auto recipe = std::make_shared<const Recipe>(make_recipe(options));
  if (options.fragment && recipe->unit() != Unit::line)
    throw fragment_error(
        "a fragment may start in the middle of a multi-line message; if each line is a message, "
        "give " +
        parameter::unit.ref("line"));
  if (options.fragment && recipe->is_stateful())
    throw fragment_error("the key continues from line to line");
  if (options.fields.header > 0 && recipe->is_byte_stream() && recipe->has_binary_ciphertext())
    throw Failure("{} counts lines, but the ciphertext of {} is binary data without lines",
                  option_ref("header"), recipe->outer_code()->cipher->name);
  std::vector<KeyWarning> warnings;
  for (const Step& step : recipe->steps) {
    if (!step.key) continue;
    if (step.record_keys)
      context.key_fields.push_back(*step.record_keys->options[parameter::key_field]);
    warnings.insert(warnings.end(), step.key->warnings.begin(), step.key->warnings.end());
  }
  const auto body = recipe->steps[0].key ? keyed_body : contest_body;
  DecoderFactory decoders = with_header_reader(context, body(recipe, options, *context.kernels));
  decoders.warnings = std::move(warnings);
  decoders.recipe = recipe;
  if (recipe->is_byte_stream())
    decoders.line_form = recipe->reads_bytes() ? LineForm::bytes : LineForm::stream;
  return decoders;
}

DecoderFactory with_random_keys(const CipherOptions& options, const FieldContext& context) {
  const std::string random_key = option_ref("random-key");
  const Cipher& cipher = find_cipher(options.cipher);
  const KeyOptions given = options.step(0).key;
  cipher.check_options(given);
  options.fields.check_key_field(given);
  if (options.direction != Direction::encode)
    throw Failure("{} applies only to encode", random_key);
  if (options.step_count() > 1)
    throw Failure("{} generates keys for a single cipher, so it takes no {}", random_key,
                  option_ref("then"));
  if (options.fields.selects_fields()) {
    throw Failure(
        "{} works only on whole lines; to encode fields, put each record's key in a field and give "
        "{}",
        random_key, parameter::key_field.ref());
  }
  if (cipher.takes_whole_input())
    throw Failure(
        "{} writes one key and ciphertext per line, but the output of {} does not fit on a line",
        random_key, cipher.name);
  if (options.fragment) throw fragment_error("each line's random key depends on its line number");
  given.refuse_long_units(random_key + " writes a key on each line");
  const auto keys = KeyTemplate::checked(cipher, given, Direction::encode, random_key);
  DecoderFactory decoders =
      with_header_reader(context, random_key_decoders(keys, options.random_keys, *context.kernels));
  decoders.warnings = given.warnings();
  return decoders;
}

void check_contest_options(const CipherOptions& options) {
  if (reads_contest_input(options) || !(options.strict || options.concatenated)) return;
  std::vector<std::string_view> names(kContestFormats.size());
  std::ranges::transform(kContestFormats, names.begin(),
                         [](const ContestFormat* each) { return each->cipher->name; });
  throw Failure(
      "{} applies only to the contest input formats of {}, which are read when no key is given",
      option_ref(options.strict ? "strict" : "concatenated"), joined_list(names, "and"));
}

}  // namespace

std::shared_ptr<const Selector> selector_for(const Recipe& recipe,
                                             std::shared_ptr<const FieldSelector> field_selector,
                                             std::uint64_t max_record) {
  if (field_selector) return field_selector;
  if (recipe.unit() == Unit::line) return std::make_shared<Selector>();
  return unit_selector(recipe.unit(), max_record,
                       recipe.is_byte_stream() && !recipe.ignores_last_line_feed());
}

bool has_contest_format(const Cipher& cipher) { return contest_format_of(cipher) != nullptr; }

DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels) {
  options.fields.check();
  check_contest_options(options);
  const RandomKeyOptions& random = options.random_keys;
  if (!random.wanted && (random.seed || random.key_length))
    throw Failure("{} needs {}", option_ref(random.seed ? "seed" : "key-length"),
                  option_ref("random-key"));
  const FieldContext context{options.fields, options.direction, options.fragment, &kernels};
  DecoderFactory decoders =
      random.wanted ? with_random_keys(options, context) : with_recipe(options, context);
  decoders.direction = options.direction;
  return decoders;
}

}  // namespace untwist
