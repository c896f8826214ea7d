#include "core/language/built_in.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>

#include "core/embedded.hpp"
#include "core/language/model_file.hpp"

namespace untwist {

const LanguageModel& built_in_model(std::string_view code) {
  struct LazyModel {
    std::once_flag opened;
    std::optional<LanguageModel> model;
  };
  static const auto files = embedded::models();
  static std::array<LazyModel, files.size()> models;
  const auto* const file = std::ranges::find(files, code, &embedded::Model::code);
  LazyModel& lazy = models.at(file - files.begin());
  std::call_once(lazy.opened, [&] {
    lazy.model = trusted_model(file->file, {std::string(code), std::string(file->language),
                                            std::string(file->full_alphabet)});
  });
  return *lazy.model;
}

std::vector<const LanguageModel*> built_in_models() {
  std::vector<const LanguageModel*> all;
  for (const embedded::Model& file : embedded::models()) all.push_back(&built_in_model(file.code));
  return all;
}

}  // namespace untwist
