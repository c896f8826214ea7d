// The last step: writes results in the layout that the user chose.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/kernels/kernels.hpp"
#include "core/option_ref.hpp"
#include "core/text/buffer.hpp"
#include "stages/format/crack_result.hpp"
#include "stages/split/batch.hpp"

namespace untwist {

enum class Layout : std::uint8_t { plain, with_filename, json };

/// What JSON output says about a record's key.
struct Label {
  std::string_view key;
  const CrackResult* cracked = nullptr;  ///< Set if the key was found by a search.
};

/// These two append the members of a JSON object that stand between its line and its text.
void append_label(Buffer& out, const Label& label, SpellOption spell);
void append_error(Buffer& out, std::string_view cause);

/// What one line of output says.
struct OutputLine {
  std::uint64_t number;                  ///< Of its record in the input.
  std::string_view members;              ///< From one of those two, or empty if it is not JSON.
  std::optional<std::string_view> text;  ///< A bad record has none.
  bool adds_line_feed = true;            ///< JSON output ignores this, and always ends its line.
};

/// Good results with the same members, as their transform left them.
struct OutputRun {
  std::span<const Record> records;
  std::span<const Message> messages;
  std::string_view results;  ///< Each with an LF after it.
  std::string_view members;  ///< Like `results`, with the kernels' padding after it.
};

/// One serves all the chunks of an input.
class Formatter {
 public:
  Formatter(Layout layout, std::string_view file, const Kernels& kernels = best_kernels());

  Layout layout() const { return layout_; }

  void write(const OutputLine& line, Buffer& out) const;
  /// Does the same for each of `run`, several times as fast. Declines if a result is not ASCII,
  /// needs an escape or has a line end of its own, or if `out` might grow beyond `limit`.
  bool write(const OutputRun& run, std::size_t limit, Buffer& out) const;

 private:
  Layout layout_;
  const Kernels* kernels_;
  Buffer prefix_;  ///< What every line starts with.
};

}  // namespace untwist
