#include "core/recipe/recipe_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "core/recipe/accent_check.hpp"

namespace untwist {
namespace {

TextMapper::Rules truncating(TextMapper::Rules rules) {
  rules.on_bad = TextMapper::OnBad::truncate;
  return rules;
}

/// Makes a stream of any transform, by holding bytes back until they are whole messages.
class BufferedStream final : public Stream {
 public:
  BufferedStream(const Key& key, Direction direction, TextMapper::Rules rules, CipherState state,
                 std::uint64_t max_message, const Kernels& kernels)
      : key_(&key),
        encodes_(direction == Direction::encode),
        mapper_(truncating(rules)),
        is_by_line_(rules.unit == Unit::line),
        exact_(rules.exact),
        state_(std::move(state)),
        max_message_(max_message),
        kernels_(&kernels) {}

  bool write(std::string_view piece, Buffer& out) override {
    detector_.add(piece);
    const std::size_t whole = whole_lines_in(piece);
    if (whole > 0) {
      held_.append(piece.substr(0, whole));
      if (!transform_held(out)) return false;
    }
    held_.append(piece.substr(whole));
    // The held bytes may end in the CRLF of a message that just fits.
    return held_.size() <= 2 || held_.size() - 2 <= max_message_ || fail_too_long();
  }

  bool finish(Buffer& out) override { return held_.empty() || transform_held(out); }
  StreamError error() const override { return {cause_}; }

 private:
  /// Returns the size of the lines that `piece` completes. A final CR may be half of a CRLF.
  std::size_t whole_lines_in(std::string_view piece) const {
    if (!is_by_line_) return 0;
    if (piece.ends_with('\r')) piece.remove_suffix(1);
    const bool cr_ends_line = !exact_ && detector_.endings() == LineEndings::any;
    return piece.find_last_of(cr_ends_line ? "\r\n" : "\n") + 1;
  }

  bool transform_held(Buffer& out) {
    Message text{held_.view()};
    mapper_.set_line_endings(detector_.endings());
    mapper_.assign({{&text, 1}, false, kernels_});
    const auto is_too_long = [this](const Message& message) {
      return message.text.size() > max_message_;
    };
    if (std::ranges::any_of(mapper_.messages().list, is_too_long)) return fail_too_long();
    const std::size_t start = out.size();
    const bool good = mapper_.apply(0, 1, *key_->transform, state_, out);
    out.resize(out.size() - sizeof kSeparator);
    if (auto accent =
            encodes_ ? find_composing_accent(*key_, out.view().substr(start)) : std::nullopt) {
      out.resize(start + accent->offset);
      cause_ = std::move(accent->cause);
      return false;
    }
    if (!good) cause_ = key_->transform->why_bad(mapper_.bad_message(0));
    held_.clear();
    return good;
  }

  bool fail_too_long() {
    cause_ = fmt::format("a message for this step is longer than {} bytes; {} raises that limit",
                         max_message_, option_ref("max-line"));
    return false;
  }

  const Key* key_;
  bool encodes_;
  TextMapper mapper_;
  bool is_by_line_;
  bool exact_;
  LineEndingDetector detector_;
  CipherState state_;
  std::uint64_t max_message_;
  const Kernels* kernels_;
  Buffer held_;
  std::string cause_;
};

}  // namespace

RecipeStream::RecipeStream(std::shared_ptr<const Recipe> recipe, std::uint64_t max_message,
                           const Kernels& kernels, std::vector<CipherState> states)
    : recipe_(std::move(recipe)) {
  states.resize(recipe_->steps.size());
  for (std::size_t order = 0; order < states.size(); ++order) {
    const std::size_t index = recipe_->index_at(order);
    const Key& key = *recipe_->steps[index].key;
    const TextMapper::Rules rules = recipe_->rules_for(index);
    std::unique_ptr<Stream> stream = rules.unit ? nullptr : key.transform->stream(kernels);
    if (!stream)
      stream = std::make_unique<BufferedStream>(key, recipe_->direction, rules,
                                                std::move(states[order]), max_message, kernels);
    stages_.push_back({std::move(stream)});
  }
}

// What a step has written before its fault still goes through the later steps. So the output and
// the fault that is reported do not depend on where the pieces were cut.
bool RecipeStream::run(std::string_view piece, bool is_last, Buffer& out) {
  bool all_good = true;
  for (std::size_t order = 0; order < stages_.size(); ++order) {
    Stage& stage = stages_[order];
    stage.output.clear();
    Buffer& output = order + 1 < stages_.size() ? stage.output : out;
    if (!stage.stream->write(piece, output) ||
        (is_last && all_good && !stage.stream->finish(output))) {
      all_good = false;
      failed_stage_ = order;
    }
    piece = stage.output.view();
  }
  return all_good;
}

StreamError RecipeStream::error() const {
  const auto [cause, position] = stages_[failed_stage_].stream->error();
  return {recipe_->step_error(recipe_->index_at(failed_stage_), cause),
          failed_stage_ == 0 ? position : std::nullopt};
}

}  // namespace untwist
