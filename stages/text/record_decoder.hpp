// The decoder that takes records through the four steps.
#pragma once

#include <memory>

#include "core/kernels/kernels.hpp"
#include "stages/text/decoder.hpp"
#include "stages/text/selector.hpp"
#include "stages/text/watch.hpp"

namespace untwist {

class RecordDecoder final : public Decoder {
 public:
  struct Settings {
    const Kernels* kernels;
    std::shared_ptr<const Selector> selector = std::make_shared<Selector>();
    std::shared_ptr<const Key> key{};  ///< Null if the framer finds the keys.
    Label label{};                     ///< All but its `key`.
    bool watched = true;               ///< Whether the first lines may bring a warning.
  };

  explicit RecordDecoder(Settings settings,
                         std::unique_ptr<Framer> framer = std::make_unique<LineFramer>())
      : settings_(std::move(settings)),
        framer_(std::move(framer)),
        watch_(settings_.watched, *settings_.kernels) {}

  void decode(const Passage& passage, Results& results) override;
  void finish(std::uint64_t last_line, Results& results) override;
  bool needs_each_line() const override;
  std::uint64_t tally(const Passage& passage) const override;
  std::unique_ptr<Decoder> split(const Passage& passage, std::uint64_t tally) override;
  InputState state() const override { return framer_->state(); }

 private:
  bool has_running_key() const { return settings_.key && settings_.key->transform->runs_on(); }
  void write(Batch& batch, bool ascii, Results& results);
  void map(Batch& batch, bool ascii, Results& results);
  void format(Batch& batch, std::string_view mapped, bool good, Results& results) const;

  Settings settings_;
  std::unique_ptr<Framer> framer_;
  Watch watch_;
  Carry carry_;
};

}  // namespace untwist
