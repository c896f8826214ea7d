// The `affine53` document: records of a message and then a key line.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/ciphers/affine53.hpp"
#include "stages/text/document.hpp"

namespace untwist {
namespace {

using affine53::is_key_line;

/// The part of the document's grammar that says which lines belong together.
///
/// A blank line is a message only if a key line comes right after it, so it waits too, but gives
/// way to any other line without complaint.
struct Pairing {
  enum class Waiting : std::uint8_t { nothing, blank, message };

  /// Takes the next line, and calls `record` if it is the key of the waiting message, or `lost` if
  /// it shows that the waiting message has none.
  template <typename Record, typename Lost>
  void take(std::string_view line, std::uint64_t line_number, Record record, Lost lost) {
    if (waiting != Waiting::nothing && is_key_line(line)) {
      record();
      waiting = Waiting::nothing;
      return;
    }
    const bool blank = is_blank(line);
    if (waiting == Waiting::message) {
      if (blank) return;
      lost();
    }
    waiting = blank ? Waiting::blank : Waiting::message;
    message = line;
    number = line_number;
  }

  Waiting waiting = Waiting::nothing;
  std::string_view message;
  std::uint64_t number = 0;
};

class Affine53Document final : public Decoder {
 public:
  explicit Affine53Document(DocumentOptions options) : options_(std::move(options)) {}

  void decode(const Lines& lines, Results& results) override {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      pairing_.take(
          lines[i], lines.number(i), [&] { decode_record(lines[i], lines.number(i), results); },
          [&] { reject_keyless(results); });
    }
    keep_waiting_message();
  }

  void finish(std::uint64_t /*last_line*/, Results& results) override {
    if (pairing_.waiting == Pairing::Waiting::message) reject_keyless(results);
  }

  /// A line that is neither blank nor laid out as a key is a message, whatever came before it. So
  /// only the lines from the last such one on need pairing.
  std::unique_ptr<Decoder> split(const Lines& lines, std::uint64_t /*tally*/) override {
    auto before = std::make_unique<Affine53Document>(*this);
    std::size_t i = lines.size();
    while (i > 0) {
      --i;
      if (!is_blank(lines[i]) && !is_key_line(lines[i])) break;
    }
    for (; i < lines.size(); ++i) pairing_.take(lines[i], lines.number(i), [] {}, [] {});
    keep_waiting_message();
    return before;
  }

 private:
  void decode_record(std::string_view key_line, std::uint64_t number, Results& results) const {
    const std::string_view message = pairing_.message;
    const auto key = affine53::solve(key_line);
    if (!key)
      return results.reject(fmt::format("{}\n{}", message, key_line), number,
                            affine53::why_unsolved(key_line));
    if (options_.strict && rejected_by_statement(key_line, results)) return;

    if (pairing_.waiting == Pairing::Waiting::blank) {
      results.note({Severity::warning, pairing_.number,
                    "this blank line is read as a message, because a key line follows it"});
    }
    if (key_line.size() < affine53::kKeyLine) {
      results.note({Severity::warning, number, affine53::padding_warning(key_line)});
    }
    Message whole{message, affine53::index_of(*key)};
    Carry none;
    results.map(*affine53::decryptions(), whole, false, *options_.kernels, none, pairing_.number,
                {affine53::key_text(*key)});
  }

  bool rejected_by_statement(std::string_view key_line, Results& results) const {
    const std::string_view message = pairing_.message;
    const auto is_symbol = [](char c) { return is_letter(c) || c == ' '; };
    const std::size_t at = std::ranges::find_if_not(message, is_symbol) - message.begin();
    if (at == message.size()) return false;
    results.reject(fmt::format("{}\n{}", message, key_line), pairing_.number,
                   fmt::format("the message has {}; the statement allows only letters and spaces",
                               character_at(message, at)));
    return true;
  }

  void reject_keyless(Results& results) const {
    results.reject(pairing_.message, pairing_.number,
                   "no key line such as 'h n A z' follows this message; for messages without "
                   "key lines, give --key or --pairs");
  }

  /// Copies the waiting message, if any, out of lines that are about to go away.
  void keep_waiting_message() {
    if (kept_ && pairing_.waiting != Pairing::Waiting::nothing &&
        pairing_.message.data() == kept_->view().data()) {
      return;
    }
    kept_.reset();
    if (pairing_.waiting == Pairing::Waiting::nothing) return;
    auto copy = std::make_shared<Buffer>();
    copy->append(pairing_.message);
    pairing_.message = copy->view();
    kept_ = std::move(copy);
  }

  DocumentOptions options_;
  Pairing pairing_;
  std::shared_ptr<const Buffer> kept_;
};

}  // namespace

std::unique_ptr<Decoder> affine53_document(const DocumentOptions& options) {
  return std::make_unique<Affine53Document>(options);
}

}  // namespace untwist
