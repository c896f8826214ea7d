#include "pipeline/api/bare_line.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "stages/read/text_source.hpp"

namespace untwist::api {
namespace {

constexpr AsciiSet kAsciiWithinLine([](char c) { return !is_line_end(c); });

bool takes_lines_as_they_are(const CipherOptions& options) {
  return options.then.empty() && !options.fields.selects_fields() && options.fields.header == 0 &&
         !options.random_keys.wanted;
}

}  // namespace

BareLines::BareLines(const CipherOptions& options, bool has_key_for_each)
    : cipher_(&find_cipher(options.cipher)) {
  if (!takes_lines_as_they_are(options)) return;
  if (has_key_for_each) {
    keys_.emplace(std::make_shared<KeyTemplate>(
        KeyTemplate{cipher_, options.step(0).key, options.direction}));
  } else if (!reads_contest_input(options)) {
    transform_ = cipher_->key(options.step(0).key, options.direction).transform;
  }
}

std::optional<std::string_view> BareLines::map(std::string_view text, std::string_view key) {
  constexpr std::size_t kLongest = 64 << 10;  // Beyond that, nothing is gained.
  const Transform* transform = keys_ ? keys_->find(key).transform : transform_.get();
  if (transform == nullptr || text.empty() || text.size() > kLongest) return std::nullopt;
  message_.resize(0);
  message_.append(text);
  const bool ascii = kernels_->span(kAsciiWithinLine, message_.view()) == text.size();
  if (!ascii && (text.starts_with(kByteOrderMark) || std::ranges::any_of(text, is_line_end)))
    return std::nullopt;
  if (has_signature(text)) return std::nullopt;

  Message message{cipher_->trims_blanks ? trim(message_.view()) : message_.view()};
  result_.resize(0);
  CipherState start;
  // It is no line, so a code's result keeps any line end of its own.
  if (!transform->apply({{&message, 1}, ascii, kernels_, true}, start, result_))
    return std::nullopt;
  return result_.view().substr(0, message.result_size);
}

}  // namespace untwist::api
