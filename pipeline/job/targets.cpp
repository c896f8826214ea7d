#include "pipeline/job/targets.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "core/error.hpp"
#include "stages/system/path.hpp"
#include "stages/write/temporary.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path result = fs::weakly_canonical(fs::absolute(resolve_symlinks(path), error), error);
  return error ? path : result;
}

}  // namespace

Targets::Targets(const std::vector<Operand>& operands, Selection selection)
    : selection_(std::move(selection)) {
  for (const Operand& operand : operands) {
    if (operand.is_directory()) walked_.insert(resolved(operand.word));
  }
}

void Targets::protect(std::string name, bool is_standard_input) {
  protected_.push_back({std::move(name), is_standard_input});
}

bool Targets::add(const fs::path& path, const std::string& purpose) {
  const auto status = status_of(path);
  if (status && !S_ISREG(status->st_mode)) return false;
  const fs::path real = resolved(path);
  refuse_overlap(files_, real, path, purpose);
  refuse_among_inputs(real, path);
  if (status) refuse_to_overwrite(FileId::of(*status), path);
  files_.emplace(real, purpose);
  return status.has_value();
}

bool Targets::add_inside(const fs::path& directory, const fs::path& path,
                         const std::string& purpose) {
  const fs::path within = resolved(path).lexically_relative(resolved(directory));
  if (within.empty() || *within.begin() == "..")
    throw Failure("{}: a symbolic link would put this result outside {}", path.string(),
                  directory.string());
  // The temporary file of a result may have a longer name than the result.
  const bool is_too_long = path.native().size() + NAME_MAX > PATH_MAX ||
                           std::ranges::any_of(path, [](const fs::path& name) {
                             return name.native().size() > NAME_MAX;
                           });
  if (is_too_long) throw Failure("the output file's name would be too long");
  if (is_temporary_name(path.filename()))
    throw Failure(
        "the output file's name is reserved for untwist's temporary files; rename the input");
  const auto status = status_of(path);
  if (status ? !S_ISREG(status->st_mode) : errno != ENOENT) {
    throw Failure("{}: cannot create: {}", path.string(),
                  status ? "it exists, and is not a regular file" : last_error());
  }
  return add(path, purpose);
}

void Targets::add_directory(const fs::path& path, const std::string& purpose) {
  const fs::path real = resolved(path);
  refuse_overlap(directories_, real, path, purpose);
  if (selection_.globs.empty()) refuse_among_inputs(real, path);
  directories_.emplace(real, purpose);
}

void Targets::remove(const fs::path& path, const std::string& purpose) {
  const auto found = files_.find(resolved(path).native());
  if (found != files_.end() && found->second == purpose) files_.erase(found);
}

std::vector<std::string> Targets::find_all(std::string_view prefix) const {
  std::vector<std::string> paths;
  for (const auto& [path, purpose] : files_) {
    if (purpose.starts_with(prefix)) paths.push_back(path);
  }
  return paths;
}

void Targets::refuse_to_create(const std::string& name) const {
  const auto found = files_.find(resolved(name).native());
  if (found == files_.end()) return;
  throw Failure("{}: this input would be overwritten by {}; choose another name", name,
                found->second);
}

// A path conflicts with itself, with the paths beneath it, and with the directories above it.
void Targets::refuse_overlap(const Purposes& others, const std::string& real, const fs::path& path,
                             const std::string& purpose) {
  auto other = others.lower_bound(real + '/');
  if (other != others.end() && !other->first.starts_with(real + '/')) other = others.end();
  for (std::string_view above = real; other == others.end() && above.rfind('/') < above.size();
       above = above.substr(0, above.rfind('/')))
    other = others.find(above);
  if (other == others.end()) return;
  throw Failure("{}: both {} and {} would be written to this path", path.string(), other->second,
                purpose);
}

void Targets::refuse_among_inputs(const fs::path& real, const fs::path& path) const {
  for (fs::path directory = real; !walked_.empty() && directory.has_relative_path();) {
    directory = directory.parent_path();
    if (!walked_.contains(directory) || !selection_.would_read(real.lexically_relative(directory)))
      continue;
    throw Failure(
        "{}: this output is inside an input directory, so it would be read as an input; put it "
        "outside that directory",
        path.string());
  }
}

void Targets::refuse_to_overwrite(FileId id, const fs::path& path) {
  for (Protected& file : std::exchange(protected_, {})) {
    const auto its =
        file.is_standard_input ? regular_file_id(STDIN_FILENO) : regular_file_id(file.name);
    if (its) protected_ids_.emplace(*its, std::move(file.name));
  }
  const auto found = protected_ids_.find(id);
  if (found == protected_ids_.end()) return;
  throw Failure("{}: this input would be overwritten by the output {}; choose another output name",
                found->second, path.string());
}

}  // namespace untwist
