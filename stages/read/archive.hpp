// Reads the members of a zip or tar archive one after another, with libarchive.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/text/buffer.hpp"
#include "stages/read/file_source.hpp"
#include "stages/read/text_source.hpp"

struct archive;

namespace untwist {

bool starts_like_zip(std::string_view start);

/// Whether `source` is a zip or tar archive. It waits for more bytes only while that is possible.
bool is_archive(Lookahead& source);

class Archive {
 public:
  struct Member {
    enum class Kind : std::uint8_t { file, encrypted, directory, link, special };

    std::string name;  ///< As the archive has it, so it may be any path.
    Kind kind;
  };

  /// `is_archive` must be true of the text of `source`.
  Archive(TextSource source, const Stop& stop);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  /// Returns the next member, or nothing at the end. Throws `Failure` where the archive is damaged.
  /// A further call then continues with any members that can still be read.
  std::optional<Member> next();
  /// Reads the current member. The source must not be read after the next call of `next`.
  std::unique_ptr<Source> content();

  /// Whether reading failed before the checksum of the enclosing compressed file or archive was
  /// reached, so that the members already read may be corrupt.
  bool is_unverified() const { return read_failure_ && (file_ == nullptr || source_.layers > 0); }
  /// How far the archive's file has been read, or 0 if the archive is not a file.
  std::uint64_t stored_position() const { return file_ != nullptr ? file_->position() : 0; }

 private:
  class Content;

  /// A zip file that allows seeking is read through its central directory, which is at its end.
  /// Only that directory tells links from files.
  bool has_directory() const { return is_zip_ && can_seek_; }
  bool open();
  std::optional<std::string_view> read_block();
  int next_header(Member& member);
  void reopen_as_stream();
  void check_end();
  [[noreturn]] void fail(std::string_view what);

  TextSource source_;
  const Stop* stop_;
  FileSource* file_;  ///< The stored source if that is a `FileSource`, and otherwise null.
  bool is_zip_;
  bool can_seek_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
  Buffer block_;
  std::string last_bytes_;  ///< The end of a zip file that is read without seeking.
  std::exception_ptr read_failure_;
  std::uint64_t members_ = 0;
  bool has_ended_ = false;
  bool is_in_damage_ = false;  ///< Whether the last header that was read was damaged.
};

}  // namespace untwist
