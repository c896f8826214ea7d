// PCRE2's match limit is reset at each start position, and does not count the characters that a
// repetition consumes. With that limit alone, a long line could take hours. Each pattern is
// therefore compiled in two forms. The quick form has a low match limit, and is used for short
// lines of valid UTF-8. The metered form counts every step through a callout. It is used for all
// other lines, and for those on which the quick form exceeds its limit.

#include "stages/select/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

constexpr std::size_t kLongestQuickLine = 1024;
constexpr std::uint32_t kQuickLimit = 2000;
/// The budget for a line is `kSteps` steps, plus `kStepsPerByte` for each of its bytes.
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

Code compile(std::string_view source, std::uint32_t options) {
  int error = 0;
  PCRE2_SIZE at = 0;
  Code code(pcre2_compile(units(source), source.size(), options, &error, &at, nullptr));
  if (code) return code;
  std::array<PCRE2_UCHAR, 256> words{};
  pcre2_get_error_message(error, words.data(), words.size());
  throw Failure("the pattern {} has an error {}: {}", excerpt(source),
                at < source.size() ? "before " + excerpt(source.substr(at)) : "at its end",
                reinterpret_cast<const char*>(words.data()));
}

/// Returns the JIT-compiled pattern, or null if it cannot be JIT-compiled.
Code machine_code(std::string_view source, std::uint32_t options) {
  int error = 0;
  PCRE2_SIZE at = 0;
  Code code(pcre2_compile(units(source), source.size(), options, &error, &at, nullptr));
  std::size_t size = 0;
  if (code && pcre2_jit_compile(code.get(), PCRE2_JIT_COMPLETE) == 0)
    pcre2_pattern_info(code.get(), PCRE2_INFO_JITSIZE, &size);
  return size > 0 ? std::move(code) : nullptr;
}

}  // namespace

struct Pattern::Codes {
  Code metered;
  // `quick` and `quick_on_ascii` are null if the system does not allow JIT compilation.
  Code quick;
  /// Compiled without UTF-8 decoding, so `.*` is a single jump. Null if the pattern needs UTF-8.
  Code quick_on_ascii;
};

Pattern::Pattern(std::string_view source) {
  // A line contains no LF, so it is harmless to let a dot match LF (PCRE2_DOTALL).
  constexpr std::uint32_t kOptions = PCRE2_UCP | PCRE2_DOTALL | PCRE2_NEVER_BACKSLASH_C;
  Code metered =
      compile(source, kOptions | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_AUTO_CALLOUT);
  pcre2_jit_compile(metered.get(), PCRE2_JIT_COMPLETE);
  codes_ =
      std::make_unique<Codes>(Codes{std::move(metered), machine_code(source, kOptions | PCRE2_UTF),
                                    is_ascii(source) ? machine_code(source, kOptions) : nullptr});
}

Pattern::~Pattern() = default;

std::size_t Pattern::groups() const {
  std::uint32_t count = 0;
  pcre2_pattern_info(codes_->metered.get(), PCRE2_INFO_CAPTURECOUNT, &count);
  return count;
}

std::optional<std::size_t> Pattern::group_named(const std::string& name) const {
  const int number = pcre2_substring_number_from_name(codes_->metered.get(), units(name));
  return number > 0 ? std::optional<std::size_t>(number) : std::nullopt;
}

struct Matcher::Scratch {
  MatchData data;
  MatchContext quick{allocated(pcre2_match_context_create(nullptr))};
  const pcre2_code* quick_code = nullptr;  ///< Null if the current line must be metered.
  MatchContext metered{};                  ///< Created on first use, as is `stack`.
  Owned<pcre2_jit_stack, pcre2_jit_stack_free> stack{};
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

  pcre2_match_context* metered_context() {
    if (metered) return metered.get();
    metered.reset(allocated(pcre2_match_context_create(nullptr)));
    pcre2_set_callout(metered.get(), count_step, this);
    pcre2_set_match_limit(metered.get(), UINT32_MAX);
    pcre2_set_heap_limit(metered.get(), kMaxStack >> 10);
    stack.reset(pcre2_jit_stack_create(32 << 10, kMaxStack, nullptr));
    pcre2_jit_stack_assign(metered.get(), nullptr, stack.get());
    return metered.get();
  }
};

Matcher::Matcher(const Pattern& pattern)
    : codes_(pattern.codes_.get()),
      scratch_(new Scratch{MatchData(
          allocated(pcre2_match_data_create_from_pattern(codes_->metered.get(), nullptr)))}),
      offsets_(pcre2_get_ovector_pointer(scratch_->data.get())) {
  pcre2_set_match_limit(scratch_->quick.get(), kQuickLimit);
}

Matcher::~Matcher() = default;

void Matcher::start(std::string_view line, bool ascii) {
  line_ = line;
  next_ = 0;
  after_empty_ = false;
  const pcre2_code*& quick = scratch_->quick_code = nullptr;
  if (line.size() <= kLongestQuickLine) {
    ascii = ascii || is_ascii(line);
    if (ascii) quick = codes_->quick_on_ascii.get();
    if (quick == nullptr && (ascii || is_utf8(line))) quick = codes_->quick.get();
  }
  scratch_->steps_left = kSteps + kStepsPerByte * line.size();
  scratch_->place = 0;
}

Matcher::Step Matcher::next() {
  if (next_ >= line_.size()) return Step::end;
  const std::uint32_t options = after_empty_ ? PCRE2_NOTEMPTY_ATSTART : 0;
  int found = 0;
  if (scratch_->quick_code != nullptr) {
    found = pcre2_jit_match(scratch_->quick_code, units(line_), line_.size(), next_, options,
                            scratch_->data.get(), scratch_->quick.get());
    if (found < PCRE2_ERROR_NOMATCH) scratch_->quick_code = nullptr;
  }
  if (scratch_->quick_code == nullptr) {
    found = pcre2_match(codes_->metered.get(), units(line_), line_.size(), next_, options,
                        scratch_->data.get(), scratch_->metered_context());
  }
  if (found < 0) return found == PCRE2_ERROR_NOMATCH ? Step::end : Step::over_limit;
  groups_set_ = found;
  next_ = offsets_[1];
  after_empty_ = offsets_[0] == offsets_[1];
  return Step::match;
}

}  // namespace untwist
