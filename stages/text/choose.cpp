#include "stages/text/choose.hpp"

#include <limits>

#include "core/ciphers/jayviru.hpp"
#include "core/error.hpp"
#include "stages/text/document.hpp"
#include "stages/text/line_form.hpp"

namespace untwist {
namespace {

using MakeDocument = std::unique_ptr<Decoder> (*)(const DocumentOptions&);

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
  // A misspelt option is refused now, though only a document's key can show a count too high.
  jayviru::inverted_count(options.key.inverted, std::numeric_limits<std::size_t>::max());
  const DocumentOptions settings{&kernels, options.key.inverted, options.strict,
                                 options.concatenated};
  return {[make, settings](std::string_view) { return make(settings); }};
}

}  // namespace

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
  const bool watch =
      cipher.name == "jayviru" && options.direction == Direction::decode && !options.key.inverted;
  return {[key, &kernels, watch, trims = cipher.name == "twist"](std::string_view) {
    return std::make_unique<LineForm>(key, Label{key->spelling.key_text()}, kernels, trims, watch);
  }};
}

}  // namespace untwist
