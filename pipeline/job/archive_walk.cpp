#include "pipeline/job/archive_walk.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

constexpr std::size_t kMaxDepth = 4;

bool is_within(std::string_view path, std::string_view directory) {
  return path.starts_with(directory) && path.substr(directory.size()).starts_with('/');
}

void refuse_unless_file(Input& input, Archive::Member::Kind kind) {
  using enum Archive::Member::Kind;
  if (kind == link) input.refuse(Severity::warning, "skipped: a link");
  if (kind == special) input.refuse(Severity::warning, "skipped: not a regular file");
  if (kind == encrypted)
    input.refuse(Severity::fatal, "this member is encrypted; extract it with its password first");
}

}  // namespace

std::optional<TextSource> ArchiveWalk::open(Input& input) {
  do {
    if (has_more()) input = next_member();
    try {
      if (auto source = input.is_read() ? open_or_enter(input) : std::nullopt) return source;
    } catch (const Failure& failure) {
      input.refuse(Severity::fatal, failure.what());
    }
  } while (has_more() && (input.is_read() || !input.diagnostic));
  return std::nullopt;
}

std::optional<TextSource> ArchiveWalk::open_or_enter(Input& input) {
  const ArchiveUse use = choose_use_(input);
  std::unique_ptr<Source> stored = input.source(*stop_);
  if (input.kind == Input::Kind::file) stored->allow_threads(threads_);
  TextSource source(std::move(stored));
  if (use != ArchiveUse::ignored) source.decompress();
  if (use != ArchiveUse::ignored && is_archive(*source.text)) {
    if (use == ArchiveUse::refused)
      throw Failure("an archive cannot be followed; decode it without --follow");
    enter(input, std::move(source));
    return std::nullopt;
  }
  if (!input.wanted_member.empty()) {
    input.name += '/' + input.wanted_member;
    throw Failure("cannot open: {}", error_text(ENOTDIR));
  }
  if (input.origin == Input::Origin::if_archive) {
    input.kind = Input::Kind::skipped;
    return std::nullopt;
  }
  if (use == ArchiveUse::opened_or_stored && source.is_converted())
    throw Failure(
        "this file is compressed, but is not the archive that its name suggests; give --exact to "
        "read its bytes as they are");
  return source;
}

void ArchiveWalk::enter(const Input& input, TextSource source) {
  if (levels_.size() == kMaxDepth)
    throw Failure("this archive is nested inside {} others, which is too deep; extract it first",
                  kMaxDepth);
  selection_->check_exclusions();
  if (const auto mistake = selection_->mistake_in_globs()) throw Failure("{}", *mistake);
  auto archive = std::make_unique<Archive>(std::move(source), *stop_);
  levels_.push_back({std::make_shared<const Input>(input), std::move(archive)});
}

Input ArchiveWalk::next_member() try {
  Level& level = levels_.back();
  const Input& archive = *level.input;
  while (const auto member = level.archive->next()) {
    if (member->kind == Archive::Member::Kind::directory) continue;
    const std::string path = normal_member_path(member->name);
    if (path.empty()) throw Failure("a member was skipped, because its name is empty or invalid");
    Input input{.name = archive.name + '/' + path,
                .kind = archive.kind,
                .relative_start = archive.relative_start,
                .open = [from = level.archive.get()](const Stop&) { return from->content(); },
                .archive = level.input};
    if (is_within(archive.wanted_member, path)) {
      input.wanted_member = archive.wanted_member.substr(path.size() + 1);
    } else if (const auto origin = select(level, input.name)) {
      input.origin = *origin;
    } else {
      continue;
    }
    if (input.origin != Input::Origin::if_archive) {
      for (Level& each : levels_) each.has_selected = true;
    }
    refuse_unless_file(input, member->kind);
    return input;
  }
  return leave();
} catch (const Failure& failure) {
  Level& level = levels_.back();
  level.has_selected = true;
  Input damaged = *level.input;
  damaged.is_unverified = level.archive->is_unverified();
  damaged.refuse(
      Severity::fatal,
      fmt::format("{}{}", failure.what(),
                  damaged.is_unverified ? ", so its members could not be verified" : ""));
  return damaged;
}

// The rules apply to each directory on the member's path, as they do in a walk of directories.
std::optional<Input::Origin> ArchiveWalk::select(Level& level, const std::string& name) const {
  const Input& archive = *level.input;
  const std::string& wanted = archive.wanted_member;
  const std::string top = wanted.empty() ? archive.name : archive.name + '/' + wanted;
  if (name == top) return Input::Origin::named;
  if (!is_within(name, top)) return std::nullopt;
  for (std::size_t end = top.size(); end < name.size();) {
    const std::size_t start = end + 1;
    end = std::min(name.find('/', start), name.size());
    const std::string path = name.substr(0, end);
    const bool is_hidden = selection_->hides(path.substr(start));
    if (is_hidden || selection_->excludes(path, archive.relative_start) ||
        selection_->excludes(path, archive.name.size() + 1)) {
      level.why_none = is_hidden ? Selection::kAllHidden : Selection::kAllExcluded;
      return std::nullopt;
    }
  }
  const std::string file_name = name.substr(name.rfind('/') + 1);
  if (selection_->includes(file_name)) return Input::Origin::selected;
  level.why_none = selection_->why_not_included(file_name);
  if (selection_->looks_into(file_name)) return Input::Origin::if_archive;
  return std::nullopt;
}

Input ArchiveWalk::leave() {
  const Level level = std::move(levels_.back());
  levels_.pop_back();
  const Input& archive = *level.input;
  Input end{.name = archive.name, .kind = Input::Kind::skipped};
  if (level.has_selected || archive.origin != Input::Origin::named) return end;
  if (!archive.wanted_member.empty() && level.why_none.empty()) {
    end.refuse(Severity::fatal, "this archive has no member " + excerpt(archive.wanted_member));
  } else {
    end.diagnostic = {selection_->severity_if_empty, 0,
                      fmt::format("this archive has no file to read{}", level.why_none)};
  }
  return end;
}

std::uint64_t ArchiveWalk::take_stored_bytes() {
  const std::uint64_t position = has_more() ? levels_[0].archive->stored_position() : 0;
  return position > stored_bytes_ ? position - std::exchange(stored_bytes_, position) : 0;
}

}  // namespace untwist
