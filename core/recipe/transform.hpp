// The interface behind which every cipher works: a transform maps bytes to bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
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

  std::string_view text;        ///< It is followed by the kernels' padding.
  std::uint64_t key = 0;        ///< Used only by a transform that takes a key with each message.
  std::size_t result_size = 0;  ///< The transform sets this to the size of the result, or `kBad`.
};

/// Messages come in batches, since a virtual call costs as much as a short message does.
struct Messages {
  std::span<Message> list;
  bool ascii;  ///< A promise that no byte is over 0x7F.
  const Kernels* kernels;
  /// A promise that each message is one line. If it is also `ascii`, any CR in it is ordinary text.
  bool single_lines = false;
  /// No CR may be moved, because it could then be read as a line ending, or as a part of one.
  bool keeps_crs = false;
};

/// The byte that follows each result of a batch. It is not part of the result, which may contain
/// any bytes. It is an LF so that the formatter can use a batch of one-line results unchanged.
inline constexpr char kSeparator = '\n';

/// What a key carries from one message to the next. Only transforms look inside.
struct CipherState {
  std::size_t position = 0;
  Indices symbols{};  ///< Used by a key that is made of the text itself.
};

/// The effect of some messages on a `CipherState`. It can be computed before the state is known.
struct Tally {
  std::uint64_t count = 0;
  Indices symbols{};
};

struct StreamError {
  std::string cause;
  std::optional<std::size_t> position{};  ///< The offset of the fault in the last piece, if known.
};

/// Decompression multiplies its input by about a thousand at most. A stream that may expand is
/// given pieces of this size, so that the output of each piece is small.
inline constexpr std::size_t kExpandingSlice = 4096;

/// Transforms one message that arrives in pieces, which may be cut anywhere.
class Stream {
 public:
  virtual ~Stream() = default;

  /// Appends as much of the result as is known. Returns false if the message is bad, after
  /// appending all that comes before the fault. The stream must then be given nothing more.
  virtual bool write(std::string_view piece, Buffer& out) = 0;
  /// Ends the message in the same way.
  virtual bool finish(Buffer& out) = 0;
  /// Explains why one of those functions has returned false.
  virtual StreamError error() const = 0;

  /// Moves the stream past `lines` without transforming them, and returns a copy that can write
  /// them on another thread. Returns null if the stream's state does not allow that. It may be
  /// called only with lines for which `Transform::can_split_stream` is true.
  virtual std::unique_ptr<Stream> split(std::string_view /*lines*/) { return nullptr; }
};

/// A transform never changes, so all threads share one.
class Transform {
 public:
  virtual ~Transform() = default;

  /// Appends each message's result and then `kSeparator` to `out`. A bad message has no result, but
  /// still gets the separator. Returns whether all messages were good.
  virtual bool apply(const Messages& messages, CipherState& state, Buffer& out) const = 0;
  /// Explains why `apply` found a message bad. An encoder returns nothing for a good message.
  virtual std::string why_bad(const Message& /*message*/) const { return {}; }

  /// Returns a stream, if the transform can take a message of any size in bounded memory.
  virtual std::unique_ptr<Stream> stream(const Kernels& /*kernels*/) const { return nullptr; }
  /// Whether `lines`, which are `count` whole lines with the kernels' padding, cannot make a stream
  /// fail, and change its state in a way that `Stream::split` can tell at once.
  virtual bool can_split_stream(std::string_view /*lines*/, std::uint64_t /*count*/,
                                const Kernels& /*kernels*/) const {
    return false;
  }

  /// Whether messages joined by `kSeparator` give, as one message, the same output as separately.
  virtual bool can_join_messages() const { return false; }

  /// Whether the key continues from one message to the next. If so, `tally` and `skip` let threads
  /// share the work: `tally` adds messages to a sum, and `skip` changes `state` as `apply` would.
  virtual bool is_stateful() const { return false; }
  virtual void tally(const Messages& /*messages*/, Tally& /*sum*/) const {}
  virtual void skip(const Tally& /*sum*/, CipherState& /*state*/) const {}
};

/// Prepares for results that are as long as their messages. It sets their sizes, grows `out` to
/// hold them and their separators, and returns where the first result goes.
inline char* make_room(std::span<Message> messages, Buffer& out) {
  std::size_t size = messages.size();
  for (Message& message : messages) size += message.result_size = message.text.size();
  return out.extend(size);
}

/// Ends the result that has been appended to `out` from offset `start`, or removes it if it is not
/// `good`. Returns `good`.
inline bool end_result(Message& message, bool good, std::size_t start, Buffer& out) {
  message.result_size = good ? out.size() - start : Message::kBad;
  if (!good) out.resize(start);
  *out.extend(1) = kSeparator;
  return good;
}

/// Takes the next result and its separator off the front of `results`, which `apply` has written.
inline std::string_view take_result(const Message& message, std::string_view& results) {
  const std::size_t size = message.result_size == Message::kBad ? 0 : message.result_size;
  const std::string_view result(results.data(), size);
  results.remove_prefix(size + 1);
  return result;
}

}  // namespace untwist
