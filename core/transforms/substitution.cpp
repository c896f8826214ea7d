#include "core/transforms/substitution.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "core/text.hpp"

namespace untwist {
namespace {

class Substituting final : public Transform {
 public:
  explicit Substituting(std::vector<Substitution> keys) : keys_(std::move(keys)) {}

  bool apply(const Messages& messages, Carry& /*carry*/, Buffer& out) const override {
    messages.kernels->substitute(keys_, messages.list, make_room(messages.list, out));
    return true;
  }

  bool ignores_line_ends() const override { return true; }

 private:
  std::vector<Substitution> keys_;
};

Substitution::Reach reach_of(const Alphabet& alphabet) {
  using enum Substitution::Reach;
  if (alphabet.folds_case()) return folded_letters;
  std::uint8_t others = 0;
  for (const std::uint8_t byte : alphabet.symbols().bytes)
    others += byte != 0 && byte != ' ' && !is_letter(static_cast<char>(byte)) ? 1 : 0;
  return others == 0 ? letters_and_space : printable;
}

}  // namespace

void Substitution::add(const Alphabet& alphabet, Affine encryption, Direction direction) {
  const int size = alphabet.size();
  const int step = mod(encryption.a, size);
  std::array<std::uint8_t, ByteTable::kSize> images{};
  for (int plain = 0, cipher = mod(encryption.b, size); plain < size; ++plain) {
    images[plain] = cipher;
    cipher += cipher + step < size ? step : step - size;
  }
  add(alphabet, images, direction);
}

void Substitution::add(const Alphabet& alphabet, std::span<const std::uint8_t> images,
                       Direction direction) {
  const bool folds_case = alphabet.folds_case();
  for (int plain = 0, size = alphabet.size(); plain < size; ++plain) {
    const char from = alphabet.symbol(direction == Direction::encode ? plain : images[plain]);
    const int flip = alphabet.symbol(plain) ^ alphabet.symbol(images[plain]);
    flips.set(from, flip);
    if (folds_case) flips.set(to_upper(from), flip);
  }
  reach = std::max(reach, reach_of(alphabet));
}

std::shared_ptr<const Transform> substituting(std::vector<Substitution> keys) {
  return std::make_shared<Substituting>(std::move(keys));
}

}  // namespace untwist
