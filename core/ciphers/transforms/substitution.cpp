#include "core/ciphers/transforms/substitution.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/ciphers/transforms/replace_symbols.hpp"
#include "core/kernels/kernels.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

class SubstitutionTransform final : public Transform {
 public:
  explicit SubstitutionTransform(std::vector<Substitution> keys) : keys_(std::move(keys)) {}

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    messages.kernels->substitute(keys_, messages.list, make_room(messages.list, out));
    return true;
  }

  bool can_join_messages() const override { return true; }

 private:
  std::vector<Substitution> keys_;
};

class WideSubstitutionTransform final : public Transform {
 public:
  WideSubstitutionTransform(Alphabet alphabet, Indices results)
      : alphabet_(std::move(alphabet)), results_(std::move(results)) {
    if (alphabet_.wide().shortest() == 2 && alphabet_.wide().longest() == 2) fill_pages();
  }

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    for (Message& message : messages.list) {
      if (pages_.empty() || alphabet_.wide().has_accent_in(message.text)) {
        replace_each_character(
            alphabet_.wide(), message, out, [to = results_.data()](int x) { return to[x]; },
            [](char /*c*/) {});
        continue;
      }
      char* const to = make_room({&message, 1}, out);
      message.text.copy(to, message.text.size());
      for (const Page& page : pages_) messages.kernels->substitute_page(page, message.text, to);
      to[message.text.size()] = kSeparator;
    }
    return true;
  }

  bool can_join_messages() const override { return true; }

 private:
  void fill_pages() {
    for (std::size_t index = 0; index < results_.size(); ++index) {
      for (const bool capital : {false, true}) {
        const auto from = alphabet_.wide().spelling(index, capital).bytes;
        const auto to = alphabet_.wide().spelling(results_[index], capital).bytes;
        auto page = std::ranges::find(pages_, from[0], &Page::lead);
        if (page == pages_.end()) page = pages_.insert(page, {from[0]});
        page->first_xor_masks[from[1] & 0x3F] = from[0] ^ to[0];
        page->second_xor_masks[from[1] & 0x3F] = from[1] ^ to[1];
      }
    }
  }

  Alphabet alphabet_;
  Indices results_;
  /// `results_` in the form that the kernels use. Empty unless every symbol is two bytes long.
  std::vector<Page> pages_;
};

/// Fills `images` with the ciphertext index of each plaintext index. Its size must be that of the
/// alphabet.
void find_images(Affine encryption, std::span<std::uint32_t> images) {
  const auto size = static_cast<int>(images.size());
  const int step = mod(encryption.a, size);
  for (int cipher = mod(encryption.b, size); std::uint32_t& image : images) {
    image = cipher;
    cipher += cipher + step < size ? step : step - size;
  }
}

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
  std::array<std::uint32_t, ByteTable::kSize> images;
  find_images(encryption, std::span(images).first(alphabet.size()));
  add(alphabet, images, direction);
}

void Substitution::add(const Alphabet& alphabet, std::span<const std::uint32_t> images,
                       Direction direction) {
  const bool folds_case = alphabet.folds_case();
  for (int plain = 0, size = alphabet.size(); plain < size; ++plain) {
    const auto image = static_cast<int>(images[plain]);
    const char from = alphabet.symbol(direction == Direction::encode ? plain : image);
    const int xor_mask = alphabet.symbol(plain) ^ alphabet.symbol(image);
    xor_masks.set(from, xor_mask);
    if (folds_case) xor_masks.set(to_upper(from), xor_mask);
  }
  reach = std::max(reach, reach_of(alphabet));
}

std::shared_ptr<const Transform> substitution_transform(std::vector<Substitution> keys) {
  return std::make_shared<SubstitutionTransform>(std::move(keys));
}

std::shared_ptr<const Transform> substitution_transform(const Alphabet& alphabet, Affine encryption,
                                                        Direction direction) {
  Indices images(alphabet.size());
  find_images(encryption, images);
  return substitution_transform(alphabet, std::move(images), direction);
}

std::shared_ptr<const Transform> substitution_transform(const Alphabet& alphabet, Indices images,
                                                        Direction direction) {
  if (alphabet.is_ascii()) {
    Substitution key;
    key.add(alphabet, images, direction);
    return substitution_transform({key});
  }
  Indices results = images;
  for (std::uint32_t plain = 0; direction == Direction::decode && plain < images.size(); ++plain)
    results[images[plain]] = plain;
  return std::make_shared<WideSubstitutionTransform>(alphabet, std::move(results));
}

}  // namespace untwist
