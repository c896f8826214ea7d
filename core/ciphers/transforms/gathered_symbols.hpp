// Transforms the symbols of a text apart from the other characters. Those occur unpredictably, so a
// loop that had to skip them would spend most of its time on mispredicted branches.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "core/kernels/kernels.hpp"

namespace untwist {

/// Some consecutive symbols of one message.
struct GatheredSymbols {
  Message* message;
  char* begin;
  char* end;
  bool is_first;  ///< Whether the message has none before them.
};

/// Transforms the symbols in `results`, which holds a text of `result_size` bytes and a separator
/// for each message, followed by the kernels' padding. The bytes that are in `symbols` are copied
/// to a buffer, changed there by `map`, and copied back. A long message is divided only after a
/// multiple of `group` symbols.
///
/// Each of those steps handles many messages before the next starts, which avoids store-forwarding
/// stalls.
template <typename Map>
void map_gathered(const AsciiSet& symbols, std::span<Message> messages, char* results,
                  std::size_t group, const Kernels& kernels, Map map) {
  constexpr std::ptrdiff_t kStep = 2048;
  std::array<char, 2 * kStep + kPadding> buffer;
  std::array<GatheredSymbols, 64> pieces;
  std::size_t done = 0;  // The number of bytes of the first message that have been gathered.
  while (!messages.empty()) {
    char* const start = results;
    char* to = buffer.data();
    std::size_t count = 0;
    for (; !messages.empty() && count < pieces.size() && to - buffer.data() < kStep; ++count) {
      GatheredSymbols& piece = pieces[count] = {messages.data(), to, to, done == 0};
      const std::size_t size = messages[0].result_size;
      while (done < size && to - buffer.data() < kStep) {
        const std::size_t step = std::min<std::size_t>(kStep, size - done);
        to += kernels.compress(symbols, {results, step}, to);
        results += step;
        done += step;
      }
      piece.end = to;
      if (done == size) {
        messages = messages.subspan(1);
        ++results;
        done = 0;
      } else {
        // The buffer is full, so an incomplete group is left for the next round.
        for (; (piece.end - piece.begin) % group != 0; --done)
          piece.end -= symbols.contains(*--results) ? 1 : 0;
      }
    }
    for (const GatheredSymbols& piece : std::span(pieces.data(), count)) map(piece);
    kernels.expand(symbols, buffer.data(), {start, results});
  }
}

}  // namespace untwist
