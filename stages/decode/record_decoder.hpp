// The decoder that takes records through the four steps.
#pragma once

#include <memory>
#include <optional>

#include "core/kernels/kernels.hpp"
#include "stages/crack/spotter.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/decode/splicer.hpp"
#include "stages/decode/watch.hpp"
#include "stages/select/selector.hpp"

namespace untwist {

class RecordDecoder : public Decoder {
 public:
  struct Settings {
    const Kernels* kernels;
    std::shared_ptr<const Selector> selector = std::make_shared<Selector>();
    /// Null if the framer finds the keys, or if no record will have a part.
    std::shared_ptr<const Key> key{};
    Label label{};             ///< All but its `key`.
    bool watched = true;       ///< Whether the first lines may bring a warning.
    bool trims_parts = false;  ///< As the cipher `trims_blanks`.
    std::shared_ptr<const KeyTemplate> part_keys{};  ///< Set if the parts bring their keys.
  };

  /// Without a `framer` it takes the selector's.
  explicit RecordDecoder(Settings settings, std::unique_ptr<Framer> framer = nullptr)
      : settings_(std::move(settings)),
        framer_(framer ? std::move(framer) : settings_.selector->framer()),
        splicer_(settings_.trims_parts, settings_.part_keys, *settings_.kernels),
        watch_(settings_.watched, *settings_.kernels) {}

  /// `spotter` stands where this does.
  void set_spotter(std::optional<Spotter> spotter) { spotter_ = std::move(spotter); }

  void decode(const Passage& passage, Results& results) override;
  void finish_crlf(Results& results) override;
  void finish(std::uint64_t last_line, Results& results) override;
  bool needs_each_line() const override;
  Tally tally(const Passage& passage) const override;
  std::unique_ptr<Decoder> split(const Passage& passage, const Tally& tally) override;
  InputState state() const override { return framer_->state(); }

 private:
  bool has_running_key() const { return settings_.key && settings_.key->transform->runs_on(); }
  Label label_of(const Key* key) const;
  void write(Batch& batch, Results& results);
  void map(Batch& batch, Results& results);
  void format(Batch& batch, std::string_view mapped, bool good, Results& results) const;

  Settings settings_;
  std::unique_ptr<Framer> framer_;
  Splicer splicer_;
  Watch watch_;
  std::optional<Spotter> spotter_;
  Carry carry_;
};

}  // namespace untwist
