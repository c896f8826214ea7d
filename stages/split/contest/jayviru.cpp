// The `jayviru` contest format: a count, the key, and that many messages.

#include <algorithm>
#include <limits>

#include "core/ciphers/jayviru.hpp"
#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/split/contest/contest_format.hpp"

namespace untwist {
namespace {

constexpr std::uint64_t kStatementCount = 150;
constexpr std::size_t kStatementWords = 3500;

constexpr AsciiSet kLowerCaseLetters(is_lower);
constexpr AsciiSet kLowerCaseLettersAndBlanks([](char c) { return is_lower(c) || is_blank(c); });

bool suits_jayviru(std::string_view message, const Kernels& kernels) {
  return kernels.span(kLowerCaseLettersAndBlanks, message) == message.size() &&
         (message.size() <= 2 * kStatementWords ||
          kernels.count_runs(kLowerCaseLetters, message) <= kStatementWords);
}

std::string jayviru_violation(std::string_view message, const Kernels& kernels) {
  if (const std::size_t at = kernels.span(kLowerCaseLettersAndBlanks, message);
      at < message.size()) {
    return fmt::format("the message has {}; the contest allows only a to z and blanks",
                       character_at(message, at));
  }
  return fmt::format("the message has {} words, over the contest's limit of {}",
                     kernels.count_runs(kLowerCaseLetters, message), kStatementWords);
}

class JayviruFramer final : public Framer {
 public:
  explicit JayviruFramer(ContestOptions options) : options_(std::move(options)) {
    // Reject a malformed option now. Whether the count is too high is known only once the key has
    // been read from the input.
    jayviru::inverted_count(options_.key[jayviru::kInverted],
                            std::numeric_limits<std::size_t>::max());
  }

  void finish(std::uint64_t last_line, Batch& batch) override {
    if (state_ != InputState::reading || due_ == Due::count) return;
    if (due_ == Due::key) {
      return batch.report(
          {Severity::fatal, last_line, "the contest input ends before its key line"});
    }
    batch.report({Severity::input_error, last_line,
                  fmt::format("the input ends after {} of the {} that it announces",
                              count_ - remaining_, counted(count_, "message"))});
  }

  /// Counts the lines that are not blank.
  std::uint64_t tally(const LineRange& range) const override {
    const auto& lines = std::get<Lines>(range);
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      count += *lines.bounds[i] > ' ' || !is_blank(lines[i]) ? 1 : 0;
    }
    return count;
  }

  std::unique_ptr<Framer> split(const LineRange& /*range*/, std::uint64_t tally) override {
    if (due_ != Due::message || tally >= remaining_) return nullptr;
    auto before = std::make_unique<JayviruFramer>(*this);
    remaining_ -= tally;
    return before;
  }

  InputState state() const override { return state_; }

 private:
  enum class Due : std::uint8_t { count, key, message };

  std::size_t take(const Lines& lines, Batch& batch) override {
    if (state_ > InputState::ended) return lines.size();
    std::size_t taken = 1;
    if (due_ == Due::message) {
      taken =
          take_messages(lines.slice(0, std::min<std::uint64_t>(lines.size(), remaining_)), batch);
    } else if (!is_blank(lines[0])) {
      take_header(trim(lines[0]), lines.number(0), batch);
    }
    batch.key = key_.get();
    if (due_ == Due::message && remaining_ == 0) end_input(batch);
    return taken;
  }

  std::size_t take_messages(const Lines& lines, Batch& batch) {
    const auto is_message = [](std::size_t, std::string_view line, Message& message) {
      if (is_trimmed(line)) [[likely]]
        return true;
      return !(message.text = trim(line)).empty();
    };
    const Kernels& kernels = *options_.kernels;
    const auto is_allowed = [&](std::size_t i, std::string_view line, Message& message) {
      return is_message(i, line, message) && suits_jayviru(message.text, kernels);
    };
    const std::size_t run =
        options_.strict ? batch.add_run(lines, is_allowed) : batch.add_run(lines, is_message);
    remaining_ -= run;
    if (run == 0 && !is_blank(lines[0])) {
      --remaining_;
      batch.reject({lines[0]}, lines.number(0),
                   [&] { return jayviru_violation(trim(lines[0]), kernels); });
    }
    return std::max<std::size_t>(run, 1);
  }

  void take_header(std::string_view text, std::uint64_t number, Batch& batch) {
    if (state_ == InputState::ended) {
      state_ = InputState::trailing_text;
      return batch.report(text_after_end(number));
    }
    try {
      due_ == Due::count ? take_count(text, number, batch) : take_key(text);
    } catch (const Failure& failure) {
      state_ = InputState::aborted;
      batch.report({Severity::fatal, number, failure.what()});
    }
  }

  void take_count(std::string_view text, std::uint64_t number, Batch& batch) {
    const auto count = parse_unsigned(text);
    if (!count) {
      throw Failure(
          "a contest input starts with its number of messages, not {}; for messages without "
          "a header, give {}",
          excerpt(text), parameter::key.ref());
    }
    count_ = remaining_ = *count;
    due_ = Due::key;
    if (options_.strict && count_ > kStatementCount) {
      batch.report({Severity::record_error, number,
                    fmt::format("the message count {} is over the contest's limit of {}", count_,
                                kStatementCount)});
    }
  }

  void take_key(std::string_view text) {
    // If spaces were allowed, a missing key line would go unnoticed, because the first message
    // would be read as the key.
    if (text.find(' ') != std::string_view::npos)
      throw Failure("the key {} contains ' '; use only the letters a to z", excerpt(text));
    KeyOptions options = options_.key;
    options[parameter::key] = text;
    key_ = std::make_shared<const Key>(jayviru::cipher.key(options, Direction::decode));
    due_ = Due::message;
  }

  void end_input(Batch& batch) {
    batch.ends_key = true;
    batch.close();
    due_ = Due::count;
    if (!options_.concatenated) state_ = InputState::ended;
  }

  const ContestOptions options_;
  InputState state_ = InputState::reading;
  Due due_ = Due::count;
  std::uint64_t count_ = 0;
  std::uint64_t remaining_ = 0;
  std::shared_ptr<const Key> key_;
};

class JayviruWriter final : public CorpusWriter {
 public:
  /// The key has 4 to 10 letters, or as many as `--inverted` needs.
  JayviruWriter(KeyOptions options, Random& random) {
    constexpr std::uint64_t kLongestKey = 1 << 20;
    const std::uint64_t inverted =
        parse_unsigned(options[jayviru::kInverted].value_or("")).value_or(0);
    const std::size_t length = std::clamp(inverted, 4 + random.below(7), kLongestKey);
    options[parameter::key] = jayviru::cipher.random_key({random, options, 0, length});
    key_ = jayviru::cipher.key(options, Direction::encode);
  }

  bool announces_count() const override { return true; }
  std::string header(std::uint64_t records) const override {
    return fmt::format("{}\n{}\n", records, key_.options.key_text());
  }
  void add(std::string_view plaintext, Random& /*random*/, Buffer& out) override {
    add_line({plaintext}, *key_.transform, out);
  }

 private:
  Key key_;
};

}  // namespace

constinit const ContestFormat jayviru_format{
    .cipher = &jayviru::cipher,
    .framer = [](const ContestOptions& options) -> std::unique_ptr<Framer> {
      return std::make_unique<JayviruFramer>(options);
    },
    .writer = [](const KeyOptions& options, Random& random) -> std::unique_ptr<CorpusWriter> {
      return std::make_unique<JayviruWriter>(options, random);
    },
};

}  // namespace untwist
