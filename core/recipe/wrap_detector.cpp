#include "core/recipe/wrap_detector.hpp"

#include <algorithm>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

bool has_blank(std::string_view line) {
  return line.find_first_of(" \t") != std::string_view::npos;
}

bool is_line_of_text(std::string_view bytes) { return bytes.ends_with('\n') && is_text(bytes); }

}  // namespace

bool WrapDetector::is_full(std::string_view line) const {
  const Wrapping& wrapping = code_.cipher->wrapping;
  return std::ranges::count(wrapping.widths, line.size()) > 0 && !has_blank(line) &&
         (!has_whole_groups(line) || wrapping.padding.find(line.back()) == std::string_view::npos);
}

bool WrapDetector::has_whole_groups(std::string_view text) const {
  return text.size() % code_.cipher->wrapping.group_size == 0;
}

bool WrapDetector::ends_in_separator(std::string_view line) const {
  return code_.cipher->wrapping.separators.find(line.back()) != std::string_view::npos &&
         line.find(line.back()) < line.size() - 1;
}

std::optional<std::string> WrapDetector::decoded(std::string_view text) const {
  const std::unique_ptr<Stream> stream = code_.key->transform->stream(best_kernels());
  Buffer bytes;
  if (!stream->write(text, bytes) || !stream->finish(bytes)) return std::nullopt;
  return std::string(bytes.view());
}

void WrapDetector::add(std::string_view line) {
  constexpr std::size_t kLongestProse = 1024;
  constexpr std::size_t kMaxDataLines = 32;
  if (!code_.cipher->wrapping.is_possible()) return;
  line = trim(line);
  const auto opens_block = code_.cipher->wrapping.opens_block;
  const auto bytes = line.size() <= kLongestProse ? decoded(line) : std::nullopt;
  if (!line.empty()) {
    ++lines_;
    looks_like_records_ &=
        is_full(line) && bytes && is_text(*bytes) && bytes->find('\n') == std::string::npos;
  }
  if (layout_ != Layout::undecided) return;
  const bool is_clean = bytes && !has_blank(line);
  if (line.empty()) {
    if (lines_ == 0 || held_lines_ > 0) ++held_lines_;
  } else if ((opens_block != nullptr && opens_block(line)) ||
             (lines_ == 1 && bytes && ends_in_separator(line))) {
    has_any_width_ = true;
    layout_ = Layout::wrapped;
  } else if (line.size() > kLongestProse) {
    layout_ = Layout::separate;
  } else if (is_in_prose_ || (lines_ == 1 && opens_block != nullptr && !is_clean)) {
    add_prose(is_clean);
  } else {
    add_data(line);
  }
  if (layout_ == Layout::undecided && held_lines_ > (width_ > 0 ? kMaxDataLines : kMaxLines))
    layout_ = final_layout();
}

// A single word of prose can be valid code, but two such lines in a row are taken for messages.
void WrapDetector::add_prose(bool is_clean) {
  is_in_prose_ = true;
  ++held_lines_;
  if (std::exchange(last_was_clean_, is_clean) && is_clean) layout_ = Layout::separate;
}

void WrapDetector::add_data(std::string_view line) {
  const bool looked_wrapped = looks_like_wrapped_texts();
  const bool full = is_full(line);
  if (lines_ == 1 && full) first_width_ = line.size();
  if (lines_ == 2 && full && line.size() == first_width_) {
    width_ = first_width_;
    layout_ = Layout::wrapped;
    return;
  }
  widest_ = std::max(widest_, line.size());
  const std::optional<std::string> bytes = decoded(message_ += line);
  // A full line that ends a text with a line feed reads the same in either layout.
  const bool ends_line = bytes && is_line_of_text(*bytes) && (!full || has_whole_groups(message_));
  const bool continues = full && bytes && !ends_line && (width_ == 0 || line.size() == width_);
  if (continues) width_ = line.size();
  if (lines_ == 2 && width_ == 0 && !ends_line) width_ = first_width_;
  if (!continues) {
    all_end_lines_ &= ends_line;
    ++ended_messages_;
    message_.clear();
  }
  if (held_lines_ > 0 || !ends_line || (full && holds_full_lines_)) ++held_lines_;
  const std::initializer_list<std::size_t> widths = code_.cipher->wrapping.widths;
  const std::size_t max_width = width_ > 0 || widths.size() == 0 ? width_ : std::max(widths);
  const bool is_pair = lines_ == 2 && first_width_ > 0;
  if (widest_ <= max_width && (all_end_lines_ || is_pair)) return;
  layout_ = Layout::separate;
  is_inconsistent_ = looked_wrapped;
}

WrapDetector::Layout WrapDetector::final_layout() const {
  if (layout_ != Layout::undecided) return layout_;
  const bool is_pair = lines_ == 2 && first_width_ > 0;
  return (width_ > 0 && is_pair) || looks_like_wrapped_texts() ? Layout::wrapped : Layout::separate;
}

WrapDetector detect_wrapping(const Step& code, std::string_view text) {
  WrapDetector detector(code);
  for (const std::string_view line : split_lines(text)) {
    detector.add(line);
    if (detector.layout() != WrapDetector::Layout::undecided && !detector.looks_like_records())
      break;
  }
  return detector;
}

}  // namespace untwist
