// Ciphers that change only the order of a message's characters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/kernels/kernels.hpp"
#include "core/recipe/key.hpp"

namespace untwist {

enum class Move : std::uint8_t { letters, all };

namespace parameter {
inline constexpr Parameter move{"move", "letters|all", "Which characters a transposition moves"};
}  // namespace parameter

/// Identifies the characters that a transposition moves. All others keep their positions.
class MovableCharacters {
 public:
  /// A character in UTF-8, padded with zeros.
  using Wide = std::array<char, 4>;

  /// Honors the `move` and `alphabet` parameters. `usual` is the default for `move`.
  MovableCharacters(const KeyOptions& options, Move usual);

  MovableCharacters without_cr() const;

  bool are_all() const { return !alphabet_; }
  /// Whether every byte of `messages` is known to be a movable character.
  bool are_all_bytes(const Messages& messages) const {
    return are_all() && messages.ascii && messages.single_lines;
  }
  /// Whether every movable character in `text` is a single byte.
  bool are_narrow(std::string_view text) const;

  /// Copies the movable characters of `text` to `pieces`, in order. The `char` overload requires
  /// `are_narrow(text)`.
  void take(std::string_view text, std::vector<char>& pieces) const;
  void take(std::string_view text, std::vector<Wide>& pieces) const;
  /// Writes `text` to `to` with its movable characters replaced by `pieces`, and returns the end of
  /// the output. It may read one element past the last piece. The output is shorter than `text` if
  /// `take` composed any combining accents.
  char* put(std::string_view text, const char* pieces, char* to) const;
  char* put(std::string_view text, const Wide* pieces, char* to) const;

  /// Permutes one byte for each movable character, from `bytes` into `to`.
  using ReorderBytes = std::function<void(std::span<const char> bytes, char* to)>;
  /// Does the work of `take`, a reordering and `put` with little memory. Each character is replaced
  /// by its number among the distinct characters of `text`, which usually fits in one byte.
  char* move_numbered(std::string_view text, const ReorderBytes& reorder_bytes, char* to) const;

 private:
  template <typename Visit>
  void for_each_piece(std::string_view text, Visit visit) const;
  template <typename NextPiece>
  char* put_each(std::string_view text, NextPiece next_piece, char* to) const;
  /// Returns the size in bytes of the character at `offset` if it is movable, and 0 otherwise.
  std::size_t size_at(std::string_view text, std::size_t offset) const;

  std::optional<Alphabet> alphabet_;

  /// 1 for each byte that is a movable character by itself, and 0 for the others.
  std::array<std::uint8_t, 256> moves_{};
};

/// Permutes `pieces` into `to`. `order(count, visit)` must call `visit` with each plaintext
/// position from 0 to `count` - 1, in the order in which those positions appear in the ciphertext.
template <typename Order, typename Piece>
void reorder(const Order& order, Direction direction, std::span<const Piece> pieces, Piece* to) {
  const Piece* from = pieces.data();
  if (direction == Direction::encode) {
    order(pieces.size(), [from, to](std::size_t place) mutable { *to++ = from[place]; });
  } else {
    order(pieces.size(), [from, to](std::size_t place) mutable { to[place] = *from++; });
  }
}

template <typename Order>
class TranspositionTransform final : public Transform {
 public:
  TranspositionTransform(MovableCharacters movable, Order order, Direction direction)
      : movable_(std::move(movable)),
        movable_but_cr_(movable_.without_cr()),
        order_(std::move(order)),
        direction_(direction) {}

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    char* to = make_room(messages.list, out);
    const MovableCharacters& movable = messages.keeps_crs ? movable_but_cr_ : movable_;
    const bool are_bytes = movable.are_all_bytes(messages);
    const Origins* origins = are_bytes && messages.list.size() >= kWorthATable ? &table() : nullptr;
    Scratch<char> narrow;
    Scratch<MovableCharacters::Wide> wide;
    for (Message& message : messages.list) {
      const std::string_view text = message.text;
      if (origins != nullptr && text.size() <= kPadding) {
        messages.kernels->permute((*origins)[text.size()].data(), text, to);
      } else if (are_bytes) {
        reorder<Order, char>(order_, direction_, text, to);
      } else if (movable.are_narrow(text)) {
        message.result_size = move(movable, text, narrow, to) - to;
      } else {
        message.result_size = (text.size() < kLongMessage ? move(movable, text, wide, to)
                                                          : move_long(movable, text, to)) -
                              to;
      }
      to += message.result_size;
      *to++ = kSeparator;
    }
    out.resize(to - out.data());
    return true;
  }

 private:
  /// For each message length up to `kPadding`, the input position of each output byte.
  using Origins = std::array<std::array<std::uint8_t, kPadding>, kPadding + 1>;
  /// The smallest batch for which the table is used. Smaller batches occur when each record has its
  /// own key, and then building the table would not pay off.
  static constexpr std::size_t kWorthATable = 16;
  /// From this size on, memory matters more than speed.
  static constexpr std::size_t kLongMessage = 1 << 20;

  template <typename Piece>
  struct Scratch {
    std::vector<Piece> taken;
    std::vector<Piece> moved;
  };

  template <typename Piece>
  char* move(const MovableCharacters& movable, std::string_view text, Scratch<Piece>& scratch,
             char* to) const {
    movable.take(text, scratch.taken);
    scratch.moved.resize(scratch.taken.size() + 1);
    reorder<Order, Piece>(order_, direction_, scratch.taken, scratch.moved.data());
    return movable.put(text, scratch.moved.data(), to);
  }

  char* move_long(const MovableCharacters& movable, std::string_view text, char* to) const {
    const auto reorder_bytes = [this](std::span<const char> bytes, char* moved) {
      reorder<Order, char>(order_, direction_, bytes, moved);
    };
    return movable.move_numbered(text, reorder_bytes, to);
  }

  const Origins& table() const {
    std::call_once(tabled_, [this] {
      origins_ = std::make_unique<Origins>();
      std::array<std::uint8_t, kPadding> places{};
      std::iota(places.begin(), places.end(), 0);
      for (std::size_t size = 0; auto& row : *origins_)
        reorder<Order, std::uint8_t>(order_, direction_, {places.data(), size++}, row.data());
    });
    return *origins_;
  }

  MovableCharacters movable_;
  MovableCharacters movable_but_cr_;
  Order order_;
  Direction direction_;
  mutable std::once_flag tabled_;
  mutable std::unique_ptr<Origins> origins_;
};

template <typename Order>
Key transposition_key(const KeyOptions& options, Move usual, Order order, Direction direction) {
  const MovableCharacters movable(options, usual);
  Key key{options,
          std::make_shared<TranspositionTransform<Order>>(movable, std::move(order), direction)};
  if (!movable.are_all() && !options.symbols().is_ascii()) key.alphabet = options.symbols();
  if (options[parameter::alphabet] && movable.are_all())
    key.warnings.push_back(
        {&parameter::alphabet, "it has no effect without " + parameter::move.ref("letters")});
  return key;
}

}  // namespace untwist
