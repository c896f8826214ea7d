#include "stages/crack/report.hpp"

#include "stages/crack/candidates.hpp"

namespace untwist {
namespace {

class CandidateListDecoder final : public Decoder {
 public:
  CandidateListDecoder(std::vector<Solution> solutions, CrackSetting setting)
      : solutions_(std::move(solutions)), setting_(std::move(setting)) {}

  void decode(const LineRange& /*range*/, Results& results) override { finish(0, results); }
  void finish(std::uint64_t /*last_line*/, Results& results) override {
    if (std::exchange(listed_, true)) return;
    results.muted = false;  // The list describes the whole input, so it is never muted.
    list_candidates(solutions_, setting_, 0, results);
    if (solutions_.empty()) {
      results.discards_output_file = true;
      results.report({Severity::input_error, 0,
                      "no key was found whose plaintext contains the crib within the first 4 KiB; "
                      "check the crib, or try another cipher"});
    } else if (solutions_[0].is_doubtful()) {
      results.report(doubt_error(solutions_[0]));
    }
  }

  InputState state() const override { return listed_ ? InputState::aborted : InputState::reading; }

 private:
  std::vector<Solution> solutions_;
  CrackSetting setting_;
  bool listed_ = false;
};

}  // namespace

InputDiagnostic doubt_error(const Solution& best) {
  return {Severity::input_error, best.warning.line, doubt(best)};
}

std::unique_ptr<Decoder> listing(std::vector<Solution> solutions, CrackSetting setting) {
  return std::make_unique<CandidateListDecoder>(std::move(solutions), std::move(setting));
}

}  // namespace untwist
