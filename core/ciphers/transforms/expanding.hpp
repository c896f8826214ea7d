// The transform for a code in which a short message can stand for a huge result.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>

#include "core/ciphers/transforms/byte_code.hpp"

namespace untwist {

inline std::string too_large(std::string_view subject, std::uint64_t limit) {
  return fmt::format("{} to more than {} bytes; {} raises that limit", subject, limit,
                     option_ref("max-line"));
}

/// `Coder` is a `CodeStream` that is constructed from a size limit. The messages of a batch share
/// the limit, so that the fields of one record cannot add up.
template <typename Coder>
class ExpandingTransform final : public Transform {
 public:
  explicit ExpandingTransform(std::uint64_t limit) : limit_(limit) {}

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    bool all_good = true;
    for (std::uint64_t allowed = limit_; Message & message : messages.list) {
      const std::size_t start = out.size();
      Coder coder(allowed);
      const bool good = coder.write(message.text, out) && coder.finish(out);
      allowed -= std::min<std::uint64_t>(allowed, out.size() - start);
      all_good &= end_result(message, good, start, out);
    }
    return all_good;
  }

  std::string why_bad(const Message& message) const override {
    Coder coder(limit_);
    Buffer ignored;
    for (std::size_t at = 0; at < message.text.size(); at += kExpandingSlice, ignored.resize(0)) {
      if (!coder.write(message.text.substr(at, kExpandingSlice), ignored))
        return coder.error().cause;
    }
    if (!coder.finish(ignored)) return coder.error().cause;
    return too_large("together, the fields of this record expand", limit_);
  }

  std::unique_ptr<Stream> stream(const Kernels& /*kernels*/) const override {
    return std::make_unique<Coder>(limit_);
  }

 private:
  std::uint64_t limit_;
};

/// The `parse_key` function for such a code.
template <typename Encoding, typename Decoding>
Key expanding_code_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::encode)
    return {options, std::make_shared<ByteCodeTransform<Encoding>>()};
  return {options, std::make_shared<ExpandingTransform<Decoding>>(options.max_result)};
}

}  // namespace untwist
