#include "stages/read/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdlib>
#include <new>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

constexpr std::size_t kTarBlock = 512;

// The record that ends a zip file. It may be followed by a comment.
constexpr std::string_view kZipEnd = "PK\5\6";
constexpr std::size_t kZipEndSize = 22;
constexpr std::size_t kZipCountAt = 10;
constexpr std::size_t kLongestZipEnd = kZipEndSize + UINT16_MAX;

bool is_zip(Lookahead& source) {
  return source.peek(1).starts_with('P') && source.peek(2).starts_with("PK") &&
         source.peek(3).find_first_of("\3\5\7") == 2 && starts_like_zip(source.peek(4));
}

/// The oldest tar format has no magic number, but every tar archive starts with a header that
/// contains its own checksum. The header's first fields are a name and a mode, each terminated by a
/// NUL, so a line ending within them identifies the input as text.
bool is_tar(Lookahead& source) {
  constexpr std::size_t kNameAndMode = 108;
  constexpr std::size_t kSumAt = 148;
  constexpr std::size_t kSumSize = 8;
  bool named = false;
  for (std::size_t i = 0; i < kNameAndMode; ++i) {
    const std::string_view start = source.peek(i + 1);
    if (start.size() <= i || start[i] == '\n' || start[i] == '\r') return false;
    named |= start[i] == '\0';
  }
  if (!named || source.peek(1)[0] == '\0' || source.peek(kTarBlock).size() < kTarBlock)
    return false;

  std::string header(source.peek(kTarBlock).substr(0, kTarBlock));
  const unsigned long stated = std::strtoul(header.substr(kSumAt, kSumSize).c_str(), nullptr, 8);
  header.replace(kSumAt, kSumSize, kSumSize, ' ');
  unsigned long sum = 0;
  for (const char c : header) sum += static_cast<std::uint8_t>(c);
  return sum == stated;
}

/// libarchive converts names to the character set of the locale, and drops those that do not fit.
/// While this object exists, that character set is UTF-8 on the calling thread.
class Utf8Locale {
 public:
  Utf8Locale() : previous_(uselocale(utf8())) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  static locale_t utf8() {
    static locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
  }

  locale_t previous_;
};

bool has_header(int status) { return status == ARCHIVE_OK || status == ARCHIVE_WARN; }

Archive::Member::Kind kind_of(archive_entry* entry) {
  using enum Archive::Member::Kind;
  const auto type = archive_entry_filetype(entry);
  if (type == AE_IFDIR) return directory;
  if (type == AE_IFLNK || archive_entry_hardlink(entry) != nullptr) return link;
  if (type != AE_IFREG) return special;
  return archive_entry_is_encrypted(entry) != 0 ? encrypted : file;
}

}  // namespace

bool starts_like_zip(std::string_view start) {
  return start.starts_with("PK\3\4") || start.starts_with(kZipEnd) || start.starts_with("PK\7\x08");
}

bool is_archive(Lookahead& source) { return is_zip(source) || is_tar(source); }

class Archive::Content final : public PieceSource {
 public:
  explicit Content(Archive& archive) : archive_(&archive) {}

 private:
  std::string_view next_piece() override {
    while (block_.empty()) {
      const void* data = nullptr;
      std::size_t size = 0;
      const int status = archive_read_data_block(archive_->handle_.get(), &data, &size, &offset_);
      if (status == ARCHIVE_EOF) return {};
      if (status != ARCHIVE_OK) archive_->fail("this member cannot be read");
      block_ = {static_cast<const char*>(data), size};
    }
    // A sparse member has holes between its blocks.
    static constexpr std::array<char, 4096> kZeros{};
    const std::string_view piece =
        position_ < offset_
            ? std::string_view(kZeros.data(), std::min(offset_ - position_, std::ssize(kZeros)))
            : std::exchange(block_, {});
    position_ += std::ssize(piece);
    return piece;
  }

  Archive* archive_;
  std::string_view block_;
  la_int64_t offset_ = 0;  ///< The position of `block_` in the member.
  la_int64_t position_ = 0;
};

Archive::Archive(TextSource source, const Stop& stop)
    : source_(std::move(source)),
      stop_(&stop),
      file_(dynamic_cast<FileSource*>(source_.stored)),
      is_zip_(is_zip(*source_.text)),
      can_seek_(file_ != nullptr && file_->is_regular() && source_.layers == 0),
      handle_(nullptr, archive_read_free) {
  if (can_seek_) {
    source_.text->forget();
    file_->seek(0, SEEK_SET);
  }
  if (open()) return;
  if (!has_directory()) fail("this archive cannot be read");
  reopen_as_stream();
}

