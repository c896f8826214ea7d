#include "stages/select/match_stats.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace untwist {
namespace {

std::vector<InputDiagnostic> about_missing_paths(const MatchStats& stats, Severity severity,
                                                 std::string_view subject) {
  std::vector<InputDiagnostic> found;
  for (std::size_t i = 0; i < stats.expectation->paths.size(); ++i) {
    if (stats.has_path[i] != 0) continue;
    found.push_back({severity, 0,
                     fmt::format("{} has a field that {} selects; check the spelling of that path",
                                 subject, stats.expectation->paths[i])});
  }
  return found;
}

}  // namespace

void MatchStats::add(const MatchStats& other) {
  if (!expectation) expectation = other.expectation;
  has_field |= other.has_field;
  has_path.resize(std::max(has_path.size(), other.has_path.size()));
  for (std::size_t i = 0; i < other.has_path.size(); ++i) {
    if (other.has_path[i] != 0) has_path[i] = 1;
  }
}

std::vector<InputDiagnostic> MatchStats::errors() const {
  if (!expectation) return {};
  if (has_field) return about_missing_paths(*this, expectation->severity, "no record");
  return {{expectation->severity, 0,
           fmt::format("no record has a field that {} selects, so nothing was changed",
                       expectation->option)}};
}

std::vector<InputDiagnostic> MatchStats::warnings_so_far() const {
  if (!expectation) return {};
  return about_missing_paths(*this, Severity::warning, "no record so far");
}

}  // namespace untwist
