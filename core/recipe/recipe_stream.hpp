// Applies a recipe to one message that may be far larger than memory.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/recipe/recipe.hpp"

namespace untwist {

/// The result is what a `RecipeRunner` gives for the whole message. A byte code holds only a few
/// bytes back. A text cipher holds one line, or all of its input if its unit is longer than that.
class RecipeStream final : public Stream {
 public:
  /// No text cipher holds more than `max_message` bytes. `states` is empty at the start of an
  /// input, or else comes from the runner that has decoded the earlier lines.
  RecipeStream(std::shared_ptr<const Recipe> recipe, std::uint64_t max_message,
               const Kernels& kernels, std::vector<CipherState> states = {});

  bool write(std::string_view piece, Buffer& out) override { return run(piece, false, out); }
  bool finish(Buffer& out) override { return run({}, true, out); }
  StreamError error() const override;
  std::unique_ptr<Stream> split(std::string_view lines) override {
    return stages_.size() == 1 ? stages_[0].stream->split(lines) : nullptr;
  }

 private:
  struct Stage {
    std::unique_ptr<Stream> stream;
    Buffer output{};
  };

  bool run(std::string_view piece, bool is_last, Buffer& out);

  std::shared_ptr<const Recipe> recipe_;
  std::vector<Stage> stages_;  ///< In the order in which they run.
  std::size_t failed_stage_ = 0;
};

}  // namespace untwist
