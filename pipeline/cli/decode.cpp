// `untwist decode` and `untwist encode`.

#include "core/ciphers/affine53.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"

namespace untwist::cli {

int decode(const Arguments& arguments, Console& console) {
  DecoderFactory decoders = choose_decoder(arguments.cipher, *arguments.job.kernels);
  const auto& pairs = arguments.cipher.key.pairs;
  if (pairs && pairs->size() < affine53::kKeyLine && !arguments.job.results.quiet) {
    console.report("--pairs", {Severity::warning, 0, affine53::padding_warning(*pairs)});
  }
  return run_job(arguments.job, std::move(decoders), arguments.stats, console);
}

int encode(const Arguments& arguments, Console& console) {
  Arguments reversed = arguments;
  reversed.cipher.direction = Direction::encode;
  return decode(reversed, console);
}

}  // namespace untwist::cli
