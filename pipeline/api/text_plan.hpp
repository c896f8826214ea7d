// What the threads of one `decode` or `encode` call share: the options, checked and parsed once.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "stages/decode/choose.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

using Texts = std::span<const std::string_view>;

class TextPlan {
 public:
  /// `keys` is empty, or has one for each text. Throws `Failure` if no text could suit the options.
  TextPlan(Texts texts, Texts keys, const Options& options, Direction direction);

  const Options& options() const { return *options_; }
  /// Returns the decoders for all texts. If each has its own key, they have an example key.
  const DecoderFactory& decoders() const { return decoders_; }
  /// Returns decoders for one text, if it cannot use the common ones.
  std::optional<DecoderFactory> own_decoders(std::size_t item, std::string_view key) const;
  /// Returns the recipe for `StringRunner::run_line`, or null if a line is not simply a message.
  std::shared_ptr<const Recipe> line_recipe() const;
  /// Whether text number `item` is among the first, which are checked as a file's first lines are.
  bool is_checked(std::size_t item) const { return item < checked_texts_; }

 private:
  const Options* options_;
  CipherOptions cipher_;
  std::optional<std::size_t> keyed_step_;  ///< The step for which each text brings a key.
  DecoderFactory decoders_;
  std::size_t checked_texts_;
};

}  // namespace untwist::api
