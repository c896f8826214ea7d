#include "pipeline/api/options.hpp"

#include "stages/io/model_source.hpp"

namespace untwist::api {

CipherOptions cipher_options(const Options& options, Direction direction) {
  CipherOptions inner{.cipher = options.cipher,
                      .direction = direction,
                      .strict = options.strict,
                      .concatenated = options.concatenated,
                      .parts = {.header = options.header, .raw_cells = options.raw_cells},
                      .random_keys = {options.random_key, options.seed, options.key_length}};
  for (std::size_t i = 0; i < kKeyOptions<>.size(); ++i)
    inner.key.*kKeyOptions<>[i].member = options.*kKeyOptions<Options>[i].member;
  for (std::size_t i = 0; i < kPartOptions<>.size(); ++i)
    inner.parts.*kPartOptions<>[i].member = options.*kPartOptions<Options>[i].member;
  if (options.exact) inner.key.accents = Accents::apart;
  load_model(inner.key);
  return inner;
}

}  // namespace untwist::api
