#include "pipeline/job/job_options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "stages/write/output_file.hpp"

namespace untwist {

void check_options(const JobOptions& options) {
  const OutputOptions& output = options.output;
  for (const auto* name : {&output.file, &output.directory, &output.check, &output.rejects}) {
    if (*name == "") throw Failure("--output, --out-dir, --check and --rejects cannot be empty");
  }
  if (output.file == "-" || output.directory == "-" || output.rejects == "-") {
    throw Failure("- is not the name of an output here; give a path, or ./- if you mean that name");
  }
  if ((output.file && output.is_per_input()) || (output.directory && output.check)) {
    throw Failure("give only one of --output, --out-dir and --check");
  }
  if (output.skip_existing && !output.directory) throw Failure("--skip-existing needs --out-dir");
  if (output.check && options.results.layout != Layout::plain) {
    throw Failure("--check writes no results, so it takes neither --json nor --with-filename");
  }
  if (options.only_new && !options.follow) throw Failure("--new needs --follow");
  if (!options.follow) return;
  if (output.is_per_input() || (output.file && is_written_atomically(*output.file))) {
    throw Failure(
        "--follow never ends, so no file would ever be complete; redirect "
        "standard output instead");
  }
  const auto is_followable = [](const Operand& operand) {
    return !operand.is_text && !operand.is_standard_input() &&
           (!status_of(operand.word) || regular_file_id(operand.word));
  };
  if (options.operands.empty() || !std::ranges::all_of(options.operands, is_followable)) {
    throw Failure("--follow takes the names of regular files, and no other input");
  }
}

}  // namespace untwist
