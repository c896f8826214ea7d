// What a key does to messages: the one interface behind which every cipher works.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "core/text/buffer.hpp"
#include "core/text/character.hpp"

namespace untwist {

struct Kernels;

enum class Direction : std::uint8_t { decode, encode };

struct Message {
  static constexpr std::size_t kBad = std::numeric_limits<std::size_t>::max();

  std::string_view text;        ///< With the kernels' padding after it.
  std::uint64_t key = 0;        ///< Only for a transform that takes a key with each message.
  std::size_t result_size = 0;  ///< Set by the transform, or `kBad`.
};

/// They come many at a time, since a call costs as much as a short message does.
struct Messages {
  std::span<Message> list;
  bool ascii;  ///< A promise that no byte is over 0x7F.
  const Kernels* kernels;
  /// The LF after a result is to end its line. If the result has one of its own, that serves.
  bool are_lines = true;
};

/// What a running key takes from one message to the next. Only transforms look inside.
struct CipherState {
  std::size_t position = 0;
  Indices symbols{};  ///< For a key that is made of the text.
  /// Whether the LF after the last result is that result's own, as a code's can be. Only a
  /// transform for which that can be so sets it.
  bool has_own_end = false;
};

/// What a run of messages does to any carry. It can be worked out before the carry is known.
struct Tally {
  std::uint64_t count = 0;
  Indices symbols{};
};

/// It never changes, so all threads share one.
class Transform {
 public:
  virtual ~Transform() = default;

  /// Appends each message's result and an LF to `out`; for a bad one, only the LF. A result may
  /// have any length. Returns whether all were good.
  virtual bool apply(const Messages& messages, CipherState& state, Buffer& out) const = 0;

  /// For a message that `apply` found bad. One that encodes gives nothing for a good message.
  virtual std::string why_bad(const Message& /*message*/) const { return {}; }

  /// Whether any number of lines can be given as one message, to the same effect.
  virtual bool can_join_messages() const { return false; }

  /// Whether the key runs on from one message to the next. If so, the next two let threads share
  /// the work: `tally` adds messages to a sum, and `skip` does to `state` what `apply` would.
  virtual bool is_stateful() const { return false; }
  virtual void tally(const Messages& /*messages*/, Tally& /*sum*/) const {}
  virtual void skip(const Tally& /*sum*/, CipherState& /*state*/) const {}
};

/// For results that are as long as their messages: sets their sizes, grows `out` by that much with
/// the LFs, and returns the place of the first.
inline char* make_room(std::span<Message> messages, Buffer& out) {
  std::size_t size = messages.size();
  for (Message& message : messages) size += message.result_size = message.text.size();
  return out.extend(size);
}

}  // namespace untwist
