#include "pipeline/job/job_options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "stages/write/output_file.hpp"

namespace untwist {

void check_options(const JobOptions& options) {
  const OutputOptions& output = options.output;
  for (const auto& [flag, value] : {std::pair{"--output", &output.file},
                                    {"--out-dir", &output.directory},
                                    {"--check", &output.check},
                                    {"--rejects", &output.rejects},
                                    {"--report", &output.report},
                                    {"--manifest", &options.manifest}}) {
    if (*value == "") throw Failure("the value of {} cannot be empty", flag);
  }
  for (const auto& [flag, value] : {std::pair{"--output", &output.file},
                                    {"--out-dir", &output.directory},
                                    {"--rejects", &output.rejects},
                                    {"--report", &output.report}}) {
    if (*value == "-")
      throw Failure(
          "{} does not take - for standard output; give a path, or ./- if you mean that name",
          flag);
  }
  if ((output.file && output.is_per_input()) || (output.directory && output.check)) {
    throw Failure("give only one of --output, --out-dir and --check");
  }
  if (output.file && (output.file->ends_with('/') || Operand{*output.file}.is_directory()))
    throw Failure("--output takes a file, but {} is a directory; use --out-dir to write into it",
                  excerpt(*output.file));
  if (output.skip_existing && !output.directory) throw Failure("--skip-existing needs --out-dir");
  if (output.check && options.results.layout != Layout::plain) {
    throw Failure("--check writes no results, so it takes neither --json nor --with-filename");
  }
  if (options.manifest == "-" && options.reads_standard_input())
    throw Failure("standard input cannot be both the manifest and an input");
  if (options.only_new && !options.follow) throw Failure("--new needs --follow");
  if (!options.follow) return;
  if (output.is_per_input() || (output.file && is_written_atomically(*output.file))) {
    throw Failure(
        "--follow never ends, so it cannot be used with --output, --out-dir or --check, which need "
        "complete results; redirect standard output instead");
  }
  if (output.report)
    throw Failure("--report writes a row when an input ends, so it cannot be used with --follow");
  const auto is_followable = [](const Operand& operand) {
    return !operand.is_text && !operand.is_standard_input() &&
           (!status_of(operand.word) || regular_file_id(operand.word) || operand.is_directory());
  };
  if (options.operands.empty() || !std::ranges::all_of(options.operands, is_followable)) {
    throw Failure(
        "--follow needs the paths of regular files or directories; it cannot follow standard "
        "input, a pipe, a device or --text");
  }
}

void check_recipe(const Recipe& recipe, const JobOptions& job) {
  if (job.follow && recipe.unit() == Unit::file && !recipe.yields_bytes()) {
    throw Failure(
        "the whole input is one message, as with --unit file, so it cannot be used with --follow, "
        "which never reaches the end");
  }
  if (job.results.layout != Layout::plain && recipe.direction == Direction::encode &&
      recipe.has_binary_ciphertext() && !recipe.on_fields) {
    throw Failure("{} writes binary data, which --json and --with-filename would corrupt",
                  recipe.outer_code()->cipher->name);
  }
}

}  // namespace untwist
