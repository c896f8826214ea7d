// The `hill` cipher multiplies each vector of two or three letters by a matrix.

#include "core/ciphers/hill.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/letter_groups.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::hill {
namespace {

template <std::size_t Size>
struct Product {
  static constexpr std::size_t kSize = Size;
  using Column = std::array<char, Size>;

  static bool takes_digits() { return false; }
  static char lacking_letter() { return '\0'; }
  static bool fits(char /*last*/, char /*next*/) { return true; }
  static char filler(char /*last*/) { return 'x'; }

  explicit Product(const Matrix& matrix) { std::ranges::copy(matrix, numbers.begin()); }

  Column operator()(Column letters) const {
    Column result{};
    for (std::size_t row = 0; row < Size; ++row) {
      unsigned sum = 0;
      for (std::size_t i = 0; i < Size; ++i) sum += numbers[row * Size + i] * (letters[i] - 'a');
      result[row] = static_cast<char>('A' + sum % kModulus);
    }
    return result;
  }

  std::array<unsigned, Size * Size> numbers{};
};

template <std::size_t Size>
std::shared_ptr<const Transform> multiplying(const Matrix& matrix, Direction direction) {
  return std::make_shared<LetterGroups<Product<Size>>>(Product<Size>(matrix), direction);
}

Matrix parse_matrix(std::string_view key) {
  auto matrix = parse_numbers(key, [](auto number) { return parse_residue(number, kModulus); });
  if (!matrix) {
    const auto letters =
        symbols_of_word(key, Alphabet::latin(), "letters, or numbers such as 3,3,2,5");
    matrix.emplace(letters.begin(), letters.end());
  }
  if (matrix->size() == 4 || matrix->size() == 9) return *matrix;
  throw Failure("the key {} is not 4 or 9 numbers or letters, such as 3,3,2,5", excerpt(key));
}

Key parse_key(const KeyOptions& options, Direction direction) {
  const Matrix encryption = parse_matrix(*options[parameter::key]);
  const std::optional<Matrix> decryption = inverse_of(encryption);
  if (!decryption) {
    throw Failure("the key {} has no inverse: its determinant must share no factor with {}",
                  excerpt(*options[parameter::key]), kModulus);
  }
  const Matrix& matrix = direction == Direction::encode ? encryption : *decryption;
  return {.options = options,
          .transform = matrix.size() == 4 ? multiplying<2>(matrix, direction)
                                          : multiplying<3>(matrix, direction),
          .alphabet = Alphabet::latin()};
}

std::string random_key(const RandomKeyRequest& request) {
  Matrix matrix(request.random.below(2) == 0 ? 4 : 9);
  while (!inverse_of(matrix))
    std::ranges::generate(matrix, [&] { return request.random.below(kModulus); });
  return spell(matrix);
}

/// Pads the text to a multiple of six letters, so that neither matrix size has to add padding.
void make_plaintext(const PlaintextDraft& draft) {
  draft.text.append((6 - std::ranges::count_if(draft.text, is_letter) % 6) % 6, 'x');
  draft.text[0] = to_upper(draft.text[0]);
}

}  // namespace

// Inverts by the cofactor method. For a 3x3 matrix, cyclic indexing gives each cofactor its sign.
std::optional<Matrix> inverse_of(const Matrix& matrix) {
  const std::size_t size = matrix.size() == 4 ? 2 : 3;
  const auto at = [&](std::size_t row, std::size_t column) {
    return matrix[row % size * size + column % size];
  };
  const auto cofactor = [&](std::size_t r, std::size_t c) {
    if (size == 2) return r == c ? at(r + 1, c + 1) : -at(r + 1, c + 1);
    return at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
  };
  int determinant = 0;
  for (std::size_t column = 0; column < size; ++column)
    determinant += at(0, column) * cofactor(0, column);
  const auto factor = inverse(mod(determinant, kModulus), kModulus);
  if (!factor) return std::nullopt;
  Matrix result(matrix.size());
  for (std::size_t i = 0; i < result.size(); ++i)
    result[i] = mod(static_cast<int>(*factor) * cofactor(i % size, i / size), kModulus);
  return result;
}

std::string spell(const Matrix& matrix) { return fmt::to_string(fmt::join(matrix, ",")); }

constinit const Cipher cipher{
    .name = "hill",
    .kind = CipherKind::substitution,
    .summary = "multiplies blocks of 2 or 3 letters by a matrix; pads with X",
    .key_form = "4 or 9 numbers or letters, row by row",
    .example_key = "3,3,2,5",
    .parameters = {&parameter::key, &parameter::unit},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = simple_search<search, 15.0>,
    .in_auto = InAuto::for_inputs,
    .make_plaintext = make_plaintext,
};

}  // namespace untwist::hill
