#include "pipeline/api/options.hpp"

#include "stages/read/model_source.hpp"

namespace untwist::api {
namespace {

/// The two tables are one, made for either struct.
void copy_rows(const auto& from_table, const auto& from, const auto& to_table, auto& to) {
  for (std::size_t i = 0; i < from_table.size(); ++i)
    to.*to_table[i].member = from.*from_table[i].member;
}

}  // namespace

CipherOptions cipher_options(const Options& options, Direction direction) {
  CipherOptions inner{.cipher = options.cipher,
                      .direction = direction,
                      .strict = options.strict,
                      .concatenated = options.concatenated,
                      .fields = {.header = options.header, .raw_cells = options.raw_cells},
                      .random_keys = {options.random_key, options.seed, options.key_length}};
  copy_rows(kKeyOptions<Options>, options, kKeyOptions<>, inner.key);
  copy_rows(kFieldOptions<Options>, options, kFieldOptions<>, inner.fields);
  if (options.exact) inner.key.accents = Accents::apart;
  load_model(inner.key);
  return inner;
}

Options public_options(const CipherOptions& inner) {
  Options options{
      .cipher = inner.cipher, .header = inner.fields.header, .raw_cells = inner.fields.raw_cells};
  copy_rows(kKeyOptions<>, inner.key, kKeyOptions<Options>, options);
  copy_rows(kFieldOptions<>, inner.fields, kFieldOptions<Options>, options);
  return options;
}

}  // namespace untwist::api
