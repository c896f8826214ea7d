// The `decimal` encoding writes each byte as a number from 0 to 255.

#include <utility>

#include "core/ciphers/transforms/byte_numbers.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::decimal {
namespace {

class Decoding final : public CharacterStream<Decoding> {
 public:
  static constexpr std::size_t kGrowth = 1;

  std::string_view take(char c) {
    if (separates_numbers(c)) return end();
    if (!is_digit(c)) return "decimal has only digits, commas and white space";
    has_number_ = true;
    number_ = 10 * number_ + (c - '0');
    return number_ > 255 ? "it makes a number over 255, which is not a byte" : "";
  }

  std::string_view end() {
    if (std::exchange(has_number_, false)) put(static_cast<char>(std::exchange(number_, 0)));
    return {};
  }

 private:
  int number_ = 0;
  bool has_number_ = false;
};

}  // namespace

constinit const Cipher cipher{
    .name = "decimal",
    .kind = CipherKind::byte_code,
    .summary = "writes each byte as a number from 0 to 255",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<NumberEncoding<10, 1>, Decoding>,
    .layer_kind = LayerKind::code,
    .wrapping = {.separators = ","},
    .appearance = {"bytes written as decimal numbers"},
};

}  // namespace untwist::decimal
