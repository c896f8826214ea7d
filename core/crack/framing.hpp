// The combinations of `--unit` and `--move` (framings) that a search has to try.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

struct Framing {
  KeyOptions options;  ///< The known options, plus `--unit` and `--move` where they must be given.
  Unit unit = Unit::line;
  double bits = 0;                ///< The cost of specifying these options.
  bool needs_whole_lines = true;  ///< If not, the start of a line can be decoded on its own.
};

/// Returns the framings that the context's cipher accepts and its options allow, simplest first. It
/// omits units that the text has too few lines to distinguish. Both values of `--move` are listed
/// after the default, so one of them is equivalent to it.
std::vector<Framing> possible_framings(const SearchContext& context, const Node& node);

struct ByteMessages {
  Framing framing;
  std::vector<std::string_view> list{};
};

/// Returns the messages at `node` of a cipher that normally takes its whole input as one, or
/// `nullopt` if no recipe could give them to it exactly.
std::optional<ByteMessages> byte_messages(const SearchContext& context, const Node& node);

/// Returns the simplest framing under which the number of letters in each message is a multiple of
/// `size`.
std::optional<Framing> framing_in_groups(const Task& task, std::size_t size);

/// Returns the first letters of `text` as numbers (a = 0), truncated to whole groups of `size`.
std::vector<std::uint8_t> letters_in_groups(std::string_view text, std::size_t size,
                                            std::size_t max_groups);

/// Returns the decoding key that `text`, in the syntax of `--key`, and the other `options` give.
std::shared_ptr<const Key> make_key(const SearchContext& context, KeyOptions options,
                                    std::string text = {});

struct FoundKey {
  std::string text{};  ///< The key in the syntax of `--key`.
  double bits = 0;
  Uncertainty uncertainty{};
};

/// Offers `found` under `framing`, and returns what `Task::offer` does.
double offer_key(const Task& task, const Framing& framing, FoundKey found);

}  // namespace untwist
