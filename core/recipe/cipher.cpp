#include "core/recipe/cipher.hpp"

#include <algorithm>
#include <iterator>

#include "core/ciphers/transforms/paragraphs.hpp"
#include "core/error.hpp"

namespace untwist {

bool Cipher::takes(KeyOptions::Member option) const {
  return option == &KeyOptions::lang || option == &KeyOptions::model ||
         std::ranges::find(options, option) != options.end();
}

std::string Cipher::flags() const {
  std::string list;
  for (const KeyOptions::Member option : options)
    list.append(list.empty() ? "" : ", ").append(flag_of(option));
  return list;
}

std::optional<std::string_view> Cipher::foreign_option(const KeyOptions& given) const {
  for (const auto& option : kKeyOptions<>) {
    if (given.*option.member && !takes(option.member)) return option.flag;
  }
  return std::nullopt;
}

void Cipher::check_options(const KeyOptions& given) const {
  if (const auto flag = foreign_option(given)) {
    throw Failure("{} takes no {}; it takes {}", name, *flag,
                  options.size() == 0 ? "none of the key options" : flags());
  }
  given.language();
}

Key Cipher::key(const KeyOptions& given, Direction direction) const {
  check_options(given);
  if (needs_key() && !given.pairs && given.key_text().empty()) {
    throw Failure("{}{} needs --key: {}, such as {}", given.key ? "the key is empty; " : "", name,
                  key_form, example_key);
  }
  Key parsed = parse_key(given, direction);
  parsed.unit = given.choice(&KeyOptions::unit, Unit::line);
  if (parsed.unit == Unit::paragraph) parsed.transform = by_paragraphs(parsed.transform, direction);
  std::ranges::move(given.warnings(), std::back_inserter(parsed.warnings));
  return parsed;
}

}  // namespace untwist
