#include "core/recipe/text_mapper.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace untwist {
namespace {

constexpr std::size_t kUsualPieces = 16;

/// Takes the first message off `text`. It is one line or several, without the last one's ending.
TextLine take_message(std::string_view& text, Unit unit, LineEndings endings) {
  TextLine message = take_line(text, endings);
  const auto ends_paragraph = [unit](const TextLine& line) {
    return unit == Unit::paragraph && separates_paragraphs(line.content);
  };
  if (unit == Unit::line || ends_paragraph(message)) return message;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const TextLine next = take_line(rest, endings);
    if (ends_paragraph(next)) break;
    message = {{message.content.begin(), next.content.end()}, next.ending};
  }
  return message;
}

/// Appends `result` with the line endings of `original`, if the cipher has kept its lines.
void append_with_endings(std::string_view result, std::string_view original, LineEndings endings,
                         Buffer& out) {
  std::vector<std::string_view> found;
  while (!original.empty()) found.push_back(take_line(original, endings).ending);
  if (found.back().empty() || (found.back() == "\r" && endings != LineEndings::any))
    found.pop_back();
  if (std::ranges::count(result, '\n') == std::ssize(found)) {
    for (const std::string_view ending : found) {
      out.append(take_line(result, LineEndings::lf_only).content);
      out.append(ending);
    }
  }
  out.append(result);
}

}  // namespace

TextMapper::TextMapper(std::string_view text, const Kernels& kernels, Unit unit)
    : rules_{.unit = unit, .on_bad = OnBad::fill} {
  own_text_.append(text);
  own_message_ = {own_text_.view()};
  assign({{&own_message_, 1}, false, &kernels, text.find('\n') == std::string_view::npos});
}

void TextMapper::assign(const Messages& texts) {
  texts_ = texts.list;
  messages_ = texts;
  messages_.keeps_crs = rules_.keeps_crs;
  const bool has_lines = rules_.unit && !(texts.single_lines && (texts.ascii || rules_.exact));
  is_split_ = has_lines || (rules_.blanks != Blanks::transformed &&
                            !std::ranges::all_of(texts_, is_trimmed, &Message::text));
  if (!is_split_) return;
  pieces_.clear();
  frames_.clear();
  copies_.clear();
  firsts_.reserve(texts_.size() + 1);
  firsts_.assign(1, 0);
  pieces_.reserve(kUsualPieces);
  frames_.reserve(kUsualPieces);
  for (const Message& text : texts_) {
    split(text);
    firsts_.push_back(pieces_.size());
  }
  messages_.list = pieces_;
  messages_.single_lines |= rules_.unit == Unit::line;
}

void TextMapper::split(const Message& text) {
  std::string_view rest = text.text;
  if (!rules_.unit) return add(text, {rest.substr(0, 0), rest.substr(rest.size())});
  const LineEndings endings = rules_.exact    ? LineEndings::lf_only
                              : line_endings_ ? *line_endings_
                                              : line_endings_of(rest);
  do {
    const auto [content, ending] = take_message(rest, *rules_.unit, endings);
    const std::string_view message = rules_.exact ? content : without_bom(content);
    add({message, text.key}, {{content.begin(), message.begin()}, ending, endings});
  } while (!rest.empty());
}

void TextMapper::add(Message message, Frame frame) {
  if (rules_.blanks != Blanks::transformed) message.text = trim(message.text);
  if (rules_.blanks == Blanks::copied) {
    frame.before = {frame.before.begin(), message.text.begin()};
    frame.after = {message.text.end(), frame.after.end()};
  }
  const bool has_several_lines = rules_.unit && rules_.unit != Unit::line;
  if (has_several_lines && !rules_.exact && message.text.find('\r') != std::string_view::npos) {
    frame.original = message.text;
    copies_.emplace_back().append(with_lf_endings(message.text, frame.endings));
    message.text = copies_.back().view();
  }
  pieces_.push_back(message);
  frames_.push_back(frame);
}

bool TextMapper::apply_to_pieces(std::size_t first, std::size_t last, const Transform& transform,
                                 CipherState& state, Buffer& out) {
  Messages messages = messages_;
  messages.list = messages.list.subspan(firsts_[first], firsts_[last] - firsts_[first]);
  results_.clear();
  transform.apply(messages, state, results_);
  std::string_view results = results_.view();
  bool all_good = true;
  for (std::size_t text = first; text < last; ++text) {
    const std::size_t start = out.size();
    const bool good = join(text, results, out);
    end_result(texts_[text], good || rules_.on_bad != OnBad::drop, start, out);
    all_good &= good;
  }
  return all_good;
}

bool TextMapper::join(std::size_t text, std::string_view& results, Buffer& out) {
  bool good = true;
  for (std::size_t i = firsts_[text]; i < firsts_[text + 1]; ++i) {
    const Message& piece = pieces_[i];
    const Frame& frame = frames_[i];
    const std::string_view result = take_result(piece, results);
    const bool is_bad = piece.result_size == Message::kBad;
    good &= !is_bad;
    if (!good && rules_.on_bad != OnBad::fill) continue;
    if (!frame.before.empty()) out.append(frame.before);
    if (is_bad) std::fill_n(out.extend(piece.text.size()), piece.text.size(), '#');
    frame.original.empty() ? out.append_padded(result)
                           : append_with_endings(result, frame.original, frame.endings, out);
    // A byte code can decode to a whole line, which needs no second ending.
    if (!result.ends_with('\n') || piece.text.ends_with('\n')) out.append_padded(frame.after);
  }
  return good;
}

const Message& TextMapper::bad_message(std::size_t text) const {
  if (!is_split_) return texts_[text];
  return *std::ranges::find(std::span(pieces_).subspan(firsts_[text]), Message::kBad,
                            &Message::result_size);
}

std::string_view TextMapper::map(const Transform& transform, CipherState& state) {
  own_result_.resize(0);
  texts_ = {&own_message_, 1};  // The mapper may have been moved.
  was_good_ = apply(0, 1, transform, state, own_result_);
  if (was_good_ || is_split_) return own_result_.view().substr(0, own_message_.result_size);
  const std::size_t size = own_text_.size();
  return {std::fill_n(own_result_.room(size), size, '#') - size, size};
}

std::vector<std::string> TextMapper::results() const {
  std::string_view rest = (is_split_ ? results_ : own_result_).view();
  if (!is_split_) return {std::string(take_result(own_message_, rest))};
  std::vector<std::string> all;
  all.reserve(pieces_.size());
  for (const Message& piece : pieces_) all.emplace_back(take_result(piece, rest));
  return all;
}

std::size_t TextMapper::bad_size() const {
  if (!is_split_) return was_good_ ? 0 : own_text_.size();
  std::size_t size = 0;
  for (const Message& piece : pieces_)
    size += piece.result_size == Message::kBad ? piece.text.size() : 0;
  return size;
}

}  // namespace untwist
