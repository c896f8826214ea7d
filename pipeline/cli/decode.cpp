// `untwist decode` and `untwist encode`.

#include "core/error.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"

namespace untwist::cli {

int decode(const Arguments& arguments, Console& console) {
  DecoderFactory decoders = choose_decoder(arguments.cipher, *arguments.job.kernels);
  if (arguments.job.follow && decoders.recipe && decoders.recipe->unit() == Unit::file &&
      decoders.line_form != LineForm::stream)
    throw Failure("--unit file waits for the end of the input, which --follow never reaches");
  return run_job(arguments.job, std::move(decoders), arguments.stats, console);
}

int encode(const Arguments& arguments, Console& console) {
  Arguments reversed = arguments;
  reversed.cipher.direction = Direction::encode;
  return decode(reversed, console);
}

}  // namespace untwist::cli
