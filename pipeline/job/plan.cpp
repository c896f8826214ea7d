#include "pipeline/job/plan.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <range/v3/view/filter.hpp>
#include <set>

#include "core/error.hpp"
#include "stages/system/path.hpp"
#include "stages/write/output_file.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path result = fs::weakly_canonical(fs::absolute(resolve_symlinks(path), error), error);
  return error ? path : result;
}

bool is_prefix_of_either(const fs::path& x, const fs::path& y) {
  const auto [in_x, in_y] = std::mismatch(x.begin(), x.end(), y.begin(), y.end());
  return in_x == x.end() || in_y == y.end();
}

/// Returns the input's name, without its compression suffix if the file will be decompressed.
std::string_view text_name(const JobOptions& options, const Input& input) {
  constexpr std::array kCompressedSuffixes{".gz", ".zst", ".xz", ".bz2"};
  const std::string suffix = fs::path(input.name).extension();
  const bool dropped = !options.text.exact && std::ranges::count(kCompressedSuffixes, suffix) > 0;
  return std::string_view(input.name).substr(0, input.name.size() - (dropped ? suffix.size() : 0));
}

/// Collects the files that a job writes, to check that none is written twice or is also an input.
class Targets {
 public:
  explicit Targets(const JobOptions& options) : selection_(&options.selection) {
    for (const auto& [word, is_text] : options.operands) {
      std::error_code error;
      if (!is_text && fs::is_directory(word, error)) walked_.insert(resolved(word));
    }
  }

  /// Adds an output. `purpose` describes its content for error messages. Returns whether the file
  /// already exists.
  bool add(const fs::path& path, const std::string& purpose) {
    const auto status = status_of(path);
    if (status && !S_ISREG(status->st_mode)) return false;
    const fs::path real = resolved(path);
    // A file path also conflicts with any path that needs it to be a directory. Such paths are
    // adjacent in sorted order.
    const auto after = purposes_.lower_bound(real);
    for (const auto other : {after, after == purposes_.begin() ? after : std::prev(after)}) {
      if (other == purposes_.end() || !is_prefix_of_either(real, other->first)) continue;
      throw Failure("{}: both {} and {} need this name", path.string(), other->second, purpose);
    }
    purposes_.emplace_hint(after, real, purpose);
    for (fs::path directory = real; directory.has_relative_path();) {
      directory = directory.parent_path();
      if (!walked_.contains(directory) ||
          !selection_->would_read(real.lexically_relative(directory)))
        continue;
      throw Failure(
          "{}: this output lies among the inputs, where it would be read as one; put it "
          "outside the input directory",
          path.string());
    }
    if (status) existing_.emplace(FileId::of(*status), path);
    return status.has_value();
  }

  void refuse_to_overwrite(const std::string& name, bool is_standard_input = false) const {
    if (existing_.empty()) return;
    const auto id = is_standard_input ? regular_file_id(STDIN_FILENO) : regular_file_id(name);
    const auto found = id ? existing_.find(*id) : existing_.end();
    if (found == existing_.end()) return;
    throw Failure("{}: this input would be overwritten by the output {}; choose another", name,
                  found->second.string());
  }

  void refuse_to_create(const std::string& name) const {
    const auto found = purposes_.find(resolved(name));
    if (found == purposes_.end()) return;
    throw Failure("{}: this input would be overwritten by {}; choose another name", name,
                  found->second);
  }

 private:
  const Selection* selection_;
  std::set<fs::path> walked_;
  std::map<fs::path, std::string> purposes_;
  std::map<FileId, fs::path> existing_;
};

}  // namespace

Plan make_plan(const JobOptions& options) {
  const OutputOptions& output = options.output;
  Selection selection = options.selection;
  selection.ignored_suffix = output.check.value_or("");
  if (output.check) selection.empty_walk = Severity::fatal;  // --check must fail with no files.
  std::vector<Input> inputs =
      options.input ? std::vector{*options.input} : list_inputs(options.operands, selection);

  Targets targets(options);
  if (output.file) targets.add(*output.file, "the results");
  if (output.rejects) targets.add(*output.rejects, "the rejects");
  std::vector<bool> done(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].is_read() || !output.is_per_input()) continue;
    if (inputs[i].open)
      throw Failure("--out-dir and --check need named files, not standard input or --text");
    if (!output.directory) continue;
    const fs::path path = output_path(options, inputs[i]);
    const bool exists = targets.add(path, "the results of " + inputs[i].name);
    done[i] = exists && output.skip_existing && !is_marked_faulty(path);
    if (exists && !done[i]) check_replaceable(path);
  }
  for (const Input& input : inputs | ranges::views::filter(&Input::is_read)) {
    targets.refuse_to_overwrite(input.name, input.is_standard_input());
    if (output.check) targets.refuse_to_overwrite(answers_path(options, input));
  }
  for (const std::string& model : options.models) targets.refuse_to_overwrite(model);

  // A followed path is read even if the file does not exist until this run creates it.
  if (options.follow) {
    for (const Operand& operand : options.operands) targets.refuse_to_create(operand.word);
  }

  const auto skipped =
      std::erase_if(inputs, [&](const Input& input) { return done[&input - inputs.data()]; });
  return {std::move(inputs), skipped};
}

fs::path output_path(const JobOptions& options, const Input& input) {
  return fs::path(options.output.directory.value()) /
         text_name(options, input).substr(input.relative_start);
}

std::string answers_path(const JobOptions& options, const Input& input) {
  return fs::path(text_name(options, input)).replace_extension().string() +
         options.output.check.value();
}

}  // namespace untwist
