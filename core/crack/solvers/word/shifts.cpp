#include "core/crack/solvers/word/shifts.hpp"

#include "core/language/punctuation.hpp"
#include "core/modular.hpp"

namespace untwist {

ShiftTable::ShiftTable(const Alphabet& alphabet, const LanguageModel& model)
    : size_(alphabet.size()), plain_(size_ + model.spaced().symbols()), bits_(2 * size_ * size_) {
  const auto seen_by_model = [&](std::string_view symbol) -> Plain {
    return {static_cast<std::uint8_t>(model.spaced().symbol(model.letter_at(symbol, 0))),
            static_cast<std::uint8_t>(surcharge_of(model, symbol))};
  };
  for (std::size_t shift = 0; shift < 2 * size_; ++shift) {
    for (int number = 0; number < alphabet.size(); ++number) {
      const std::string_view plain = alphabet.spelling(plain_number(shift, number));
      plain_[number][shift] = seen_by_model(plain);
      bits_[number * end() + shift] = static_cast<float>(character_bits(model, plain));
    }
    for (std::size_t symbol = 0; symbol < model.spaced().symbols(); ++symbol)
      plain_[size_ + symbol][shift] = {static_cast<std::uint8_t>(symbol), 0};
  }
}

int ShiftTable::plain_number(Shift shift, int cipher) const {
  return mod(is_inverted(shift) ? shift - cipher : cipher - shift, static_cast<int>(size_));
}

}  // namespace untwist
