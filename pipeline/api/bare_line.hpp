// The short cut for a text that is one message as it stands, which most in a list are.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/recipe/key_cache.hpp"
#include "stages/decode/choose.hpp"

namespace untwist::api {

/// It goes straight to the transform, in a fiftieth of the time that the stages take to set up.
/// Whatever it declines is left to them, and so is the wording of every fault. One thread uses it.
class BareLines {
 public:
  /// `options` have passed `choose_decoder`, with some key if each text brings its own.
  BareLines(const CipherOptions& options, bool has_key_for_each);

  /// The result lasts until the next call. `key` counts only if each text has one.
  std::optional<std::string_view> map(std::string_view text, std::string_view key);

 private:
  const Cipher* cipher_;
  std::shared_ptr<const Transform> transform_;  ///< If neither is set, it declines all.
  std::optional<KeyCache> keys_;
  const Kernels* kernels_ = &best_kernels();
  Buffer message_;
  Buffer result_;
};

}  // namespace untwist::api
