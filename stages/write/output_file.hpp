// Output files that are written atomically: they appear complete or not at all.
#pragma once

#include <filesystem>
#include <memory>

#include "stages/system/stop.hpp"
#include "stages/write/sink.hpp"

namespace untwist {

/// Whether output to `path` is published by renaming a temporary file. Devices and FIFOs are
/// written directly instead, as are paths that name a descriptor, and paths that refer to the same
/// file as standard output or standard error.
bool is_written_atomically(const std::filesystem::path& path);

/// Throws `Failure` if output to `path` would be published by a rename that is certain to fail.
void check_replaceable(const std::filesystem::path& path);

/// Writes to a temporary file beside `path`, which `close` renames. With `sync`, the content and
/// the name are both on disk when `close` returns.
std::unique_ptr<Sink> open_output(const std::filesystem::path& path, bool sync, Stop& stop);

/// Marks a finished output as `Sink::mark_faulty` would have, if the file exists. Throws `Failure`.
void mark_faulty(const std::filesystem::path& path);
bool is_marked_faulty(const std::filesystem::path& path);

/// Opens `path` for direct writing, and truncates it. The returned descriptor may be invalid.
Descriptor open_in_place(const std::filesystem::path& path);

/// Creates a directory and any missing parents. With `sync`, also flushes the new entries to disk.
void make_directories(const std::filesystem::path& directory, bool sync);

}  // namespace untwist
