// Ciphers whose key is a word, with its symbols taking turns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "core/modular.hpp"
#include "core/recipe/parameter.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/alphabet.hpp"

namespace untwist {

/// Which characters move a periodic key on.
enum class Advance : std::uint8_t { letters, all };
/// Where a periodic key starts again.
enum class Restart : std::uint8_t { line, file };

namespace parameter {
inline constexpr Parameter advance{"advance", "letters|all",
                                   "Which characters move the key [letters]"};
inline constexpr Parameter restart{"restart", "line|file", "Where the key starts again [file]"};
}  // namespace parameter

/// The key as the kernels take it, for an ASCII alphabet. It maps each symbol x to x + b or b - x,
/// taking the maps in rotation.
struct Periodic {
  /// The encryption c = a p + b at a position, where a is 1 or -1. A key may be as long as a line,
  /// so there is no list of them.
  using Encryption = std::function<Affine(std::size_t position)>;

  /// Applies or undoes `length` encryptions.
  Periodic(const Alphabet& symbols, std::size_t length, const Encryption& encryption,
           Direction direction, Advance advance_on, Restart restart_on);

  /// The step that applies or undoes an encryption.
  std::int8_t step_for(Affine encryption, Direction direction) const;
  /// Makes it a key of `length` positions, whose steps are `step_at(0)` and so on.
  template <typename StepAt>
  void assign(std::size_t length, StepAt step_at) {
    std::int8_t* const first = make_room(length);
    for (std::size_t at = 0; at < length; ++at) first[at] = step_at(at);
    repeat(length);
  }

  std::size_t moves_between_messages() const { return advance == Advance::all ? 1 : 0; }

  Alphabet alphabet;
  Advance advance;
  Restart restart;
  /// Key positions count modulo this. It is the key's length, multiplied up to `kPadding` or more
  /// so that one subtraction wraps the position after any vector.
  std::size_t period = 0;
  /// The map at each position, and for `kPadding` more at least. Modulo the alphabet's size, a
  /// negative step s means x + s and a positive one s - 1 - x, which is ~x + s.
  std::vector<std::int8_t> steps;
  /// -1 where the step is positive, else 0. A kernel can load this for less than it can work it
  /// out.
  std::vector<std::int8_t> mirrors;

 private:
  std::int8_t* make_room(std::size_t length);
  void repeat(std::size_t length);
  void repeat_short(std::size_t length);
};

class PeriodicTransform final : public Transform {
 public:
  explicit PeriodicTransform(Periodic periodic) : key(std::move(periodic)) {}

  bool apply(const Messages& messages, CipherState& state, Buffer& out) const override;
  bool can_join_messages() const override { return is_stateful(); }
  bool is_stateful() const override { return key.restart == Restart::file; }
  void tally(const Messages& messages, Tally& sum) const override;
  void skip(const Tally& sum, CipherState& state) const override;

  Periodic key;
};

/// Takes what a `Periodic` does, and any alphabet.
std::shared_ptr<const Transform> periodic_transform(const Alphabet& alphabet, std::size_t length,
                                                    const Periodic::Encryption& encryption,
                                                    Direction direction, Advance advance,
                                                    Restart restart);

}  // namespace untwist
