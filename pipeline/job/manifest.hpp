// Finds the recipe of each input in the file that `--manifest` names.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "pipeline/job/decoding.hpp"
#include "pipeline/job/job_options.hpp"
#include "stages/manifest/row.hpp"

namespace untwist {

/// Returns a file's text, read as any input is, with an LF after each line. Throws `Failure`.
std::string read_manifest_text(const std::string& path);

/// Any thread may call the member functions.
class Manifest {
 public:
  /// Reads and checks all rows. `options` has what the rows do not override, and `job` must outlive
  /// this object. Throws `Failure`.
  Manifest(std::string path, const CipherOptions& options, const JobOptions& job);

  const std::vector<InputDiagnostic>& warnings() const { return warnings_; }

  /// Returns the row of `input`, or else that of an archive that it is in, or else null. Throws
  /// `Failure` if that row has already been found for another input.
  const ManifestRow* find(const Input& input);
  /// Returns the decoders for `row`. Only the latest are cached, since a key may have large tables.
  std::shared_ptr<const Decoding> decoding_of(const ManifestRow& row);

  /// Returns an error for each row that has not been found for any input.
  std::vector<InputDiagnostic> unused_rows() const;

 private:
  struct Entry {
    ManifestRow row;
    std::string input{};  ///< The input for which the row was found.
  };

  void add(ManifestRow row);

  std::string path_;
  const JobOptions* job_;
  std::vector<InputDiagnostic> warnings_;
  mutable std::mutex mutex_;
  std::unordered_map<std::string, Entry> entries_;
  std::string last_spelling_;
  std::shared_ptr<const Decoding> last_decoding_;
};

}  // namespace untwist
