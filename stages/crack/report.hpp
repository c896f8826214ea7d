// Reports the result of the search for an input that has one key.

#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "stages/crack/setting.hpp"

namespace untwist {

InputDiagnostic doubt_error(const Solution& best);

/// Returns a decoder that decodes nothing. It lists the candidates, or reports that no key produces
/// the crib.
std::unique_ptr<Decoder> listing(std::vector<Solution> solutions, CrackSetting setting);

/// The crack result and its diagnostics, which are reported before the first line is decoded.
struct PendingReport {
  std::shared_ptr<const CrackResult> result;
  std::vector<InputDiagnostic> errors;

  /// Reports the contents and clears them, so that later calls do nothing.
  void flush(Results& results) {
    if (result) results.report(std::exchange(result, nullptr));
    for (InputDiagnostic& error : std::exchange(errors, {})) results.report(std::move(error));
  }
};

}  // namespace untwist
