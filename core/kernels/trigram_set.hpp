// A small set of sequences of three bytes, in a form that vector shuffles can look up quickly.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace untwist {

/// The low four bits of a trigram's middle byte select its slot, and each slot holds one trigram.
/// The other bits of that byte are not compared.
class TrigramSet {
 public:
  static constexpr std::size_t kSlots = 16;
  using Slots = std::array<char, kSlots>;

  static constexpr std::size_t slot_of(std::string_view trigram) {
    return static_cast<std::uint8_t>(trigram[1]) % kSlots;
  }

  constexpr TrigramSet() { firsts_.fill(kUnused); }

  /// Replaces the trigram that has the same slot. `trigram` must not start with an LF.
  constexpr void insert(std::string_view trigram) {
    firsts_[slot_of(trigram)] = trigram[0];
    thirds_[slot_of(trigram)] = trigram[2];
  }

  constexpr bool has_room_for(std::string_view trigram) const {
    return firsts_[slot_of(trigram)] == kUnused;
  }

  constexpr bool contains(std::string_view trigram) const {
    return firsts_[slot_of(trigram)] == trigram[0] && thirds_[slot_of(trigram)] == trigram[2];
  }

  constexpr const Slots& firsts() const { return firsts_; }
  constexpr const Slots& thirds() const { return thirds_; }

 private:
  static constexpr char kUnused = '\xFF';  // UTF-8 never has this byte.

  Slots firsts_{};
  Slots thirds_{};
};

}  // namespace untwist
