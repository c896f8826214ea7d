// Collects the files that a job writes, to check that none is written twice or is also an input.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pipeline/job/inputs.hpp"

namespace untwist {

/// The member functions throw `Failure` for a conflict. In each, `purpose` describes the content of
/// an output for that error's message. This class is not thread-safe.
class Targets {
 public:
  Targets(const std::vector<Operand>& operands, Selection selection);

  /// Names a file that the job reads. Call this for all such files before the first `add`.
  void protect(std::string name, bool is_standard_input = false);

  /// Adds an output, and returns whether it already exists as a regular file.
  bool add(const std::filesystem::path& path, const std::string& purpose);
  /// Like `add`, for a path that an archive has chosen. It must be a valid name for a regular file
  /// inside `directory`, even after any symbolic links on it have been resolved.
  bool add_inside(const std::filesystem::path& directory, const std::filesystem::path& path,
                  const std::string& purpose);
  /// Adds a directory for the results of an archive. Files may share it, but no other archive.
  void add_directory(const std::filesystem::path& path, const std::string& purpose);
  void remove(const std::filesystem::path& path, const std::string& purpose);

  /// Returns the outputs whose purpose starts with `prefix`.
  std::vector<std::string> find_all(std::string_view prefix) const;

  /// Checks that no output would become the input `name`, which need not exist yet.
  void refuse_to_create(const std::string& name) const;

 private:
  /// Maps resolved paths to their purposes.
  using Purposes = std::map<std::string, std::string, std::less<>>;
  struct Protected {
    std::string name;
    bool is_standard_input;
  };

  static void refuse_overlap(const Purposes& others, const std::string& real,
                             const std::filesystem::path& path, const std::string& purpose);
  void refuse_among_inputs(const std::filesystem::path& real,
                           const std::filesystem::path& path) const;
  void refuse_to_overwrite(FileId id, const std::filesystem::path& path);

  Selection selection_;
  std::set<std::filesystem::path> walked_;
  Purposes files_;
  Purposes directories_;
  /// These move to `protected_ids_` when the first output that already exists is added.
  std::vector<Protected> protected_;
  std::map<FileId, std::string> protected_ids_;
};

}  // namespace untwist
