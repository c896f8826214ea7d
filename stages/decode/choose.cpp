#include "stages/decode/choose.hpp"

#include "core/error.hpp"
#include "stages/decode/heading.hpp"
#include "stages/split/contest/document.hpp"
#include "stages/split/units.hpp"

namespace untwist {
namespace {

MakeBody documents(const Cipher& cipher, const CipherOptions& options, const Kernels& kernels) {
  const Document* document = document_of(cipher);
  if (document == nullptr) {
    throw Failure(
        "{0} needs --key: {1}, such as {2}; to search for the key, use 'untwist crack {0}'",
        cipher.name, cipher.key_form, cipher.example_key);
  }
  const DocumentOptions settings{options.key, options.strict, options.concatenated, &kernels};
  document->reader(settings);  // Bad options are refused before any input is read.
  if (options.key.accents == Accents::apart)
    throw Failure("--exact needs --key, since a contest input's layout is not kept");
  if (options.fragment && !document->has_fragments(settings)) {
    throw Failure(
        "a --fragment cannot be read: with these options, a line of the {} contest input depends "
        "on the lines before it",
        cipher.name);
  }
  return [document, settings, &kernels](const auto& /*picker*/, const Helpers&) {
    return std::make_unique<RecordDecoder>(RecordDecoder::Settings{&kernels},
                                           document->reader(settings));
  };
}

DecoderFactory with_key(const Cipher& cipher, Key key, const PickContext& context,
                        const std::shared_ptr<const KeyTemplate>& part_keys = nullptr) {
  const auto shared = std::make_shared<const Key>(std::move(key));
  const auto body = [=, &cipher](auto picker, const Helpers&) {
    RecordDecoder::Settings settings = under_one_key(cipher, shared, std::move(picker),
                                                     context.options.max_record, *context.kernels);
    settings.part_keys = part_keys;
    return std::make_unique<RecordDecoder>(std::move(settings));
  };
  DecoderFactory decoders = under_heading(context, body);
  decoders.warnings = shared->warnings;
  return decoders;
}

DecoderFactory with_one_key(const Cipher& cipher, KeyOptions given, const PickContext& context) {
  // A part is a message of its own, unless the user says otherwise.
  if (context.options.picks() && !given.restart && cipher.takes(&KeyOptions::restart))
    given.choose(&KeyOptions::restart, Restart::line);
  Key key = cipher.key(given, context.direction);
  if (context.fragment && key.transform->runs_on())
    throw Failure("a --fragment cannot be read: the key runs on from line to line");
  return with_key(cipher, std::move(key), context);
}

DecoderFactory with_key_field(const Cipher& cipher, const KeyOptions& given,
                              const PickContext& context) {
  const auto keys = std::make_shared<const KeyTemplate>(
      KeyTemplate::checked(cipher, given, context.direction, "--key-field"));
  return with_key(cipher, keys->specimen(), context, keys);
}

DecoderFactory with_random_keys(const Cipher& cipher, const CipherOptions& options,
                                const PickContext& context) {
  if (options.direction != Direction::encode) throw Failure("--random-key is for encode");
  if (options.parts.picks())
    throw Failure("--random-key takes whole lines; for a part, put its key in a --key-field");
  if (options.fragment)
    throw Failure("a --fragment cannot be read: a line's key depends on its number");
  options.key.refuse_long_units("--random-key writes a key on each line");
  const auto keys = KeyTemplate::checked(cipher, options.key, Direction::encode, "--random-key");
  DecoderFactory decoders =
      under_heading(context, under_random_keys(keys, options.random_keys, *context.kernels));
  decoders.warnings = options.key.warnings();
  return decoders;
}

}  // namespace

RecordDecoder::Settings under_one_key(const Cipher& cipher, std::shared_ptr<const Key> key,
                                      std::shared_ptr<const Picker> picker,
                                      std::uint64_t max_record, const Kernels& kernels) {
  std::shared_ptr<const Selector> selector = std::move(picker);
  if (key->unit != Unit::line) selector = unit_selector(key->unit, max_record);
  if (!selector && cipher.trims_blanks) selector = std::make_shared<TrimmingSelector>();
  if (!selector) selector = std::make_shared<Selector>();
  return {.kernels = &kernels,
          .selector = std::move(selector),
          .key = std::move(key),
          .trims_parts = cipher.trims_blanks};
}

bool has_documents(const Cipher& cipher) { return document_of(cipher) != nullptr; }

bool reads_documents(const CipherOptions& options) {
  return options.direction == Direction::decode && find_cipher(options.cipher).needs_key() &&
         !options.key.has_key() && !options.parts.picks() && !options.random_keys.wanted;
}

DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels) {
  const Cipher& cipher = find_cipher(options.cipher);
  cipher.check_options(options.key);
  options.parts.check(options.key);
  if (options.fragment) options.key.refuse_long_units("a --fragment may start within a message");
  const PickContext context{options.parts, options.direction, options.fragment, &kernels};
  const RandomKeyOptions& random = options.random_keys;
  if (!random.wanted && (random.seed || random.key_length))
    throw Failure("{} needs --random-key", random.seed ? "--seed" : "--key-length");
  if (reads_documents(options)) return under_heading(context, documents(cipher, options, kernels));
  if (options.strict || options.concatenated) {
    std::vector<std::string_view> names(kDocuments.size());
    std::ranges::transform(kDocuments, names.begin(),
                           [](const Document* each) { return each->cipher->name; });
    throw Failure("{} is for the contest inputs of {}, which are read without --key or --pairs",
                  options.strict ? "--strict" : "--concatenated", in_a_row(names, "and"));
  }
  if (random.wanted) return with_random_keys(cipher, options, context);
  return options.parts.key_field ? with_key_field(cipher, options.key, context)
                                 : with_one_key(cipher, options.key, context);
}

}  // namespace untwist
