#include "core/language/built_in.hpp"

#include "core/embedded.hpp"
#include "core/language/model_file.hpp"

namespace untwist {

const LanguageModel& english() {
  static const LanguageModel model = trusted_model(embedded::english_model(), {"en", "English"});
  return model;
}

}  // namespace untwist
