// PCRE2's match limit is reset at each start position, and does not count the characters that a
// repetition consumes. With that limit alone, a long line could take hours. Each pattern is
// therefore compiled in two forms. The quick form has a low match limit, and is used for short
// lines. The metered form counts every step through a callout. It is used for long lines, and for
// those on which the quick form exceeds its limit. The callouts make a pattern several times
// larger, so a very large one has no metered form and relies on the match limit.

#include "stages/select/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

namespace untwist {
namespace {

constexpr std::size_t kLongestQuickLine = 1024;
constexpr std::uint32_t kQuickLimit = 2000;
/// The budget for a line is `kSteps` steps, plus `kStepsPerByte` for each of its bytes. A long
/// pattern adds its length to that, since each of its alternatives may be tried at every byte.
constexpr std::uint64_t kSteps = 10'000'000;
constexpr std::uint64_t kStepsPerByte = 100;
constexpr std::uint64_t kBytesPerStep = 8;  ///< A repetition costs one step per this many bytes.
constexpr std::size_t kMaxStack = 64 << 20;

template <typename Object, void (*Free)(Object*)>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(Free), Free>>;
using Code = Owned<pcre2_code, pcre2_code_free>;
using MatchData = Owned<pcre2_match_data, pcre2_match_data_free>;
using MatchContext = Owned<pcre2_match_context, pcre2_match_context_free>;

template <typename Object>
Object* allocated(Object* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

PCRE2_SPTR units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

std::string pcre2_message(int error) {
  std::array<PCRE2_UCHAR, 256> words{};
  pcre2_get_error_message(error, words.data(), words.size());
  return reinterpret_cast<const char*>(words.data());
}

// A line contains no LF, so it is harmless to let a dot match LF (PCRE2_DOTALL).
constexpr std::uint32_t kOptions = PCRE2_UCP | PCRE2_DOTALL;
constexpr std::uint32_t kUtf8Options = kOptions | PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C;

Code compile(std::string_view source, std::uint32_t options) {
  int error = 0;
  PCRE2_SIZE at = 0;
  Code code(pcre2_compile(units(source), source.size(), options, &error, &at, nullptr));
  if (code) return code;
  if (error == PCRE2_ERROR_PATTERN_TOO_LARGE)
    throw Failure(
        "the pattern {} is too large for PCRE2; split it into smaller patterns, and run each "
        "separately",
        excerpt(source));
  throw Failure("the pattern {} has an error {}: {}", excerpt(source),
                at < source.size() ? "before " + excerpt(source.substr(at)) : "at its end",
                pcre2_message(error));
}

Code try_compile(std::string_view source, std::uint32_t options) {
  int error = 0;
  PCRE2_SIZE at = 0;
  return Code(pcre2_compile(units(source), source.size(), options, &error, &at, nullptr));
}

/// Returns `code` after JIT-compiling it, or null if that is not possible.
const pcre2_code* machine_code(const Code& code) {
  std::size_t size = 0;
  if (code && pcre2_jit_compile(code.get(), PCRE2_JIT_COMPLETE) == 0)
    pcre2_pattern_info(code.get(), PCRE2_INFO_JITSIZE, &size);
  return size > 0 ? code.get() : nullptr;
}

bool has_combining_mark(std::string_view text) {
  return std::ranges::any_of(code_points(text), unicode::is_mark);
}

}  // namespace

struct Pattern::Codes {
  Code utf8;
  Code metered{};  ///< Null if it would be too large.
  /// Compiled without UTF-8 decoding, so `.*` is a single jump. Null if the pattern needs UTF-8.
  Code ascii{};
  // These two are null if the system does not allow JIT compilation.
  const pcre2_code* quick = nullptr;
  const pcre2_code* quick_on_ascii = nullptr;
  std::uint64_t steps_per_byte = 0;
  /// Set if the pattern was too large to compile with full Unicode support. Returns whether the
  /// simpler form that was compiled might match `line` differently.
  bool (*would_misread)(std::string_view line) = nullptr;
};

// Unicode properties make a pattern larger, so one that `grep -P` takes may compile only without.
Pattern::Pattern(std::string_view source, std::string_view for_unicode) {
  Codes codes{compile(source, PCRE2_DOTALL | PCRE2_UTF)};
  std::uint32_t options = kUtf8Options;
  if (Code full = try_compile(for_unicode, options)) {
    codes.utf8 = std::move(full);
  } else if (Code without_marks = try_compile(for_unicode = source, options)) {
    codes.utf8 = std::move(without_marks);
    codes.would_misread = has_combining_mark;
  } else {
    options &= ~PCRE2_UCP;
    codes.would_misread = [](std::string_view line) { return !is_ascii(line); };
  }
  codes.metered = try_compile(for_unicode, options | PCRE2_AUTO_CALLOUT);
  if (is_ascii(source)) codes.ascii = try_compile(source, kOptions);
  machine_code(codes.metered);
  codes.quick = machine_code(codes.utf8);
  codes.quick_on_ascii = machine_code(codes.ascii);
  codes.steps_per_byte = kStepsPerByte + source.size();
  codes_ = std::make_unique<Codes>(std::move(codes));
}

Pattern::~Pattern() = default;

std::size_t Pattern::groups() const {
  std::uint32_t count = 0;
  pcre2_pattern_info(codes_->utf8.get(), PCRE2_INFO_CAPTURECOUNT, &count);
  return count;
}

std::optional<std::size_t> Pattern::group_named(const std::string& name) const {
  const int number = pcre2_substring_number_from_name(codes_->utf8.get(), units(name));
  return number > 0 ? std::optional<std::size_t>(number) : std::nullopt;
}

struct Matcher::Scratch {
  MatchData data;
  MatchContext quick{allocated(pcre2_match_context_create(nullptr))};
  const pcre2_code* quick_code = nullptr;  ///< Null if the current line must be metered.
  MatchContext metered{};                  ///< Created on first use, as is `stack`.
  Owned<pcre2_jit_stack, pcre2_jit_stack_free> stack{};
  std::string valid_line{};
  std::uint64_t steps_left = 0;
  std::size_t place = 0;  ///< The offset in the line at the previous step.

