// Ciphers that change only the order of a message's characters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/key.hpp"
#include "core/transforms/each_message.hpp"

namespace untwist {

enum class Move : std::uint8_t { letters, all };

/// The characters that a transposition moves. The rest stay in their places.
class Movers {
 public:
  /// A character in UTF-8, padded with zeros.
  using Wide = std::array<char, 4>;

  /// Heeds `--move` and `--alphabet`.
  Movers(const KeyOptions& options, Move usual);

  bool are_all() const { return !alphabet_; }
  /// Whether each one in `text` is a single byte.
  bool are_narrow(std::string_view text) const;

  /// Those of `text`, in order. `Piece` is `Wide`, or `char` if they are narrow.
  template <typename Piece>
  std::vector<Piece> take(std::string_view text) const;
  /// Appends `text` with `pieces` in their places.
  template <typename Piece>
  void put(std::string_view text, const std::vector<Piece>& pieces, Buffer& out) const;

 private:
  /// The bytes of the character at `offset` if it moves, else 0.
  std::size_t size_at(std::string_view text, std::size_t offset) const;

  std::optional<Alphabet> alphabet_;
};

/// `order(count, visit)` calls `visit` with the plaintext's places from 0 to `count` - 1, in the
/// order in which the ciphertext has them.
template <typename Order>
class Transposing final : public EachMessage {
 public:
  Transposing(Movers movers, Order order, Direction direction)
      : movers_(std::move(movers)), order_(std::move(order)), direction_(direction) {}

 private:
  bool map(std::string_view text, Buffer& out) const override {
    if (movers_.are_narrow(text)) {
      movers_.put(text, reordered(movers_.take<char>(text)), out);
    } else {
      movers_.put(text, reordered(movers_.take<Movers::Wide>(text)), out);
    }
    return true;
  }

  template <typename Piece>
  std::vector<Piece> reordered(const std::vector<Piece>& pieces) const {
    std::vector<Piece> result(pieces.size());
    if (direction_ == Direction::encode) {
      order_(pieces.size(), [from = pieces.data(), to = result.data()](std::size_t place) mutable {
        *to++ = from[place];
      });
    } else {
      order_(pieces.size(), [from = pieces.data(), to = result.data()](std::size_t place) mutable {
        to[place] = *from++;
      });
    }
    return result;
  }

  Movers movers_;
  Order order_;
  Direction direction_;
};

template <typename Order>
Key transposition_key(const KeyOptions& options, Move usual, Order order, Direction direction) {
  const Movers movers(options, usual);
  Key key{options, std::make_shared<Transposing<Order>>(movers, std::move(order), direction)};
  if (options.alphabet && movers.are_all())
    key.warnings.push_back(
        {flag_of(&KeyOptions::alphabet), "it has no effect without --move letters"});
  return key;
}

}  // namespace untwist
