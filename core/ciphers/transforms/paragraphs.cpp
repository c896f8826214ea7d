#include "core/ciphers/transforms/paragraphs.hpp"

#include <algorithm>
#include <utility>

#include "core/recipe/parameter.hpp"
#include "core/text/text.hpp"
#include "core/text/unit.hpp"

namespace untwist {
namespace {

class Paragraphs final : public Transform {
 public:
  Paragraphs(std::shared_ptr<const Transform> inner, Direction direction)
      : inner_(std::move(inner)), encodes_(direction == Direction::encode) {}

  bool apply(const Messages& messages, CipherState& state, Buffer& out) const override {
    bool all_good = true;
    Messages one = messages;
    for (Message& message : messages.list) {
      one.list = {&message, 1};
      const std::size_t start = out.size();
      if (separates_paragraphs(message.text)) {
        out.append(message.text);
        end_result(message, true, start, out);
      } else if (!inner_->apply(one, state, out)) {
        all_good = false;
      } else if (encodes_ &&
                 std::ranges::any_of(split_lines(out.view().substr(start)), separates_paragraphs)) {
        all_good = end_result(message, false, start, out);
      }
    }
    return all_good;
  }

  std::string why_bad(const Message& message) const override {
    std::string cause = inner_->why_bad(message);
    if (!cause.empty()) return cause;
    return "the ciphertext has a blank line, so it would not be decoded as one paragraph; give " +
           parameter::unit.ref("line") + " or " + parameter::unit.ref("file");
  }

 private:
  std::shared_ptr<const Transform> inner_;
  bool encodes_;
};

}  // namespace

std::shared_ptr<const Transform> by_paragraphs(std::shared_ptr<const Transform> inner,
                                               Direction direction) {
  return std::make_shared<Paragraphs>(std::move(inner), direction);
}

}  // namespace untwist
