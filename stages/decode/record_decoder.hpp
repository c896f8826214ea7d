// The decoder that processes records in four stages: a framer finds the records, a selector finds
// their messages, a recipe transforms the messages, and the results are formatted.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/kernels/kernels.hpp"
#include "core/recipe/recipe_runner.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/decode/field_rewriter.hpp"
#include "stages/decode/observer.hpp"
#include "stages/format/sole_result.hpp"
#include "stages/select/selector.hpp"

namespace untwist {

class RecordDecoder : public Decoder {
 public:
  struct Settings {
    const Kernels* kernels;
    std::shared_ptr<const Selector> selector;
    /// Null if no record will have a selected field, in which case the records are only copied.
    std::shared_ptr<const Recipe> recipe{};
    std::shared_ptr<const CrackResult> cracked{};  ///< Set if a search has found the recipe.
    /// Whether a range of lines may be transformed as one message, if the cipher allows it.
    bool may_join_lines = true;
    /// Whether this decoder sees all of its input, so that it can tell if a result is the only one.
    bool has_whole_input = false;
  };

  /// If `framer` is null, the selector's framer is used.
  explicit RecordDecoder(Settings settings, Observers observers = {},
                         std::unique_ptr<Framer> framer = nullptr);

  void set_observers(Observers observers) { observers_ = std::move(observers); }

  /// Returns the cipher state of each step, so that another decoder can continue from here.
  std::vector<CipherState> cipher_states() const { return runner_->states(); }

  void decode(const LineRange& range, Results& results) override;
  void finish(std::uint64_t last_line, Results& results) override;
  InputState state() const override { return framer_->state(); }
  bool needs_each_line() const override { return !joins_lines_ || runner_->may_be_irreversible(); }
  Tally tally(const LineRange& range) const override;
  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) override;

 private:
  bool is_stateful() const { return settings_.recipe && settings_.recipe->is_stateful(); }
  bool can_tally_recipe() const;
  bool needs_each_record() const;
  RecipeRunner::Input input_of(Batch& batch) const;
  void notify(Batch* batch, std::string_view mapped, Results& results);
  void decode_joined(const CountedText& lines, Results& results);
  void decode_batch(Batch& batch, Results& results);
  void decode_records(Batch& batch, Results& results);
  void format(Batch& batch, std::string_view mapped, bool good, Results& results);

  Settings settings_;
  std::unique_ptr<Framer> framer_;
  std::optional<RecipeRunner> runner_;
  Observers observers_;
  FieldRewriter rewriter_;
  SoleResult sole_result_;
  bool joins_lines_;
  bool expands_;
};

}  // namespace untwist
