#include "stages/crack/setting.hpp"

#include "stages/crack/word_gaps.hpp"
#include "stages/decode/choose.hpp"

namespace untwist {

std::shared_ptr<CrackResult> CrackSetting::result_of(const Solution& solution) const {
  const auto recipe = std::make_shared<const Recipe>(Recipe{
      solution.steps, Direction::decode, exact, fields.selects_fields() || solution.is_in_flag});
  auto result = std::make_shared<CrackResult>(CrackResult{
      recipe, fields, solution.title_lines > 0, solution.confidence, solution.model->name().code});
  if (result->has_title) result->fields.header = solution.title_lines;  // This includes any header.
  if (solution.is_in_flag) result->fields.match = kInsideOfFlag;
  return result;
}

RecordDecoder::Settings CrackSetting::decoding(const Solution& solution) const {
  const std::shared_ptr<const CrackResult> result = result_of(solution);
  // `KeyChangeDetector` finds the ciphertext of a passage by its byte offset. Symbols of different
  // sizes would shift the offsets, so lines are not joined for an alphabet that has them.
  const std::optional<Alphabet>& alphabet = solution.steps.back().key->alphabet;
  const std::shared_ptr<const FieldSelector> selector =
      solution.is_in_flag ? match_selector({result->fields, Direction::decode, false, kernels})
                          : field_selector;
  const std::shared_ptr<const Recipe> recipe =
      restores_spaces && lacks_word_gaps(solution)
          ? std::make_shared<Recipe>(restoring_word_gaps(*result->recipe, solution, !only_lines))
          : result->recipe;
  return {.kernels = kernels,
          .selector = selector_for(*recipe, selector, fields.max_record),
          .recipe = recipe,
          .cracked = result,
          .may_join_lines = !alphabet || alphabet->is_ascii() ||
                            alphabet->wide().shortest() == alphabet->wide().longest()};
}

}  // namespace untwist
