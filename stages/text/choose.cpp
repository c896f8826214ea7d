#include "stages/text/choose.hpp"

#include "core/error.hpp"
#include "stages/text/documents/document.hpp"
#include "stages/text/record_decoder.hpp"
#include "stages/text/watch.hpp"

namespace untwist {
namespace {

using MakeDocument = std::unique_ptr<Framer> (*)(const DocumentOptions&);

MakeDocument document_form(const Cipher& cipher) {
  if (cipher.name == "twist") return twist_document;
  if (cipher.name == "jayviru") return jayviru_document;
  if (cipher.name == "affine53") return affine53_document;
  return nullptr;
}

DecoderFactory documents(const Cipher& cipher, const CipherOptions& options,
                         const Kernels& kernels) {
  const MakeDocument make = document_form(cipher);
  if (make == nullptr) {
    throw Failure(
        "{0} needs --key: {1}, such as {2}; to search for the key, use 'untwist crack {0}'",
        cipher.name, cipher.key_form, cipher.example_key);
  }
  const DocumentOptions settings{options.key, options.strict, options.concatenated};
  make(settings);  // It refuses options that no document could make right.
  return {[make, settings, &kernels](std::string_view) {
    return std::make_unique<RecordDecoder>(RecordDecoder::Settings{&kernels},
                                           watched(make(settings)));
  }};
}

}  // namespace

std::shared_ptr<const Selector> selector_for(const Cipher& cipher) {
  if (cipher.trims_blanks) return std::make_shared<TrimmingSelector>();
  return std::make_shared<Selector>();
}

bool has_document_form(const Cipher& cipher) { return document_form(cipher) != nullptr; }

DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels) {
  const Cipher& cipher = find_cipher(options.cipher);
  cipher.check_options(options.key);
  if (options.direction == Direction::decode && cipher.needs_key() && !options.key.has_key()) {
    return documents(cipher, options, kernels);
  }
  if (options.strict || options.concatenated) {
    throw Failure(
        "{} is for the documents of twist, jayviru and affine53, which are read without "
        "--key or --pairs",
        options.strict ? "--strict" : "--concatenated");
  }
  const auto key = std::make_shared<const Key>(cipher.key(options.key, options.direction));
  const RecordDecoder::Settings settings{&kernels, selector_for(cipher), key};
  return {[settings](std::string_view) {
            std::unique_ptr<Framer> lines = std::make_unique<LineFramer>();
            if (settings.key->review != nullptr) lines = watched(std::move(lines));
            return std::make_unique<RecordDecoder>(settings, std::move(lines));
          },
          0, key->warnings};
}

}  // namespace untwist
