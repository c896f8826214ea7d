// A decoder that looks at the start of its input before it chooses how to decode the rest.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "stages/decode/decoder.hpp"
#include "stages/split/held_lines.hpp"

namespace untwist {

/// From the choice on, it only passes calls on.
class DeferringDecoder : public Decoder {
 public:
  void decode(const LineRange& range, Results& results) override;
  void await_line(std::uint64_t size, Results& results) final;
  ReadTimeout timeout() const final;
  void pause(Results& results) override;
  void finish_crlf(Results& results) override;
  void finish(std::uint64_t last_line, Results& results) override;
  void break_off(Results& results) override;
  bool needs_each_line() const final;
  Tally tally(const LineRange& range) const final;
  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) final;
  InputState state() const final;

 protected:
  /// Gives `decoder` the lines that are held, and all later ones.
  void choose(std::unique_ptr<Decoder> decoder, Results& results);

  HeldLines held_;

 private:
  // These are called until the choice.

  /// Returns how many of `lines` it has held or used. That is all, unless it has chosen.
  virtual std::size_t look_at(const Lines& lines, Results& results) = 0;
  /// The next line has `size` bytes or more.
  virtual void await_to_choose(std::uint64_t /*size*/, Results& /*results*/) {}
  /// As `timeout` and `pause`.
  virtual ReadTimeout timeout_to_choose() const { return std::nullopt; }
  virtual void pause_to_choose(Results& /*results*/) {}
  /// No more lines will come. It need not choose, if it holds none.
  virtual void conclude(Results& results) = 0;

  std::unique_ptr<Decoder> chosen_;
  std::atomic<bool> ready_ = false;  ///< Tells the scanning threads that `chosen_` is set for good.
};

}  // namespace untwist
