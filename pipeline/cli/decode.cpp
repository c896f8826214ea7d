// `untwist decode` and `untwist encode`.

#include "core/error.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"

namespace untwist::cli {
namespace {

void check_recipe(const Recipe& recipe, const JobOptions& job) {
  if (job.follow && recipe.unit() == Unit::file && !recipe.yields_bytes()) {
    throw Failure(
        "the whole input is one message, as with --unit file, and --follow never reaches its end");
  }
  if (job.results.layout != Layout::plain && recipe.direction == Direction::encode &&
      recipe.has_binary_ciphertext() && !recipe.on_fields) {
    throw Failure("{} writes binary data, which --json and --with-filename would corrupt",
                  recipe.outer_code()->cipher->name);
  }
}

}  // namespace

int decode(const Arguments& arguments, Console& console) {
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
