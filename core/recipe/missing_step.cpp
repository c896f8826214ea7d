#include "core/recipe/missing_step.hpp"

#include <fmt/core.h>

#include "core/recipe/registry.hpp"

namespace untwist {

const Cipher* likely_code(std::string_view bytes) {
  if (is_text(bytes)) return nullptr;
  for (const Cipher* cipher : all_ciphers()) {
    if (cipher->appearance.matches != nullptr && cipher->appearance.matches(bytes)) return cipher;
  }
  return nullptr;
}

std::string suggestion_of(const Cipher& code) {
  return fmt::format("looks like {}, so try {}", code.appearance.description,
                     option_ref("then", code.name));
}

std::string with_suggestion(std::string_view problem, std::string_view result) {
  const Cipher* code = likely_code(result);
  return code == nullptr ? std::string(problem)
                         : fmt::format("{}; it {} as the next step", problem, suggestion_of(*code));
}

}  // namespace untwist
