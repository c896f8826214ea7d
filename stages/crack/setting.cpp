#include "stages/crack/setting.hpp"

#include "stages/decode/choose.hpp"

namespace untwist {

std::shared_ptr<CrackResult> CrackSetting::result_of(const Candidate& candidate) const {
  const auto recipe = std::make_shared<const Recipe>(
      Recipe{candidate.steps(), Direction::decode, exact, fields.selects_fields()});
  auto result = std::make_shared<CrackResult>(CrackResult{recipe, fields, candidate.title_lines > 0,
                                                          candidate.confidence,
                                                          candidate.model->name().code});
  if (result->has_title)
    result->fields.header = candidate.title_lines;  // This includes any header.
  return result;
}

RecordDecoder::Settings CrackSetting::decoding(const Candidate& candidate) const {
  const std::shared_ptr<const CrackResult> result = result_of(candidate);
  // `KeyChangeDetector` locates a sample in joined results by its byte offset. Symbols of different
  // byte lengths would shift the offsets, so lines are joined only for ASCII alphabets.
  const std::optional<Alphabet>& alphabet = candidate.key->alphabet;
  return {.kernels = kernels,
          .selector = selector_for(*result->recipe, field_selector, fields.max_record),
          .recipe = result->recipe,
          .cracked = result,
          .may_join_lines = !alphabet || alphabet->is_ascii()};
}

}  // namespace untwist
