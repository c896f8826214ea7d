#include "pipeline/job/plan.hpp"

#include <algorithm>
#include <filesystem>
#include <range/v3/view/filter.hpp>

#include "core/error.hpp"
#include "stages/read/suffixes.hpp"
#include "stages/write/output_file.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

Selection selection_for(const JobOptions& options) {
  Selection selection = options.selection;
  selection.ignored_suffix = options.output.check.value_or("");
  if (options.output.check)
    selection.severity_if_empty = Severity::fatal;  // It must fail with no files.
  selection.opens_archives = !options.text.exact && !options.text.binary && !options.follow;
  return selection;
}

/// `Targets` also uses this text as a key. It must end in the name, because `mark_results_faulty`
/// finds the results of an archive's members by their prefix.
std::string results_of(const Input& input) { return "the results of " + input.name; }

/// Returns the input's path within the output directory, in which each archive is a directory.
std::string relative_output(const Input& input) {
  if (!input.archive) return input.name.substr(input.relative_start);
  const std::string path = input.name.substr(input.archive->name.size());
  if (std::ranges::count(fs::path(path), "..") > 0)
    throw Failure(
        "this member was skipped, because its path contains '..' and could lead outside the output "
        "directory");
  return std::string(without_archive_suffixes(relative_output(*input.archive))) + path;
}

}  // namespace

Plan::Plan(const JobOptions& options, DecoderFactory decoders)
    : options_(&options),
      decoding_(std::make_shared<const Decoding>(std::move(decoders), options.text)),
      selection_(selection_for(options)),
      inputs_(options.input ? std::vector{*options.input}
                            : list_inputs(options.operands, selection_)),
      targets_(options.operands, selection_) {
  const OutputOptions& output = options.output;
  if (options.manifest) match_manifest();
  protect_inputs();
  if (output.file) targets_.add(*output.file, "the results");
  if (output.rejects) targets_.add(*output.rejects, "the rejects");
  if (output.report) {
    targets_.add(*output.report, "the report");
    key_report_ = std::make_unique<KeyReport>(options);
  }
  // A followed path is read even if the file does not exist until this run creates it.
  if (options.follow) {
    for (const Operand& operand : options.operands) targets_.refuse_to_create(operand.word);
  }
  if (!output.directory) return;
  for (Input& input : std::exchange(inputs_, {})) {
    if (!input.is_read() || plan_output(input)) inputs_.push_back(std::move(input));
  }
}

void Plan::match_manifest() {
  const std::string& path = options_->manifest.value();
  manifest_ = std::make_unique<Manifest>(path, options_->cipher, *options_);
  targets_.protect(path, path == "-");
  // The manifest is often kept in the directory that it describes.
  std::erase_if(inputs_, [&, name = '/' + fs::path(path).filename().string()](const Input& input) {
    return input.origin != Input::Origin::named && input.name.ends_with(name) &&
           regular_file_id(input.name) == regular_file_id(path);
  });
  for (const Input& input : inputs_) manifest_->find(input);
}

void Plan::protect_inputs() {
  const OutputOptions& output = options_->output;
  for (const Input& input : inputs_ | ranges::views::filter(&Input::is_read)) {
    if (input.open && output.is_per_input())
      throw Failure("--out-dir and --check need named files, not standard input or --text");
    targets_.protect(input.name, input.is_standard_input());
    if (output.check) targets_.protect(answers_path(input, *decoding_of(input), *output.check));
  }
  for (const std::string& model : options_->models) targets_.protect(model);
}

bool Plan::plan_output(Input& input) {
  const std::shared_ptr<const Decoding> decoding = decoding_of(input);
  if (!input.is_meant_as_archive() || decoding->archive_use(input) == ArchiveUse::ignored)
    return input.origin != Input::Origin::if_archive &&
           (!decoding->decoders.make || reserve_output(input, *decoding));
  fs::path directory = fs::path(options_->output.directory.value()) /
                       without_archive_suffixes(relative_output(input));
  if (!input.wanted_member.empty()) directory /= input.wanted_member;
  targets_.add_directory(directory, results_of(input));
  return true;
}

std::shared_ptr<const Decoding> Plan::decoding_of(const Input& input) {
  const ManifestRow* row = manifest_ ? manifest_->find(input) : nullptr;
  return row != nullptr ? manifest_->decoding_of(*row) : decoding_;
}

bool Plan::reserve_output(Input& input, const Decoding& decoding) {
  const OutputOptions& output = options_->output;
  if (!output.directory || input.output) return true;
  const fs::path path =
      fs::path(*output.directory) / decoding.decompressed_name(relative_output(input));
  const std::lock_guard lock(mutex_);
  // An archive whose name does not suggest one has been taken for a file.
  if (const Input& archive = input.outermost(); archive.output)
    targets_.remove(*archive.output, results_of(archive));
  const bool exists = input.archive
                          ? targets_.add_inside(*output.directory, path, results_of(input))
                          : targets_.add(path, results_of(input));
  if (exists && output.skip_existing && !is_marked_faulty(path) &&
      (!key_report_ || key_report_->keep_earlier_row(input.name))) {
    ++skipped_;
    return false;
  }
  if (exists) check_replaceable(path);
  input.output = path;
  return true;
}

void Plan::mark_results_faulty(const Input& archive) {
  const std::lock_guard lock(mutex_);
  for (const std::string& path : targets_.find_all(results_of(archive) + '/')) mark_faulty(path);
}

std::string answers_path(const Input& input, const Decoding& decoding, const std::string& suffix) {
  return fs::path(decoding.decompressed_name(input.name)).replace_extension().string() + suffix;
}

}  // namespace untwist
