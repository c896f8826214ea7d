// `untwist decode` and `untwist encode`.

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"

namespace untwist::cli {
namespace {

/// With a manifest there is no cipher, so the first operand is a path like the others.
JobOptions with_manifest(const Arguments& arguments) {
  JobOptions job = arguments.job;
  job.cipher = arguments.cipher;
  if (job.cipher.step_count() > 1 || !job.cipher.key.given().empty())
    throw Failure(
        "--manifest gives each input's recipe, so put the steps and key options in its rows");
  if (const std::string word = std::exchange(job.cipher.cipher, ""); !word.empty()) {
    if (!status_of(word) && std::ranges::count(all_ciphers(), word, &Cipher::name) > 0)
      throw Failure("--manifest gives each input's cipher, so leave out {}", excerpt(word));
    job.operands.insert(job.operands.begin() + arguments.operands_before_cipher, {word});
  }
  return job;
}

}  // namespace

int decode(const Arguments& arguments, Console& console) {
  if (arguments.job.manifest)
    return exit_status(run_job(with_manifest(arguments), {}, arguments.stats, console).worst);
  if (arguments.cipher.cipher.empty())
    throw Failure("no cipher was given; name one from 'untwist ciphers', or give --manifest");
  DecoderFactory decoders = choose_decoder(arguments.cipher, *arguments.job.kernels);
  if (decoders.recipe) check_recipe(*decoders.recipe, arguments.job);
  return exit_status(run_job(arguments.job, std::move(decoders), arguments.stats, console).worst);
}

int encode(const Arguments& arguments, Console& console) {
  Arguments reversed = arguments;
  reversed.cipher.direction = Direction::encode;
  return decode(reversed, console);
}

}  // namespace untwist::cli
