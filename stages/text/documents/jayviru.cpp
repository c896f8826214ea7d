// The `jayviru` document: a count, the key, and that many messages.

#include <algorithm>
#include <array>

#include "core/ciphers/jayviru.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "stages/text/document.hpp"
#include "stages/text/inversion_watch.hpp"

namespace untwist {
namespace {

constexpr std::uint64_t kStatementCount = 150;
constexpr std::size_t kStatementWords = 3500;

std::optional<std::string> jayviru_breach(std::string_view message) {
  std::size_t words = 0;
  for (std::size_t i = 0; i < message.size(); ++i) {
    if (is_blank(message[i])) continue;
    if (!is_lower(message[i])) {
      return fmt::format("the message has {}; the statement allows only a to z and blanks",
                         character_at(message, i));
    }
    if (i == 0 || is_blank(message[i - 1])) ++words;
  }
  if (words <= kStatementWords) return std::nullopt;
  return fmt::format("the message has {} words, over the statement's {}", words, kStatementWords);
}

class JayviruDocument final : public Decoder {
 public:
  explicit JayviruDocument(DocumentOptions options)
      : options_(std::move(options)), watch_(!options_.inverted) {}

  void decode(const Lines& lines, Results& results) override {
    for (std::size_t i = 0; i < lines.size() && state() <= State::ended;) {
      take(lines[i], lines.number(i), results);
      ++i;
      if (due_ == Due::message && remaining_ == 0) end_document(results);
    }
  }

  void finish(std::uint64_t last_line, Results& results) override {
    if (state() != State::reading || due_ == Due::count) return;
    if (due_ == Due::key) {
      return results.note({Severity::error, last_line, "the input ends before the document's key"});
    }
    watch_.conclude(*key_, results);
    results.note({Severity::verdict, last_line,
                  fmt::format("the input ends after {} of the {} that the document announces",
                              count_ - remaining_, counted(count_, "message"))});
  }

  /// The lines that are not blank.
  std::uint64_t tally(const Lines& lines) const override {
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      count += *lines.bounds[i] > ' ' || !is_blank(lines[i]) ? 1 : 0;
    }
    return count;
  }

  std::unique_ptr<Decoder> split(const Lines& /*lines*/, std::uint64_t tally) override {
    if (due_ != Due::message || tally >= remaining_ || watch_.is_active()) return nullptr;
    auto before = std::make_unique<JayviruDocument>(*this);
    remaining_ -= tally;
    return before;
  }

 private:
  enum class Due : std::uint8_t { count, key, message };

  void take(std::string_view line, std::uint64_t number, Results& results) {
    const std::string_view text = trim(line);
    if (text.empty()) return;
    if (state() == State::ended) return overrun(number, results);
    if (due_ == Due::message) return take_message(line, number, results);
    try {
      due_ == Due::count ? take_count(text, number, results) : take_key(text);
    } catch (const Failure& failure) {
      set_state(State::over);
      results.note({Severity::error, number, failure.what()});
    }
  }

  void take_count(std::string_view text, std::uint64_t number, Results& results) {
    const auto count = parse_unsigned(text);
    if (!count) {
      throw Failure(
          "a document starts with its number of messages, not {}; for messages without "
          "a header, give --key",
          excerpt(text));
    }
    count_ = remaining_ = *count;
    due_ = Due::key;
    if (options_.strict && count_ > kStatementCount) {
      results.note(
          {Severity::finding, number,
           fmt::format("the count {} is over the statement's {}", count_, kStatementCount)});
    }
  }

  void take_key(std::string_view text) {
    const KeyOptions options{.key = std::string(text), .inverted = options_.inverted};
    key_ = std::make_shared<const Key>(jayviru::make_key(options, Direction::decode));
    due_ = Due::message;
  }

  void take_message(std::string_view line, std::uint64_t number, Results& results) {
    const std::string_view message = trim(line);
    if (auto cause = options_.strict ? jayviru_breach(message) : std::nullopt) {
      --remaining_;
      return results.reject(line, number, std::move(*cause));
    }
    Message whole{message};
    Carry none;
    results.map(*key_->transform, whole, false, *options_.kernels, none, number,
                {key_->spelling.key_text()});
    watch_.see(message, *key_, results);
    --remaining_;
  }

  void end_document(Results& results) {
    watch_.conclude(*key_, results);
    due_ = Due::count;
    if (!options_.concatenated) set_state(State::ended);
  }

  DocumentOptions options_;
  InversionWatch watch_;
  Due due_ = Due::count;
  std::uint64_t count_ = 0;
  std::uint64_t remaining_ = 0;
  std::shared_ptr<const Key> key_;
};

}  // namespace

std::unique_ptr<Decoder> jayviru_document(const DocumentOptions& options) {
  return std::make_unique<JayviruDocument>(options);
}

}  // namespace untwist
