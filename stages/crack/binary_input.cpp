#include "stages/crack/binary_input.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/crack/layers/child_node.hpp"
#include "stages/crack/key_change/input_check.hpp"
#include "stages/crack/report.hpp"
#include "stages/decode/stream_decoder.hpp"

namespace untwist {
namespace {

/// Announces the recipe that was found, decodes with it, and checks the plaintext line by line.
class CrackedStream final : public Decoder {
 public:
  CrackedStream(const Solution& best, const CrackSetting& setting)
      : report_{setting.result_of(best), {}},
        stream_({setting.decoding(best).recipe, setting.fields.max_record, setting.kernels,
                 report_.result, std::bind_front(&CrackedStream::check, this)}) {
    if (best.is_doubtful()) {
      report_.errors.push_back(doubt_error(best));
    } else {
      check_.emplace(best, setting.cracker->models(), *setting.kernels);
    }
  }

  void decode(const LineRange& range, Results& results) override {
    report_.flush(results);
    stream_.decode(range, results);
  }
  GapReply on_gap(const InputGap& gap, Results& results) override {
    report_.flush(results);
    return stream_.on_gap(gap, results);
  }
  void finish(std::uint64_t last_line, Results& results) override {
    stream_.finish(last_line, results);
    if (!check_) return;
    check_first(unchecked_.size(), results);
    check_->finish(results);
  }
  InputState state() const override { return stream_.state(); }
  bool needs_each_line() const override { return false; }

 private:
  void check(std::string_view plaintext, Results& results) {
    if (!check_ || check_->has_reported()) return;
    unchecked_ += plaintext;
    const std::size_t lines = unchecked_.rfind('\n') + 1;
    check_first(unchecked_.size() - lines < kCrackSample ? lines : unchecked_.size(), results);
  }

  void check_first(std::size_t size, Results& results) {
    const std::string_view text = std::string_view(unchecked_).substr(0, size);
    check_->add_passage(Excerpt(text, line_), {0, size, 0}, results);
    line_ += std::ranges::count(text, '\n');
    unchecked_.erase(0, size);
  }

  PendingReport report_;
  StreamDecoder stream_;
  std::optional<InputCheck> check_;
  std::string unchecked_;   ///< The plaintext after its last whole line.
  std::uint64_t line_ = 1;  ///< The number of that line in the plaintext.
};

}  // namespace

std::unique_ptr<Decoder> key_for_binary(const CrackSetting& setting, const PeekBytes& peek,
                                        const Executor& executor) {
  const std::string_view start = peek(1).substr(0, kCrackSample);
  if (is_text(whole_characters(start))) return nullptr;
  // Text with a few odd bytes may be live, so it must not wait for more. It is also more likely to
  // be in another encoding than under XOR, so a doubtful result is not used.
  const bool may_be_text = is_mostly_text(start);
  const std::string_view bytes = may_be_text ? start : peek(kWideSample).substr(0, kWideSample);
  const bool is_whole = bytes.size() < (may_be_text ? kCrackSample : kWideSample);
  std::vector<Solution> found =
      setting.cracker->crack_binary(bytes, executor, is_whole ? Extent::whole : Extent::truncated);
  if (found.empty()) return nullptr;
  if (found[0].is_doubtful() && (may_be_text || !is_text(whole_characters(found[0].plaintext))))
    return nullptr;
  if (setting.listing) return listing(std::move(found), setting);
  return std::make_unique<CrackedStream>(found[0], setting);
}

}  // namespace untwist