bool Archive::open() {
  const Utf8Locale locale;
  handle_.reset(archive_read_new());
  archive* const handle = handle_.get();
  if (handle == nullptr) throw std::bad_alloc();
  if (has_directory()) {
    archive_read_support_format_zip_seekable(handle);
  } else if (is_zip_) {
    archive_read_support_format_zip_streamable(handle);
  } else {
    archive_read_support_format_tar(handle);
    // Otherwise a second archive after the first, as `cat` makes it, would be ignored silently.
    archive_read_set_format_option(handle, "tar", "read_concatenated_archives", "1");
  }
  archive_read_set_callback_data(handle, this);
  archive_read_set_read_callback(handle, [](archive*, void* self, const void** data) -> la_ssize_t {
    const auto block = static_cast<Archive*>(self)->read_block();
    *data = block.value_or("").data();
    return block ? std::ssize(*block) : ARCHIVE_FATAL;
  });
  if (can_seek_) {
    archive_read_set_seek_callback(handle, [](archive*, void* self, la_int64_t offset, int whence) {
      const la_int64_t position = static_cast<Archive*>(self)->file_->seek(offset, whence);
      return position < 0 ? ARCHIVE_FATAL : position;
    });
  }
  return archive_read_open1(handle) == ARCHIVE_OK;
}

// An exception must not pass through libarchive, so it is stored until `fail` is called.
std::optional<std::string_view> Archive::read_block() try {
  constexpr std::size_t kBlock = 64 << 10;
  if (read_failure_) return std::nullopt;
  if (stop_->requested()) throw Stopped();
  char* const start = block_.room(kBlock);
  const std::string_view block(start, source_.text->read({start, kBlock}));
  if (is_zip_ && !can_seek_) {
    if (last_bytes_.size() > 4 * kLongestZipEnd)
      last_bytes_.erase(0, last_bytes_.size() - kLongestZipEnd);
    last_bytes_ += block;
  }
  return block;
} catch (...) {
  read_failure_ = std::current_exception();
  return std::nullopt;
}

std::optional<Archive::Member> Archive::next() {
  for (Member member{}; !has_ended_;) {
    const int status = next_header(member);
    const bool was_in_damage = std::exchange(is_in_damage_, !has_header(status));
    if (has_header(status)) return member;
    if (status == ARCHIVE_FATAL && has_directory()) {
      reopen_as_stream();
      continue;
    }
    has_ended_ = status == ARCHIVE_EOF || status == ARCHIVE_FATAL;
    if (status == ARCHIVE_EOF && !has_directory()) check_end();
    if (status == ARCHIVE_FATAL) fail("the rest of this archive cannot be read");
    // In a tar archive, each block up to the next intact header gives an error.
    if (status != ARCHIVE_EOF && !was_in_damage) fail("a damaged member was skipped");
  }
  return std::nullopt;
}

int Archive::next_header(Member& member) {
  const Utf8Locale locale;
  // This keeps an error in the previous member from being taken for one in the next header.
  if (members_ > 0 && !is_in_damage_) archive_read_data_skip(handle_.get());
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(handle_.get(), &entry);
  if (!has_header(status)) return status;
  const char* name = archive_entry_pathname(entry);
  member = {name != nullptr ? name : "", kind_of(entry)};
  ++members_;
  return status;
}

// libarchive gives up if the central directory, or a header that it points to, is damaged. Without
// that directory it searches for each header instead, and `check_end` then reports any loss.
void Archive::reopen_as_stream() {
  can_seek_ = false;
  file_->seek(0, SEEK_SET);
  has_ended_ = !open();
  if (has_ended_) fail("this archive cannot be read");
  const std::uint64_t done = std::exchange(members_, 0);
  is_in_damage_ = false;
  for (Member member{}; members_ < done && has_header(next_header(member));) {
  }
}

// libarchive reports neither a tar archive that is cut between two members, nor a header in a zip
// stream that it has failed to find.
void Archive::check_end() {
  if (!is_zip_) {
    const la_int64_t padding =
        archive_filter_bytes(handle_.get(), 0) - archive_read_header_position(handle_.get());
    if (padding < la_int64_t{kTarBlock}) throw Failure("this archive is truncated");
    return;
  }
  while (!read_block().value_or("").empty()) {
  }
  if (read_failure_) std::rethrow_exception(read_failure_);
  const std::size_t end = last_bytes_.rfind(kZipEnd);
  if (end == std::string::npos || last_bytes_.size() - end < kZipEndSize)
    throw Failure("this archive is truncated");
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(last_bytes_[at]); };
  const std::uint64_t listed = byte(end + kZipCountAt) | byte(end + kZipCountAt + 1) << 8;
  if (listed != UINT16_MAX && listed != members_ % (UINT16_MAX + 1)) {
    throw Failure("this archive is damaged: it lists {}, but {} could be found",
                  counted(listed, "member"), members_);
  }
}

std::unique_ptr<Source> Archive::content() { return std::make_unique<Content>(*this); }

void Archive::fail(std::string_view what) {
  if (read_failure_) std::rethrow_exception(read_failure_);
  const char* cause = archive_error_string(handle_.get());
  const std::string_view text = cause != nullptr ? cause : "the data is truncated";
  throw Failure("{}: {}", what, text.substr(0, text.find('\n')));
}

}  // namespace untwist
