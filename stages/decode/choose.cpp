#include "stages/decode/choose.hpp"

#include "core/error.hpp"
#include "stages/decode/header_reader.hpp"
#include "stages/split/contest/contest_format.hpp"
#include "stages/split/units.hpp"

namespace untwist {
namespace {

MakeBody contest_decoder(const Cipher& cipher, const CipherOptions& options,
                         const Kernels& kernels) {
  const ContestFormat* contest = contest_format_of(cipher);
  if (contest == nullptr) {
    throw Failure("{0} needs {3}: {1}, such as {2}; to search for the key, use 'untwist crack {0}'",
                  cipher.name, cipher.key_form, cipher.example_key, parameter::key.ref());
  }
  const ContestOptions settings{options.key, options.strict, options.concatenated, &kernels};
  contest->reader(settings);  // Bad options are refused before any input is read.
  if (options.key.accents == Accents::apart)
    throw Failure("{} needs {}, since a contest input's layout is not kept", option_ref("exact"),
                  parameter::key.ref());
  if (options.fragment && !contest->has_fragments(settings)) {
    throw fragment_error(fmt::format(
        "with these options, a line of the {} contest input depends on the lines before it",
        cipher.name));
  }
  return [contest, settings, &kernels](const auto& /*field_selector*/, const Executor&) {
    return std::make_unique<RecordDecoder>(RecordDecoder::Settings{&kernels},
                                           contest->reader(settings));
  };
}

DecoderFactory with_key(const Cipher& cipher, Key key, const SelectionContext& context,
                        const std::shared_ptr<const KeyTemplate>& record_keys = nullptr) {
  const auto shared = std::make_shared<const Key>(std::move(key));
  const auto body = [=, &cipher](auto field_selector, const Executor&) {
    RecordDecoder::Settings settings = under_one_key(cipher, shared, std::move(field_selector),
                                                     context.options.max_record, *context.kernels);
    settings.record_keys = record_keys;
    return std::make_unique<RecordDecoder>(std::move(settings));
  };
  DecoderFactory decoders = with_header_reader(context, body);
  decoders.warnings = shared->warnings;
  return decoders;
}

DecoderFactory with_one_key(const Cipher& cipher, KeyOptions given,
                            const SelectionContext& context) {
  // A part is a message of its own, unless the user says otherwise.
  if (context.options.selects_fields() && !given[parameter::restart] &&
      cipher.takes(parameter::restart))
    given.choose(parameter::restart, Restart::line);
  Key key = cipher.key(given, context.direction);
  if (context.fragment && key.transform->is_stateful())
    throw fragment_error("the key runs on from line to line");
  return with_key(cipher, std::move(key), context);
}

DecoderFactory with_key_field(const Cipher& cipher, const KeyOptions& given,
                              const SelectionContext& context) {
  const auto keys = std::make_shared<const KeyTemplate>(
      KeyTemplate::checked(cipher, given, context.direction, parameter::key_field.ref()));
  return with_key(cipher, keys->representative(), context, keys);
}

DecoderFactory with_random_keys(const Cipher& cipher, const CipherOptions& options,
                                const SelectionContext& context) {
  if (options.direction != Direction::encode)
    throw Failure("{} is for encode", option_ref("random-key"));
  if (options.fields.selects_fields())
    throw Failure("{} takes whole lines; for a field, put its key in a {}",
                  option_ref("random-key"), parameter::key_field.ref());
  if (options.fragment) throw fragment_error("a line's key depends on its number");
  options.key.refuse_long_units(option_ref("random-key") + " writes a key on each line");
  const auto keys =
      KeyTemplate::checked(cipher, options.key, Direction::encode, option_ref("random-key"));
  DecoderFactory decoders =
      with_header_reader(context, under_random_keys(keys, options.random_keys, *context.kernels));
  decoders.warnings = options.key.warnings();
  return decoders;
}

}  // namespace

RecordDecoder::Settings under_one_key(const Cipher& cipher, std::shared_ptr<const Key> key,
                                      std::shared_ptr<const FieldSelector> field_selector,
                                      std::uint64_t max_record, const Kernels& kernels) {
  std::shared_ptr<const Selector> selector = std::move(field_selector);
  if (key->unit != Unit::line) selector = unit_selector(key->unit, max_record);
  if (!selector && cipher.trims_blanks) selector = std::make_shared<TrimmingSelector>();
  if (!selector) selector = std::make_shared<Selector>();
  return {.kernels = &kernels,
          .selector = std::move(selector),
          .key = std::move(key),
          .trims_fields = cipher.trims_blanks};
}

bool has_contest_format(const Cipher& cipher) { return contest_format_of(cipher) != nullptr; }

bool reads_contest_input(const CipherOptions& options) {
  return options.direction == Direction::decode && find_cipher(options.cipher).needs_key() &&
         !options.key.has_key() && !options.fields.selects_fields() && !options.random_keys.wanted;
}

DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels) {
  const Cipher& cipher = find_cipher(options.cipher);
  cipher.check_options(options.key);
  options.fields.check();
  options.fields.check_key_field(options.key);
  if (options.fields.selects_fields())
    options.key.refuse_long_units("each selected field is a message");
  if (options.fragment)
    options.key.refuse_long_units("a " + option_ref("fragment") + " may start within a message");
  SelectionContext context{options.fields, options.direction, options.fragment, &kernels};
  const auto& key_field = options.key[parameter::key_field];
  if (key_field) context.key_fields.push_back(*key_field);
  const RandomKeyOptions& random = options.random_keys;
  if (!random.wanted && (random.seed || random.key_length))
    throw Failure("{} needs {}", option_ref(random.seed ? "seed" : "key-length"),
                  option_ref("random-key"));
  if (reads_contest_input(options))
    return with_header_reader(context, contest_decoder(cipher, options, kernels));
  if (options.strict || options.concatenated) {
    std::vector<std::string_view> names(kContestFormats.size());
    std::ranges::transform(kContestFormats, names.begin(),
                           [](const ContestFormat* each) { return each->cipher->name; });
    throw Failure("{} is for the contest inputs of {}, which are read without a key",
                  option_ref(options.strict ? "strict" : "concatenated"),
                  joined_list(names, "and"));
  }
  if (random.wanted) return with_random_keys(cipher, options, context);
  return key_field ? with_key_field(cipher, options.key, context)
                   : with_one_key(cipher, options.key, context);
}

}  // namespace untwist
