// Writes records in which each selected field is replaced by its result.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/kernels/character_bitmap.hpp"
#include "core/recipe/recipe_runner.hpp"
#include "stages/format/results.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

/// Each decoder has its own rewriter.
class FieldRewriter {
 public:
  explicit FieldRewriter(const Kernels& kernels) : kernels_(&kernels), not_plain_(kernels) {}

  /// Returns the buffer into which the batch's messages must be transformed before `write`.
  Buffer& results_buffer() { return mapped_; }
  /// Writes each record. `runner` produced the results, and may be null if there are none.
  void write(Batch& batch, RecipeRunner* runner, const CrackResult* cracked, Results& results);

 private:
  void mark_ends(const Batch& batch);
  /// Appends the records from `i` up to `end` for as long as their results need no quoting or
  /// escaping. Returns how many it has appended.
  std::size_t copy_plain(const Batch& batch, std::size_t i, std::size_t end, Buffer& out) const;
  /// Does the same for as long as the results need no more than `PlainCharacters::escapes`.
  std::size_t copy_escaped(const Batch& batch, std::size_t i, std::size_t end, Buffer& out);
  /// Copies result `k` with its escapes and returns the end of the copy, or else returns null.
  char* copy_escaped_result(const Batch& batch, std::size_t k, char* to) const;
  /// Appends record `i` with its results, or rejects it and returns false.
  bool rewrite(Batch& batch, std::size_t i, RecipeRunner* runner, Buffer& out, Results& results);
  /// Reports record `i` if its `rewritten` form could not be decoded again.
  void check_reversible(const Batch& batch, std::size_t i, const RecipeRunner& runner,
                        std::string_view rewritten, Results& results);
  /// Whether the selector finds in `rewritten` exactly the results and keys of record `i`.
  bool is_selected_again(const Batch& batch, std::size_t i, std::string_view rewritten);

  const Kernels* kernels_;
  Buffer mapped_;                    ///< The batch's results, each followed by one separator byte.
  std::vector<std::size_t> starts_;  ///< The offset of each result, and then the total size.
  CharacterBitmap not_plain_;        ///< It covers `mapped_` if `has_bitmap_` is set.
  bool has_bitmap_ = false;
  /// The offset at which `rewrite` has put each result within its last record.
  std::vector<std::size_t> offsets_;
  std::unique_ptr<Batch> reselected_;
};

}  // namespace untwist
