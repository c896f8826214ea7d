// Decides, before anything is written, which inputs a job does and that it can harm none of them.
#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/job/job_options.hpp"

namespace untwist {

struct Plan {
  std::vector<Input> inputs;
  std::size_t skipped_existing = 0;
};

/// Throws `Failure` for outputs that would collide with each other or with an input.
Plan make_plan(const JobOptions& options);

/// Where `--out-dir` puts the results of `input`.
std::filesystem::path output_path(const JobOptions& options, const Input& input);

/// What `--check` compares the results of `input` with.
std::string answers_path(const JobOptions& options, const Input& input);

}  // namespace untwist
