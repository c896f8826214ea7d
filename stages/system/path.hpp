// What a name stands for: where its links lead, and whether it is a descriptor's.
#pragma once

#include <filesystem>
#include <optional>

namespace untwist {

std::filesystem::path folder_of(const std::filesystem::path& path);

/// The name that a rename must replace for `path` to show the new content, and stay a link.
std::filesystem::path past_links(std::filesystem::path path);

/// Whether `path` stands for an open descriptor of some process. Such a link's text may name a file
/// that has been deleted, or say nothing of the offset at which its owner expects the output.
bool is_descriptor_name(const std::filesystem::path& path);

/// The descriptor of this process that `path` is a name for, such as /dev/fd/3, or the standard one
/// that is open on the same file.
std::optional<int> own_descriptor(const std::filesystem::path& path);

}  // namespace untwist
