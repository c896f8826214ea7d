// Finds the answer files of `--check` in an archive.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "pipeline/job/archive_walk.hpp"

namespace untwist {

/// Reads the archive a second time, since an answer may come before or after its input. Answers
/// that it passes are kept in memory, up to a limit. If it needs one that it has not kept, it
/// starts again from the beginning.
class ArchivedAnswers {
 public:
  ArchivedAnswers(Input archive, std::string suffix, ArchiveWalk::ChooseUse choose_use,
                  const Stop& stop);

  const std::string& archive_name() const { return archive_.name; }

  /// Returns the member `name`, or null if there is none. The source may be read until the next
  /// call. Throws `Failure`.
  std::unique_ptr<Source> open(const std::string& name);

 private:
  static constexpr std::size_t kMaxKept = 16 << 20;

  void keep(const std::string& name, Source& source);

  Input archive_;
  std::string suffix_;
  Selection everything_{.hidden = true};
  ArchiveWalk::ChooseUse choose_use_;
  const Stop* stop_;
  std::optional<ArchiveWalk> walk_;
  std::map<std::string, std::optional<std::string>>
      passed_;  ///< With their content, if it is kept.
  std::size_t kept_size_ = 0;
  std::string current_;
};

}  // namespace untwist
