// Polyalphabetic ciphers whose key is a repeating keyword.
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

/// Which characters advance a periodic key to its next position.
enum class Advance : std::uint8_t { letters, all };
/// Where a periodic key restarts from its first position.
enum class Restart : std::uint8_t { line, file };

namespace parameter {
inline constexpr Parameter advance{"advance", "letters|all",
                                   "Which characters advance the key [letters]"};
inline constexpr Parameter restart{"restart", "line|file",
                                   "Restart the key at each line or file [file]"};
}  // namespace parameter

/// A periodic key for an ASCII alphabet, in the form that the kernels use. Each key position maps a
/// symbol x to either x + b or b - x, and the positions are used cyclically.
struct Periodic {
  /// Returns the encryption c = a p + b for a key position, where a is 1 or -1. It is a callback
  /// rather than a list because a key may be as long as a line.
  using Encryption = std::function<Affine(std::size_t position)>;

  /// A kernel repeats a keyword of up to `kShortWord` positions, to `kRepeated` positions. When
  /// each record has its own key, that is much of the work.
  static constexpr std::size_t kShortWord = 16;
  static constexpr std::size_t kRepeated = 320;
  static_assert(kRepeated >= 2 * kPadding + kShortWord);

  static constexpr std::int8_t mirror_of(std::int8_t step) { return step > 0 ? -1 : 0; }

  /// Builds a key of `length` positions that applies or inverts `encryption`, according to
  /// `direction`.
  Periodic(const Alphabet& symbols, std::size_t length, const Encryption& encryption,
           Direction direction, Advance advance_on, Restart restart_on);

  /// Returns the element of `steps` that applies or inverts `encryption`.
  std::int8_t step_for(Affine encryption, Direction direction) const;
  /// Replaces the key with one of `length` positions, where position i has the step `step_at(i)`.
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
  /// Key positions are taken modulo this value. It is the smallest multiple of the key's length
  /// that is at least `kPadding`, so that one subtraction is enough to wrap the position after any
  /// vector.
  std::size_t period = 0;
  /// The map for each position of the period, followed by at least `kPadding` more. Modulo the
  /// alphabet's size, a negative step s means x + s, and a positive one means s - 1 - x, which
  /// equals ~x + s.
  std::vector<std::int8_t> steps;
  /// Holds -1 where the step is positive, and 0 elsewhere. Loading this mask is cheaper for a
  /// kernel than computing it.
  std::vector<std::int8_t> mirrors;

 private:
  std::int8_t* make_room(std::size_t length);
  void repeat(std::size_t length);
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

/// Takes the same arguments as the `Periodic` constructor, but also accepts non-ASCII alphabets.
std::shared_ptr<const Transform> periodic_transform(const Alphabet& alphabet, std::size_t length,
                                                    const Periodic::Encryption& encryption,
                                                    Direction direction, Advance advance,
                                                    Restart restart);

}  // namespace untwist
