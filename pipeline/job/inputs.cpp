#include "pipeline/job/inputs.hpp"

#include <dirent.h>
#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/read/file_source.hpp"

namespace untwist {
namespace {

namespace fs = std::filesystem;

Input unread(std::string path, Severity severity, std::string why) {
  return {.name = std::move(path),
          .kind = severity == Severity::fatal ? Input::Kind::missing : Input::Kind::skipped,
          .diagnostic = InputDiagnostic{severity, 0, std::move(why)}};
}

struct Entry {
  std::string name;
  unsigned char type;  ///< `dirent::d_type`, which avoids a `stat` call for most files.
};

/// Sets `errno` if the directory could not be read to its end, and clears it otherwise.
std::vector<Entry> read_directory(const std::string& path) {
  std::vector<Entry> entries;
  DIR* directory = opendir(path.c_str());
  if (directory == nullptr) return entries;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream.
  for (const dirent* entry = nullptr; errno = 0, (entry = readdir(directory)) != nullptr;) {
    const std::string_view name = static_cast<const char*>(entry->d_name);
    if (name != "." && name != "..") entries.push_back({std::string(name), entry->d_type});
  }
  const int error = errno;
  closedir(directory);
  errno = error;
  return entries;
}

class Walk {
 public:
  Walk(const Selection& selection, std::size_t relative_start, std::vector<Input>& inputs)
      : selection_(&selection), relative_start_(relative_start), inputs_(&inputs) {}

  /// `directory` ends in a slash.
  void enter(const std::string& directory) {
    std::vector<Entry> entries = read_directory(directory);
    if (errno != 0)
      inputs_->push_back(unread(directory, Severity::fatal, "cannot list: " + last_error()));
    std::ranges::sort(entries, {}, &Entry::name);
    for (const Entry& entry : entries) {
      std::string path = directory + entry.name;
      if (selection_->hides(entry.name)) {
        why_none_ = "; hidden entries need --hidden";
      } else if (selection_->excludes(path, relative_start_)) {
        why_none_ = " but what --exclude leaves out";
      } else {
        visit(std::move(path), entry);
      }
    }
  }

  /// The suffix for the "no file to read" message that explains why there is none.
  std::string_view why_none() const { return why_none_; }

 private:
  void visit(std::string path, const Entry& entry) {
    int type = entry.type;
    struct stat status{};
    if (type == DT_UNKNOWN && lstat(path.c_str(), &status) == 0) type = IFTODT(status.st_mode);
    if (type == DT_DIR) return enter(path + '/');
    if (type == DT_LNK || type == DT_UNKNOWN) {
      type = stat(path.c_str(), &status) == 0 ? static_cast<int>(IFTODT(status.st_mode))
                                              : int{DT_UNKNOWN};
    }

    if (type == DT_DIR) {
      inputs_->push_back(unread(path, Severity::warning, "skipped: a link to a directory"));
    } else if (!selection_->includes(entry.name)) {
      const bool is_answer = selection_->is_ignored(entry.name);
      why_none_ = is_answer ? " but answer files" : " whose name matches --glob";
    } else if (type == DT_UNKNOWN) {
      // Report this now, because a dangling link might later point to this run's own output.
      inputs_->push_back(unread(path, Severity::fatal, "cannot open: " + last_error()));
    } else if (type == DT_REG) {
      inputs_->push_back({.name = std::move(path), .relative_start = relative_start_});
    } else {
      inputs_->push_back(unread(path, Severity::warning, "skipped: not a regular file"));
    }
  }

