#include "stages/crack/word_gaps.hpp"

#include <memory>

#include "core/ciphers/transforms/each_message.hpp"
#include "core/crack/layers/wrapping.hpp"
#include "core/crack/tokens.hpp"
#include "core/language/segmentation.hpp"

namespace untwist {
namespace {

class Spacing final : public EachMessage {
 public:
  explicit Spacing(const LanguageModel& model) : model_(&model) {}

 private:
  bool map(std::string_view text, Buffer& out) const override {
    out.append(with_word_gaps(*model_, text));
    return true;
  }

  const LanguageModel* model_;
};

/// A step needs a cipher. This one is not in the registry, so no command can name it.
constinit const Cipher kSpacing{.name = "spaces",
                                .kind = CipherKind::letter_code,
                                .summary = "restores the gaps between words",
                                .parameters = {&parameter::unit},
                                .parse_key = nullptr};

}  // namespace

bool lacks_word_gaps(const Solution& solution) {
  const LanguageModel& model = *solution.model;
  const Score score = score_text(model, solution.plaintext, Depth::exact);
  return !model.words().empty() && score.saved() > 0 &&
         (!score.is_spaced ||
          (score.symbols == 0 && !has_words(solution.plaintext, model.letters(), model.letters())));
}

Recipe restoring_word_gaps(Recipe recipe, const Solution& solution, bool may_join_lines) {
  Step& first = recipe.steps[0];
  // The first step decides what a record is. It can join lines if they are not its own messages.
  if (may_join_lines && recipe.steps.size() == 1 && !first.cipher->takes(parameter::unit) &&
      is_wrapped(solution.plaintext))
    first = first.with_unit(Unit::file);
  const Key key{.transform = std::make_shared<Spacing>(*solution.model), .unit = recipe.unit()};
  recipe.steps.push_back({&kSpacing, std::make_shared<Key>(key)});
  return recipe;
}

}  // namespace untwist
