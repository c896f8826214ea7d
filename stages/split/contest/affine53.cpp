// The `affine53` contest format, in which each record is a message line followed by a key line.

#include <fmt/core.h>

#include <algorithm>

#include "core/ciphers/affine53.hpp"
#include "stages/split/contest/contest_format.hpp"

namespace untwist {
namespace {

using affine53::is_key_line;

/// The state machine that pairs each message with its key line.
///
/// A blank line is a message only if a key line directly follows it. So it is kept pending like a
/// message, but any other line replaces it without an error.
struct Pairing {
  enum class Waiting : std::uint8_t { nothing, blank, message };

  /// Consumes the next line. Calls `paired` if it is the key line of the pending message, or `lost`
  /// if it shows that the pending message has no key line.
  template <typename Paired, typename Lost>
  void take(std::string_view line, std::uint64_t line_number, Paired paired, Lost lost) {
    if (waiting != Waiting::nothing && is_key_line(line)) {
      paired();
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

constexpr AsciiSet kLettersAndSpace([](char c) { return is_letter(c) || c == ' '; });

const Key& keys_of_pairs() {
  static const Key key{
      .transform = affine53::all_keys(Direction::decode),
      .alphabet = affine53::alphabet(),
      .spell_number = [](std::uint64_t index) { return spell_affine(affine53::key_at(index)); }};
  return key;
}

class Affine53Framer final : public Framer {
 public:
  explicit Affine53Framer(const ContestOptions& options)
      : strict_(options.strict), kernels_(options.kernels) {}

  void keep_unfinished() override {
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

  void finish(std::uint64_t /*last_line*/, Batch& batch) override {
    if (pairing_.waiting == Pairing::Waiting::message) reject_keyless(batch);
  }

  /// A line that is neither blank nor in the form of a key line is a message, whatever came before
  /// it. So the state depends only on the last such line and those after it.
  std::unique_ptr<Framer> split(const LineRange& range, std::uint64_t /*tally*/) override {
    const auto& lines = std::get<Lines>(range);
    auto before = std::make_unique<Affine53Framer>(*this);
    std::size_t i = lines.size();
    while (i > 0) {
      --i;
      if (!is_blank(lines[i]) && !is_key_line(lines[i])) break;
    }
    for (; i < lines.size(); ++i) pairing_.take(lines[i], lines.number(i), [] {}, [] {});
    keep_unfinished();
    return before;
  }

 private:
  std::size_t take(const Lines& lines, Batch& batch) override {
    batch.key = &keys_of_pairs();
    const auto is_canonical = [lines](std::size_t i, std::string_view text, Message& message) {
      const std::string_view key_line = lines[i + 1];
      if (key_line.size() != affine53::kKeyLine || !affine53::has_separators(key_line) ||
          is_blank(text)) [[unlikely]]
        return false;
      const auto key = affine53::solve(key_line);
      if (key) message.key = affine53::index_of(*key);
      return key.has_value();
    };
    const auto is_allowed = [is_canonical, this](std::size_t i, std::string_view text,
                                                 Message& message) {
      return is_canonical(i, text, message) && allowed_start(text) == text.size();
    };
    if (pairing_.waiting == Pairing::Waiting::nothing) {
      const std::size_t run =
          strict_ ? batch.add_run<2>(lines, is_allowed) : batch.add_run<2>(lines, is_canonical);
      if (run > 0) return run;
    }
    pairing_.take(
        lines[0], lines.number(0), [&] { take_key_line(lines[0], lines.number(0), batch); },
        [&] { reject_keyless(batch); });
    return 1;
  }

  void take_key_line(std::string_view key_line, std::uint64_t number, Batch& batch) const {
    const std::string_view message = pairing_.message;
    const auto key = affine53::solve(key_line);
    if (!key)
      return batch.reject({message, key_line}, number,
                          [&] { return affine53::why_unsolved(key_line); });
    if (strict_ && allowed_start(message) < message.size()) {
      return batch.reject({message, key_line}, pairing_.number, [&] {
        return fmt::format("the message has {}; the contest allows only letters and spaces",
                           character_at(message, allowed_start(message)));
      });
    }

    batch.add({message, pairing_.number}, {message, affine53::index_of(*key)});
    if (pairing_.waiting == Pairing::Waiting::blank) {
      batch.report({Severity::warning, pairing_.number,
                    "this blank line is read as a message, because a key line follows it"});
    }
    if (key_line.size() < affine53::kKeyLine)
      batch.report({Severity::warning, number, affine53::padding_warning(key_line)});
  }

  void reject_keyless(Batch& batch) const {
    batch.reject({pairing_.message}, pairing_.number, [] {
      return fmt::format(
          "no key line such as 'h n A z' follows this message; for messages without key lines, "
          "give {} or {}",
          parameter::key.ref(), affine53::kPairs.ref());
    });
  }

  std::size_t allowed_start(std::string_view message) const {
    return kernels_->span(kLettersAndSpace, message);
  }

  bool strict_;
  const Kernels* kernels_;
  Pairing pairing_;
  std::shared_ptr<const Buffer> kept_;
};

/// Appends a key line with two random plaintext-ciphertext pairs, without a line ending.
void append_key_line(Affine key, Random& random, Buffer& out) {
  using affine53::kModulus;
  using affine53::kSymbols;
  const std::size_t first = random.below(kModulus);
  const std::size_t second = (first + 1 + random.below(kModulus - 1)) % kModulus;
  const auto encrypt = [key](std::size_t p) { return kSymbols[(key.a * p + key.b) % kModulus]; };
  const std::array line{kSymbols[first],  ' ', encrypt(first), ' ',
                        kSymbols[second], ' ', encrypt(second)};
  out.append({line.data(), line.size()});
}

class Affine53Writer final : public CorpusWriter {
 public:
  void add(std::string_view plaintext, Random& random, Buffer& out) override {
    const Affine key = random_affine(affine53::kModulus, random);
    add_line({plaintext, affine53::index_of(key)}, *encryptions_, out);
    append_key_line(key, random, out);
    out.append("\n");
  }

 private:
  std::shared_ptr<const Transform> encryptions_ = affine53::all_keys(Direction::encode);
};

}  // namespace

constinit const ContestFormat affine53_format{
    .cipher = &affine53::cipher,
    .framer = [](const ContestOptions& options) -> std::unique_ptr<Framer> {
      return std::make_unique<Affine53Framer>(options);
    },
    .writer = [](const KeyOptions&, Random&) -> std::unique_ptr<CorpusWriter> {
      return std::make_unique<Affine53Writer>();
    },
    .append_record =
        [](std::string_view key, std::string_view ciphertext, Random& random, Buffer& out) {
          out.append(ciphertext);
          out.append("\n");
          append_key_line(parse_affine(key, affine53::kModulus), random, out);
        },
};

}  // namespace untwist