  const Selection* selection_;
  std::size_t relative_start_;
  std::vector<Input>* inputs_;
  std::string_view why_none_;
};

bool has_alternatives(const std::string& pattern) {
  return fnmatch("*{*@(,|..)*}*", pattern.c_str(), FNM_EXTMATCH) == 0 &&
         pattern.find("\\{") == std::string::npos;
}

/// Advice for a `--glob` that is written in another tool's syntax, and so would match nothing.
std::optional<std::string_view> advice_for_glob(const std::string& glob) {
  if (glob.starts_with('!')) return "to leave names out, use --exclude";
  if (has_alternatives(glob)) return "a pattern has no braces, so repeat --glob for each choice";
  if (glob.find('/') != std::string::npos)
    return "--glob takes names and not paths, so give the directory as an input";
  return std::nullopt;
}

std::optional<std::string> mistake_in_globs(const Selection& selection) {
  for (const std::string& glob : selection.globs) {
    if (const auto advice = advice_for_glob(glob))
      return fmt::format("no file matches {}; {}", excerpt(glob), *advice);
  }
  return std::nullopt;
}

void check_exclusions(const Selection& selection) {
  for (const std::string& pattern : selection.excluded) {
    if (!pattern.starts_with('!') && !has_alternatives(pattern)) continue;
    throw Failure("{} would exclude nothing; {}", excerpt(pattern),
                  pattern.starts_with('!')
                      ? "to read only certain names, use --glob"
                      : "a pattern has no braces, so repeat --exclude for each choice");
  }
}

void walk(const std::string& path, const Selection& selection, std::vector<Input>& inputs) {
  check_exclusions(selection);
  const std::string directory = path.ends_with('/') ? path : path + '/';
  const std::ptrdiff_t before = std::ssize(inputs);
  Walk walker(selection, directory.size(), inputs);
  walker.enter(directory);
  const auto is_skipped = [](const Input& input) { return input.kind == Input::Kind::skipped; };
  const std::optional<std::string> mistake = mistake_in_globs(selection);
  if (!std::all_of(inputs.begin() + before, inputs.end(), is_skipped)) {
    // Other patterns have found files, so a run would succeed with some of the files missing.
    if (mistake) throw Failure("{}", *mistake);
    return;
  }
  const std::string why = fmt::format("this directory has no file to read{}", walker.why_none());
  inputs.push_back({.name = path,
                    .kind = Input::Kind::skipped,
                    .diagnostic = InputDiagnostic{selection.empty_walk, 0, mistake.value_or(why)}});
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

/// Makes the input for a path that cannot be opened. `errno` must hold the reason.
Input missing(const std::string& path) {
  std::string why = "cannot open: " + last_error();
  if (path.find(' ') != std::string::npos)
    why += "; if this is the text itself, give it with --text";
  return unread(path, Severity::fatal, std::move(why));
}

}  // namespace

bool Selection::excludes(const std::string& path, std::size_t relative_start) const {
  return std::ranges::any_of(excluded, [&](std::string pattern) {
    if (pattern.ends_with('/')) pattern.pop_back();
    const auto matches = [&](std::size_t from) {
      return fnmatch(pattern.c_str(), &path[from], 0) == 0;
    };
    if (pattern.find('/') == std::string::npos) return matches(path.rfind('/') + 1);
    if (matches(0)) return true;
    if (pattern.starts_with("./") || pattern.starts_with('/'))
      pattern.erase(0, pattern.find('/') + 1);
    return matches(relative_start);
  });
}

bool Selection::includes(const std::string& file_name) const {
  if (is_ignored(file_name)) return false;
  return globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
           return fnmatch(glob.c_str(), file_name.c_str(), 0) == 0;
         });
}

bool Selection::would_read(const fs::path& within) const {
  for (fs::path part = within; !part.empty(); part = part.parent_path()) {
    if (hides(part.filename()) || excludes(part, 0)) return false;
  }
  return includes(within.filename());
}

std::unique_ptr<Source> Input::source(const Stop& stop) const {
  return open ? open(stop) : std::make_unique<FileSource>(open_for_reading(name), stop);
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
      inputs.push_back(missing(path));
    } else if (S_ISDIR(status->st_mode)) {
      walk(path, selection, inputs);
    } else {
      const auto kind = S_ISREG(status->st_mode) ? Input::Kind::file : Input::Kind::live;
      inputs.push_back({path, kind, path.rfind('/') + 1});
    }
  }
  return inputs;
}

}  // namespace untwist
