#include "pipeline/job/archived_answers.hpp"

#include <array>
#include <utility>

#include "core/error.hpp"

namespace untwist {

ArchivedAnswers::ArchivedAnswers(Input archive, std::string suffix,
                                 ArchiveWalk::ChooseUse choose_use, const Stop& stop)
    : archive_(std::move(archive)),
      suffix_(std::move(suffix)),
      choose_use_(std::move(choose_use)),
      stop_(&stop) {
  archive_.wanted_member.clear();
}

std::unique_ptr<Source> ArchivedAnswers::open(const std::string& name) {
  if (archive_.kind == Input::Kind::live)
    throw Failure("--check reads an archive twice, so save it to a file");
  if (const auto passed = passed_.find(name); passed != passed_.end()) {
    if (auto content = std::exchange(passed->second, std::nullopt)) {
      current_ = std::move(*content);
      kept_size_ -= current_.size();
      return std::make_unique<StringSource>(current_);
    }
    walk_.reset();
  }
  for (Input member = archive_; !walk_ || walk_->has_more();) {
    if (!walk_) walk_.emplace(everything_, choose_use_, *stop_);
    std::optional<TextSource> source = walk_->open(member);
    if (!member.name.ends_with(suffix_)) continue;
    std::optional<std::string>& kept = passed_[member.name];
    if (member.name == name && source) return std::move(source->text);
    if (member.name == name && member.diagnostic) throw Failure("{}", member.diagnostic->text);
    if (source && !kept) keep(member.name, *source->text);
  }
  return nullptr;
}

void ArchivedAnswers::keep(const std::string& name, Source& source) {
  std::string content;
  try {
    for (std::array<char, 4096> block; const std::size_t size = source.read(block);) {
      content.append(block.data(), size);
      if (kept_size_ + content.size() > kMaxKept) return;
    }
  } catch (const Failure&) {
    return;  // If this answer is needed, it is read again, and the error is reported then.
  }
  kept_size_ += content.size();
  passed_[name] = std::move(content);
}

}  // namespace untwist
