// The decoder that takes records through the four steps.
#pragma once

#include <memory>
#include <optional>

#include "core/kernels/kernels.hpp"
#include "stages/crack/key_change_detector.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/decode/field_rewriter.hpp"
#include "stages/decode/key_mismatch_check.hpp"
#include "stages/select/selector.hpp"

namespace untwist {

class RecordDecoder : public Decoder {
 public:
  struct Settings {
    const Kernels* kernels;
    std::shared_ptr<const Selector> selector = std::make_shared<Selector>();
    /// Null if the framer finds the keys, or if no record will have a part.
    std::shared_ptr<const Key> key{};
    Label label{};              ///< All but its `key`.
    bool is_checked = true;     ///< Whether the first lines may bring a warning.
    bool trims_fields = false;  ///< As the cipher `trims_blanks`.
    std::shared_ptr<const KeyTemplate> record_keys{};  ///< Set if the parts bring their keys.
  };

  /// Without a `framer` it takes the selector's.
  explicit RecordDecoder(Settings settings, std::unique_ptr<Framer> framer = nullptr)
      : settings_(std::move(settings)),
        framer_(framer ? std::move(framer) : settings_.selector->framer()),
        rewriter_(settings_.trims_fields, settings_.record_keys, *settings_.kernels),
        check_(settings_.is_checked, *settings_.kernels) {}

  /// `detector` stands where this does.
  void set_detector(std::optional<KeyChangeDetector> detector) { detector_ = std::move(detector); }

  void decode(const LineRange& range, Results& results) override;

  void finish(std::uint64_t last_line, Results& results) override;
  bool needs_each_line() const override;
  Tally tally(const LineRange& range) const override;
  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) override;
  InputState state() const override { return framer_->state(); }

 private:
  bool has_running_key() const { return settings_.key && settings_.key->transform->is_stateful(); }
  Label label_of(const Key* key) const;
  void write(Batch& batch, Results& results);
  void map(Batch& batch, Results& results);
  void format(Batch& batch, std::string_view mapped, bool good, Results& results) const;

  Settings settings_;
  std::unique_ptr<Framer> framer_;
  FieldRewriter rewriter_;
  KeyMismatchCheck check_;
  std::optional<KeyChangeDetector> detector_;
  CipherState state_;
};

}  // namespace untwist
