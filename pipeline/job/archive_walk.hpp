// Opens an input, and replaces an archive by its members.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "pipeline/job/inputs.hpp"
#include "stages/read/archive.hpp"

namespace untwist {

/// How an input is treated if it is an archive.
enum class ArchiveUse : std::uint8_t {
  opened,
  /// As `opened`, but any other input is wanted as it is stored, and so must not be compressed.
  opened_or_stored,
  ignored,  ///< It is read as any other file is.
  refused,
};

/// Walks one input depth first, in the order in which its members are stored. Only one member can
/// be read at a time.
class ArchiveWalk {
 public:
  using ChooseUse = std::function<ArchiveUse(const Input&)>;

  /// `selection` and `stop` must outlive the walk. A file may be decompressed on up to `threads`.
  ArchiveWalk(const Selection& selection, ChooseUse choose_use, const Stop& stop,
              std::size_t threads = 1)
      : selection_(&selection),
        choose_use_(std::move(choose_use)),
        stop_(&stop),
        threads_(threads) {}

  /// Opens `input`. If that is an archive, or if `has_more`, it replaces `input` by the next member
  /// and opens that. Returns nothing if `input` is then not to be read, in which case it may have a
  /// diagnostic.
  std::optional<TextSource> open(Input& input);
  /// Whether an archive is open, so that `open` has to be called again.
  bool has_more() const { return !levels_.empty(); }

  /// Returns how many more bytes of the outermost file have been read since the last call.
  std::uint64_t take_stored_bytes();

 private:
  struct Level {
    std::shared_ptr<const Input> input;
    std::unique_ptr<Archive> archive;
    bool has_selected = false;  ///< Whether any member has been selected, at any depth.
    std::string_view why_none{};
  };

  std::optional<TextSource> open_or_enter(Input& input);
  void enter(const Input& input, TextSource source);
  Input next_member();
  std::optional<Input::Origin> select(Level& level, const std::string& name) const;
  Input leave();

  const Selection* selection_;
  ChooseUse choose_use_;
  const Stop* stop_;
  std::size_t threads_;
  std::vector<Level> levels_;  ///< The open archives, outermost first.
  std::uint64_t stored_bytes_ = 0;
};

}  // namespace untwist
