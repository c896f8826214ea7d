// The streams that `gzip` and `deflate` share.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "core/ciphers/transforms/expanding.hpp"
#include "core/compression/deflater.hpp"

namespace untwist {

template <compression::Container Container>
class Compressing final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) override {
    deflater_->write(piece, out);
    return true;
  }
  bool finish(Buffer& out) override {
    deflater_->finish(out);
    return true;
  }

 private:
  std::unique_ptr<compression::Deflater> deflater_ =
      std::make_unique<compression::Deflater>(Container);
};

/// An empty message has an empty result, as a blank line does in every code.
class Decompressing : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) final;
  bool finish(Buffer& out) final;

 protected:
  /// `format` is the name for error messages.
  Decompressing(std::string_view format, std::uint64_t limit) : format_(format), limit_(limit) {}

  /// This is called for each byte outside a member. It calls `start_member` if a member starts with
  /// that byte. Otherwise it returns true to skip the byte, or false for a bad message.
  virtual bool look_for_member(std::uint8_t byte) = 0;
  bool start_member(compression::Container container);
  bool has_had_member() const { return inflater_ != nullptr; }
  bool fail_for(compression::Progress fault) { return fail_with(describe_fault(fault, format_)); }

 private:
  bool inflate(compression::Bytes& in, Buffer& out);

  std::string_view format_;
  std::uint64_t limit_;
  std::uint64_t produced_ = 0;
  std::unique_ptr<compression::Inflater> inflater_;
  compression::Progress progress_ = compression::Progress::member_ended;
};

}  // namespace untwist
