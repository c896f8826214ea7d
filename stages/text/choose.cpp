#include "stages/text/choose.hpp"

#include "core/error.hpp"
#include "stages/text/documents/document.hpp"
#include "stages/text/parts/heading.hpp"

namespace untwist {
namespace {

MakeBody documents(const Cipher& cipher, const CipherOptions& options, const Kernels& kernels) {
  const Document* document = document_of(cipher);
  if (document == nullptr) {
    const std::string hint =
        fmt::format("; to search for the key, use 'untwist crack {}'", cipher.name);
    throw Failure("{} needs --key: {}, such as {}{}", cipher.name, cipher.key_form,
                  cipher.example_key, cipher.search == nullptr ? "" : hint);
  }
  const DocumentOptions settings{options.key, options.strict, options.concatenated, &kernels};
  document->reader(settings);  // Bad options are refused before any input is read.
  if (options.fragment && !document->has_fragments(settings)) {
    throw Failure(
        "a --fragment cannot be read: with these options, a line of the {} document depends on the "
        "lines before it",
        cipher.name);
  }
  return [document, settings, &kernels](const auto& /*picker*/, const Helpers&) {
    return std::make_unique<RecordDecoder>(RecordDecoder::Settings{&kernels},
                                           document->reader(settings));
  };
}

}  // namespace

RecordDecoder::Settings line_form(const Cipher& cipher, std::shared_ptr<const Key> key,
                                  std::shared_ptr<const Picker> picker, const Kernels& kernels) {
  std::shared_ptr<const Selector> selector = std::move(picker);
  if (!selector && cipher.trims_blanks) selector = std::make_shared<TrimmingSelector>();
  if (!selector) selector = std::make_shared<Selector>();
  return {.kernels = &kernels,
          .selector = std::move(selector),
          .key = std::move(key),
          .trims_parts = cipher.trims_blanks};
}

bool has_document_form(const Cipher& cipher) { return document_of(cipher) != nullptr; }

bool reads_documents(const CipherOptions& options) {
  return options.direction == Direction::decode && find_cipher(options.cipher).needs_key() &&
         !options.key.has_key() && !options.parts.picks();
}

DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels) {
  const Cipher& cipher = find_cipher(options.cipher);
  cipher.check_options(options.key);
  const PickContext context{options.parts, options.direction, options.fragment, &kernels};
  if (reads_documents(options))
    return under_heading(context, false, documents(cipher, options, kernels));
  if (options.strict || options.concatenated) {
    std::vector<std::string_view> names(kDocuments.size());
    std::ranges::transform(kDocuments, names.begin(),
                           [](const Document* each) { return each->cipher->name; });
    throw Failure("{} is for the documents of {}, which are read without --key or --pairs",
                  options.strict ? "--strict" : "--concatenated", in_a_row(names, "and"));
  }
  KeyOptions given = options.key;
  if (options.parts.picks() && !given.restart && cipher.takes(&KeyOptions::restart))
    given.choose(&KeyOptions::restart, Restart::line);
  const auto key = std::make_shared<const Key>(cipher.key(given, options.direction));
  if (options.fragment && key->transform->runs_on())
    throw Failure("a --fragment cannot be read: the key runs on from line to line");
  DecoderFactory decoders =
      under_heading(context, false, [key, &cipher, &kernels](auto picker, const Helpers&) {
        return std::make_unique<RecordDecoder>(line_form(cipher, key, std::move(picker), kernels));
      });
  decoders.warnings = key->warnings;
  return decoders;
}

}  // namespace untwist
