#include "core/crack/solvers/periodic/shifts.hpp"

#include <tuple>
#include <utility>

#include "core/language/punctuation.hpp"
#include "core/modular.hpp"

namespace untwist {

ShiftTable::ShiftTable(const Alphabet& alphabet, const LanguageModel& model)
    : size_(alphabet.size()),
      plain_(2 * size_ + model.spaced().symbols()),
      bits_(plain_.size() * end()) {
  std::vector<std::pair<Plain, float>> symbols;
  for (int index = 0; index < alphabet.size(); ++index) {
    const std::string_view symbol = alphabet.spelling(index);
    symbols.emplace_back(
        Plain{static_cast<std::uint8_t>(model.spaced().symbol(model.letter_at(symbol, 0))),
              static_cast<std::uint8_t>(surcharge_of(model, symbol))},
        character_bits(model, symbol));
  }
  for (std::size_t number = 0; number < plain_.size(); ++number) {
    for (Shift shift = 0; shift < end(); ++shift) {
      std::tie(plain_[number][shift], bits_[number * end() + shift]) =
          is_keyed({0, static_cast<std::uint16_t>(number)})
              ? symbols[plain_index(shift, number)]
              : std::pair(Plain{static_cast<std::uint8_t>(number - size_), 0}, 0.0F);
    }
  }
}

int ShiftTable::plain_index(Shift shift, std::size_t number) const {
  const auto size = static_cast<int>(size_);
  const auto index = static_cast<int>(number);
  if (index >= size) return mod(index - adding(0) + shift, size);
  return mod(is_inverted(shift) ? shift - index : index - shift, size);
}

}  // namespace untwist
