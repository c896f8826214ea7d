// `untwist train`.

#include "core/error.hpp"
#include "core/language/model_file.hpp"
#include "core/language/training/training.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"
#include "pipeline/cli/supervisor.hpp"
#include "pipeline/job/plan.hpp"
#include "stages/decode/copying_decoder.hpp"
#include "stages/write/output_file.hpp"

namespace untwist::cli {
namespace {

/// With fewer letters than this, a model captures little more than single-letter frequencies.
constexpr std::uint64_t kMinLetters = 1'000;
/// With fewer letters than this, a model often marks a correctly cracked short text as doubtful.
constexpr std::uint64_t kAmpleLetters = 50'000;

void check_coverage(const Coverage& letters, const Arguments& arguments, Console& console) {
  if (letters.lacking > letters.known) {
    throw Failure(
        "{} of the text's {} are outside the alphabet; give the language's letters with --alphabet",
        letters.lacking, counted(letters.known + letters.lacking, "letter"));
  }
  if (letters.known < kMinLetters) {
    throw Failure("the text is too short to train on: it has {}, and a model needs {} or more",
                  counted(letters.known, "letter"), kMinLetters);
  }
  if (letters.known < kAmpleLetters && !arguments.job.results.quiet) {
    console.report("", {Severity::warning, 0,
                        fmt::format("the text has only {} letters, so the model will be weak; "
                                    "train on at least a whole book",
                                    letters.known)});
  }
}

}  // namespace

int train(const Arguments& arguments, Console& console) {
  if (!arguments.job.output.file)
    throw Failure("train needs --output FILE, the file to write the model to");
  if (arguments.long_gram_bytes > kLargestModelFile / 2)
    throw Failure("--long-runs must be at most {}M", kLargestModelFile / 2 >> 20);
  const Alphabet letters = arguments.cipher.key.symbols();
  Training training(letters);

  // Before training starts, reject an output file that is not writable or is one of the inputs.
  JobOptions job = arguments.job;
  if (job.output.file == "-") job.output.file = "/dev/stdout";
  check_options(job);
  JobOptions all = job;
  all.operands.insert(all.operands.end(), arguments.word_lists.begin(), arguments.word_lists.end());
  const Plan checked(all);
  Stop stop;
  const std::unique_ptr<Sink> file = open_output(*job.output.file, false, stop);

  const auto read = [&](JobOptions inputs, std::function<void(std::string_view)> take) {
    inputs.output = {.sink = std::make_shared<FunctionSink>(std::move(take))};
    return exit_status(run_job(inputs, copying(), false, console).worst);
  };
  Coverage coverage;
  int status = read(job, [&](std::string_view lines) {
    coverage.add(letters, lines);
    training.add(lines);
  });
  if (status == 0 && !arguments.word_lists.empty()) {
    status = read({.operands = arguments.word_lists},
                  [&](std::string_view lines) { training.add_word_list(lines); });
  }
  if (status != 0) {
    console.report("no model was written, since not all of the text could be read");
    return status;
  }
  check_coverage(coverage, arguments, console);
  supervise(stop, [&] {
    file->write(training.file(arguments.long_gram_bytes));
    if (!stop.requested()) file->close();
  });
  return 0;
}

}  // namespace untwist::cli