  static int count_step(pcre2_callout_block* step, void* data) {
    Scratch& self = *static_cast<Scratch*>(data);
    const std::size_t last = std::exchange(self.place, step->current_position);
    const std::uint64_t cost =
        1 + (std::max(last, self.place) - std::min(last, self.place)) / kBytesPerStep;
    if (cost > self.steps_left) return PCRE2_ERROR_CALLOUT;
    self.steps_left -= cost;
    return 0;
  }

  pcre2_match_context* metered_context(bool has_callouts) {
    if (metered) return metered.get();
    metered.reset(allocated(pcre2_match_context_create(nullptr)));
    pcre2_set_callout(metered.get(), count_step, this);
    pcre2_set_match_limit(metered.get(), has_callouts ? UINT32_MAX : kSteps);
    pcre2_set_heap_limit(metered.get(), kMaxStack >> 10);
    stack.reset(pcre2_jit_stack_create(32 << 10, kMaxStack, nullptr));
    pcre2_jit_stack_assign(metered.get(), nullptr, stack.get());
    return metered.get();
  }
};

Matcher::Matcher(const Pattern& pattern)
    : codes_(pattern.codes_.get()),
      scratch_(new Scratch{
          MatchData(allocated(pcre2_match_data_create_from_pattern(codes_->utf8.get(), nullptr)))}),
      offsets_(pcre2_get_ovector_pointer(scratch_->data.get())) {
  pcre2_set_match_limit(scratch_->quick.get(), kQuickLimit);
}

Matcher::~Matcher() = default;

void Matcher::start(std::string_view line, bool ascii) {
  constexpr char kSubstitute = '\x1A';
  // Copying the view as a whole would cause a store-forwarding stall.
  line_ = {line.data(), line.size()};
  subject_ = {line.data(), line.size()};
  next_ = 0;
  after_empty_ = false;
  ascii = ascii || is_ascii(line);
  if (!ascii && !is_utf8(line)) [[unlikely]] {
    std::string& valid = scratch_->valid_line = line;
    for (std::size_t at = 0; at < line.size(); at += first_character(line.substr(at)).size()) {
      if (utf8_length(line.substr(at)) == 0) valid[at] = kSubstitute;
    }
    subject_ = valid;
  }
  error_ = !ascii && codes_->would_misread != nullptr && codes_->would_misread(line)
               ? PCRE2_ERROR_PATTERN_TOO_LARGE
               : 0;
  const pcre2_code*& quick = scratch_->quick_code = nullptr;
  if (line.size() <= kLongestQuickLine)
    quick = ascii && codes_->quick_on_ascii != nullptr ? codes_->quick_on_ascii : codes_->quick;
  scratch_->steps_left = kSteps + codes_->steps_per_byte * line.size();
  scratch_->place = 0;
}

std::string Matcher::failure() const {
  switch (error_) {
    case PCRE2_ERROR_CALLOUT:
    case PCRE2_ERROR_MATCHLIMIT:
      return "the pattern takes too many steps on this line; avoid nested repeats, as in (a+)+, "
             "and repeats that scan the rest of the line from every position";
    case PCRE2_ERROR_JIT_STACKLIMIT:
    case PCRE2_ERROR_HEAPLIMIT:
      return "the pattern needs over 64 MiB for backtracking on this line; a possessive repeat, "
             "as in (?:a|b)*+, needs less, and a recursion has to consume some text";
    case PCRE2_ERROR_PATTERN_TOO_LARGE:
      return "the pattern is too large for its classes, such as \\w, to cover the non-ASCII "
             "characters of this line; split it into smaller patterns, and run each separately";
    default:
      return "the pattern fails on this line: " + pcre2_message(error_);
  }
}

Matcher::Step Matcher::next() {
  if (error_ != 0) return Step::failed;
  if (next_ >= line_.size()) return Step::end;
  const std::uint32_t options = after_empty_ ? PCRE2_NOTEMPTY_ATSTART : 0;
  int found = 0;
  if (scratch_->quick_code != nullptr) {
    found = pcre2_jit_match(scratch_->quick_code, units(subject_), line_.size(), next_, options,
                            scratch_->data.get(), scratch_->quick.get());
    if (found < PCRE2_ERROR_NOMATCH) scratch_->quick_code = nullptr;
  }
  if (scratch_->quick_code == nullptr) {
    const bool is_metered = codes_->metered != nullptr;
    found = pcre2_match((is_metered ? codes_->metered : codes_->utf8).get(), units(subject_),
                        line_.size(), next_, options | PCRE2_NO_UTF_CHECK, scratch_->data.get(),
                        scratch_->metered_context(is_metered));
  }
  if (found == PCRE2_ERROR_NOMATCH) return Step::end;
  if (found < 0) {
    error_ = found;
    return Step::failed;
  }
  groups_set_ = found;
  next_ = offsets_[1];
  after_empty_ = offsets_[0] == offsets_[1];
  return Step::match;
}

}  // namespace untwist
