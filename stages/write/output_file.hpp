// A named output that appears whole or not at all.
#pragma once

#include <filesystem>
#include <memory>

#include "stages/system/stop.hpp"
#include "stages/write/sink.hpp"

namespace untwist {

/// Whether output to `path` is published by rename. Devices and FIFOs are written directly, and so
/// are a descriptor's name and another name for standard output or error.
bool is_published(const std::filesystem::path& path);

/// Throws `Failure` if output to `path` would be published, and the rename is sure to fail.
void check_replaceable(const std::filesystem::path& path);

/// Writes to a temporary file beside `path`, which `close` renames. With `sync`, the content and
/// the name are both on disk when `close` returns.
std::unique_ptr<Sink> open_output(const std::filesystem::path& path, bool sync, Stop& stop);

/// Opens `path` to be written directly, emptying it unless `append`. The result may be invalid.
Descriptor open_in_place(const std::filesystem::path& path, bool append);

/// Creates `folder` and its parents as needed, and with `sync` makes them durable.
void make_folders(const std::filesystem::path& folder, bool sync);

}  // namespace untwist
