// The options of one `decode` or `encode` call, validated and parsed once and shared by its
// threads.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "stages/decode/choose.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

/// Returns one row of a column of texts, which may refer to `storage`.
NullableText row_of(const TextColumn& texts, std::size_t row, std::string& storage);

class TextPlan {
 public:
  /// Throws `Failure` if the options are invalid regardless of the text.
  TextPlan(const TextColumn& texts, const Options& options, const ColumnOptions& column_options,
           Direction direction);

  const Options& options() const { return *options_; }
  const ColumnOptions& column_options() const { return column_options_; }
  /// Returns the decoders that all texts share. If each text has its own key, these decoders use a
  /// placeholder key.
  const DecoderFactory& decoders() const { return decoders_; }
  /// Returns decoders for one text, if it cannot use the common ones.
  std::optional<DecoderFactory> own_decoders(std::size_t item, std::string_view key) const;
  /// Returns the recipe for `StringRunner::run_lines`, or null if a line needs more than applying a
  /// recipe, as with fields, headers or contest input.
  std::shared_ptr<const Recipe> line_recipe() const;
  /// Whether text number `item` is one of the first texts, which get the same key mismatch check as
  /// the first lines of a file.
  bool is_checked(std::size_t item) const { return item < checked_texts_; }

 private:
  const Options* options_;
  ColumnOptions column_options_;
  CipherOptions cipher_;
  std::optional<std::size_t> keyed_step_;  ///< The step that takes a separate key for each text.
  DecoderFactory decoders_;
  std::size_t checked_texts_;
};

}  // namespace untwist::api
