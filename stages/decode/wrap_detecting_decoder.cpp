#include "stages/decode/wrap_detecting_decoder.hpp"

#include <chrono>
#include <optional>
#include <utility>

#include "core/recipe/wrap_detector.hpp"
#include "stages/decode/deferring_decoder.hpp"

namespace untwist {
namespace {

/// Lines that give the same output in either layout (neutral lines) are decoded immediately. Other
/// lines are buffered until the layout is known, or until a live input times out. After a timeout,
/// or if joining lines is not allowed, each line is decoded as a separate message, and the detector
/// is used only to report that the lines look wrapped.
class WrapDetectingDecoder final : public DeferringDecoder {
 public:
  WrapDetectingDecoder(std::unique_ptr<RecordDecoder> by_line, StreamDecoder::Settings settings,
                       bool may_join)
      : by_line_(std::move(by_line)),
        settings_(std::move(settings)),
        detector_(*settings_.recipe->outer_code()),
        may_join_(may_join) {
    Recipe outer = *settings_.recipe;
    outer.steps.resize(outer.outer_code() - outer.steps.data());
    if (outer.steps.empty()) return;
    outer_steps_.emplace(std::make_shared<const Recipe>(std::move(outer)));
    may_join_ = false;  // The first step decides what a record is.
  }

 private:
  using Layout = WrapDetector::Layout;

  std::size_t look_at(const Lines& lines, Results& results) override {
    std::size_t done = 0;
    while (may_join_ && done < lines.size()) {
      done += take_to_join(lines.from(done), results);
      if (detector_.layout() == Layout::undecided) continue;
      conclude(results);
      return done;
    }
    while (done < lines.size()) {
      detector_.add(inner_line(lines[done], lines.ascii));
      by_line_->decode(lines.slice(done, done + 1), results);
      ++done;
      if (!detector_.is_neutral()) ++watched_lines_;
      const bool is_doubtful =
          detector_.layout() == Layout::wrapped && !detector_.looks_like_records();
      if (is_doubtful || detector_.layout() == Layout::separate ||
          watched_lines_ > WrapDetector::kMaxLines) {
        conclude(results);
        break;
      }
    }
    return done;
  }

  /// Decodes the neutral lines at the start of `lines`, and buffers the next line if the layout is
  /// still undecided. Returns the number of lines consumed.
  std::size_t take_to_join(const Lines& lines, Results& results) {
    if (results.wants_labels()) detector_.hold_full_lines();
    std::size_t neutral = 0;
    for (; neutral < lines.size(); ++neutral) {
      detector_.add(lines[neutral]);
      if (!detector_.is_neutral()) break;
    }
    if (neutral > 0) by_line_->decode(lines.slice(0, neutral), results);
    has_decoded_ |= neutral > 0;
    if (neutral == lines.size()) return neutral;
    // If this line decides the layout, it is not buffered, which avoids copying a long line.
    // Buffered lines that precede a delimited block are not data, so they are dropped.
    if (detector_.layout() != Layout::undecided) {
      if (detector_.layout() == Layout::wrapped && !detector_.width()) held_ = {};
      return neutral;
    }
    held_.add(lines.slice(neutral, neutral + 1), results);
    return neutral + 1;
  }

  /// Returns the line as the recipe's first byte encoding receives it from the steps before it.
  std::string_view inner_line(std::string_view line, bool ascii) {
    if (!outer_steps_) return line;
    Message message{line};
    inner_line_.clear();
    outer_steps_->apply({{{&message, 1}, ascii, settings_.kernels, true}}, inner_line_);
    return inner_line_.view().substr(0, inner_line_.size() - sizeof kSeparator);
  }

  ReadTimeout wait_to_choose(const InputGap& gap, Results& results) override {
    constexpr std::chrono::milliseconds kLongestPause{1000};
    if (held_.empty()) return std::nullopt;
    if (gap.cause != InputGap::Cause::timed_out) return kLongestPause;
    if (detector_.has_wrapped_text()) {
      start(Layout::wrapped, results);
    } else {
      may_join_ = false;
      held_.release(UINT64_MAX, results,
                    [&](const Lines& lines) { by_line_->decode(lines, results); });
    }
    return std::nullopt;
  }

  void conclude(Results& results) override {
    const bool looks_wrapped = detector_.final_layout() == Layout::wrapped;
    if (may_join_ && looks_wrapped) return start(Layout::wrapped, results);
    if ((looks_wrapped && !detector_.looks_like_records()) || detector_.is_inconsistent()) {
      results.report(
          {Severity::input_error, 0,
           fmt::format("some lines look wrapped, but each was decoded separately; give the first "
                       "cipher {} if they are wrapped, or else {}",
                       parameter::unit.ref("file"), parameter::unit.ref("line"))});
    }
    start(Layout::separate, results);
  }

  void start(Layout layout, Results& results) {
    if (layout == Layout::separate) return choose(std::move(by_line_), results);
    const auto joined = std::make_shared<Recipe>(*settings_.recipe);
    joined->steps[0] = joined->steps[0].with_unit(Unit::file, false);
    std::optional<StreamDecoder::Inference> inference;
    if (const auto width = detector_.width()) inference = {*width, !has_decoded_};
    choose(std::make_unique<StreamDecoder>(
               StreamDecoder::Settings{joined, settings_.max_record, settings_.kernels}, inference,
               by_line_->cipher_states()),
           results);
  }

  std::unique_ptr<RecordDecoder> by_line_;
  StreamDecoder::Settings settings_;
  WrapDetector detector_;
  bool may_join_;
  bool has_decoded_ = false;
  std::size_t watched_lines_ = 0;
  std::optional<RecipeRunner> outer_steps_;  ///< The steps before the first byte encoding, if any.
  Buffer inner_line_;
};

}  // namespace

bool may_be_wrapped(const Recipe& recipe) {
  const auto given_unit = [](const Step& step) {
    return step.key ? step.key->options[parameter::unit] : "line";  // As in a contest input.
  };
  return recipe.yields_bytes() && !recipe.on_fields && recipe.unit() == Unit::line &&
         !given_unit(recipe.steps[0]) && given_unit(*recipe.outer_code()) != "line" &&
         recipe.outer_code()->cipher->wrapping.is_possible();
}

std::unique_ptr<Decoder> detecting_wrapping(std::unique_ptr<RecordDecoder> by_line,
                                            StreamDecoder::Settings settings, bool may_join) {
  return std::make_unique<WrapDetectingDecoder>(std::move(by_line), std::move(settings), may_join);
}

}  // namespace untwist
