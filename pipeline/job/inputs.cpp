#include "pipeline/job/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/read/file_source.hpp"
#include "stages/read/suffixes.hpp"
#include "stages/system/directory.hpp"

namespace untwist {
namespace {

Input unread(std::string path, Severity severity, std::string why) {
  Input input{std::move(path)};
  input.refuse(severity, std::move(why));
  return input;
}

class Walk {
 public:
  Walk(const Selection& selection, std::size_t relative_start, std::vector<Input>& inputs)
      : selection_(&selection), relative_start_(relative_start), inputs_(&inputs) {}

  /// `directory` ends in a slash.
  void enter(const std::string& directory) {
    const DirectoryListing listing = list_directory(directory);
    if (listing.error) inputs_->push_back(unread(directory, Severity::fatal, *listing.error));
    for (const DirectoryListing::Entry& entry : listing.entries) {
      std::string path = directory + entry.name;
      if (selection_->hides(entry.name)) {
        why_none_ = Selection::kAllHidden;
      } else if (selection_->excludes(path, relative_start_)) {
        why_none_ = Selection::kAllExcluded;
      } else {
        visit(std::move(path), entry);
      }
    }
  }

  /// The suffix for the "no file to read" message that explains why there is none.
  std::string_view why_none() const { return why_none_; }

 private:
  void visit(std::string path, const DirectoryListing::Entry& entry) {
    int type = entry.type;
    struct stat status{};
    if (type == DT_DIR) return enter(path + '/');
    if (type == DT_LNK || type == DT_UNKNOWN) {
      type = stat(path.c_str(), &status) == 0 ? static_cast<int>(IFTODT(status.st_mode))
                                              : int{DT_UNKNOWN};
    }

    if (type == DT_DIR) {
      inputs_->push_back(unread(path, Severity::warning, "skipped: a link to a directory"));
    } else if (type == DT_REG && selection_->looks_into(entry.name)) {
      inputs_->push_back({.name = std::move(path),
                          .relative_start = relative_start_,
                          .origin = Input::Origin::if_archive});
    } else if (!selection_->includes(entry.name)) {
      why_none_ = selection_->why_not_included(entry.name);
    } else if (type == DT_UNKNOWN) {
      // Report this now, because a dangling link might later point to this run's own output.
      inputs_->push_back(unread(path, Severity::fatal, "cannot open: " + last_error()));
    } else if (type == DT_REG) {
      inputs_->push_back({.name = std::move(path),
                          .relative_start = relative_start_,
                          .origin = Input::Origin::selected});
    } else {
      inputs_->push_back(unread(path, Severity::warning, "skipped: not a regular file"));
    }
  }

  const Selection* selection_;
  std::size_t relative_start_;
  std::vector<Input>* inputs_;
  std::string_view why_none_;
};

void walk(const std::string& path, const Selection& selection, std::vector<Input>& inputs) {
  selection.check_exclusions();
  const std::string directory = path.ends_with('/') ? path : path + '/';
  const std::ptrdiff_t before = std::ssize(inputs);
  Walk walker(selection, directory.size(), inputs);
  walker.enter(directory);
  const auto is_skipped = [](const Input& input) { return input.kind == Input::Kind::skipped; };
  const std::optional<std::string> mistake = selection.mistake_in_globs();
  if (!std::all_of(inputs.begin() + before, inputs.end(), is_skipped)) {
    // Other patterns have found files, so a run would succeed with some of the files missing.
    if (mistake) throw Failure("{}", *mistake);
    return;
  }
  const std::string why = fmt::format("this directory has no file to read{}", walker.why_none());
  inputs.push_back(
      {.name = path,
       .kind = Input::Kind::skipped,
       .diagnostic = InputDiagnostic{selection.severity_if_empty, 0, mistake.value_or(why)}});
}

/// Only the first use of standard input can be treated as a regular file. A later use has to wait
/// for the first to end, so it is treated as live.
Input standard_input(bool first_use) {
  const bool is_file = first_use && regular_file_id(STDIN_FILENO);
  return {.name = std::string(kStandardInput),
          .kind = is_file ? Input::Kind::file : Input::Kind::live,
          .open = [](const Stop& stop) {
            return std::make_unique<FileSource>(Descriptor::copy_of(STDIN_FILENO), stop);
          }};
}

Input given_text(const std::string& text) {
  return {.name = "<text>",
          .open = [text](const Stop& /*stop*/) { return std::make_unique<StringSource>(text); },
          .text = text};
}

Input named_file(const std::string& path, const struct stat& status) {
  return {path, S_ISREG(status.st_mode) ? Input::Kind::file : Input::Kind::live,
          path.rfind('/') + 1};
}

/// Makes the input for a path that is not a file. `errno` must hold the reason. If the path leads
/// through a file, it may name a member of an archive.
Input missing_or_member(const std::string& path) {
  std::string why = "cannot open: " + last_error();
  for (std::size_t end = path.rfind('/'); errno == ENOTDIR && end > 0 && end < path.size();
       end = path.rfind('/', end - 1)) {
    const auto status = status_of(path.substr(0, end));
    if (!status) continue;
    Input archive = named_file(path.substr(0, end), *status);
    archive.wanted_member = normal_member_path(path.substr(end));
    if (!archive.wanted_member.empty()) return archive;
    break;
  }
  if (path.find(' ') != std::string::npos || path.find_first_of("./") == std::string::npos)
    why += "; if this is the text itself, give it with --text";
  return unread(path, Severity::fatal, std::move(why));
}

}  // namespace

bool Operand::is_directory() const {
  const auto status = is_text || is_standard_input() ? std::nullopt : status_of(word);
  return status && S_ISDIR(status->st_mode);
}

std::unique_ptr<Source> Input::source(const Stop& stop) const {
  return open ? open(stop) : std::make_unique<FileSource>(open_for_reading(name), stop);
}

bool Input::is_meant_as_archive() const {
  return is_named_like_archive(name) || !wanted_member.empty();
}

void Input::refuse(Severity severity, std::string why) {
  kind = severity == Severity::fatal ? Kind::failed : Kind::skipped;
  diagnostic = {severity, 0, std::move(why)};
}

std::string normal_member_path(std::string_view path) {
  std::vector<std::string_view> components = split(path, '/');
  std::erase_if(components, [](std::string_view each) { return each.empty() || each == "."; });
  return fmt::to_string(fmt::join(components, "/"));
}

std::vector<Input> list_inputs(const std::vector<Operand>& operands, const Selection& selection) {
  if (operands.empty()) return {standard_input(true)};
  std::vector<Input> inputs;
  bool standard_input_used = false;
  for (const Operand& operand : operands) {
    const std::string& path = operand.word;
    if (operand.is_text) {
      inputs.push_back(given_text(operand.word));
    } else if (operand.is_standard_input()) {
      inputs.push_back(standard_input(!std::exchange(standard_input_used, true)));
    } else if (const auto status = status_of(path); !status) {
      inputs.push_back(missing_or_member(path));
    } else if (S_ISDIR(status->st_mode)) {
      walk(path, selection, inputs);
    } else {
      inputs.push_back(named_file(path, *status));
    }
  }
  return inputs;
}

}  // namespace untwist
