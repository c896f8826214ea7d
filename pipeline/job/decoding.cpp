#include "pipeline/job/decoding.hpp"

#include <utility>

#include "stages/read/suffixes.hpp"

namespace untwist {

Decoding::Decoding(DecoderFactory factory, const TextOptions& options)
    : decoders(std::move(factory)), given(options), text(options) {
  text.exact = options.for_form(decoders.line_form).exact;
  text.binary |= decoders.recipe && decoders.recipe->has_binary_ciphertext();
}

// Binary ciphertext may start with any bytes, so there the name has to suggest an archive too. A
// recipe that starts by decompressing is meant for the file as it is stored.
ArchiveUse Decoding::archive_use(const Input& input) const {
  if (given.exact || given.binary) return ArchiveUse::ignored;
  if (!text.exact) return ArchiveUse::opened;
  return input.is_meant_as_archive() && decoders.direction == Direction::decode &&
                 decoders.recipe->steps[0].cipher->kind != CipherKind::compression
             ? ArchiveUse::opened_or_stored
             : ArchiveUse::ignored;
}

std::string_view Decoding::decompressed_name(std::string_view path) const {
  const bool decompresses = !text.exact || (!given.exact && decoders.recipe->expands());
  return decompresses ? without_compression_suffix(path) : path;
}

}  // namespace untwist
