#include "pipeline/job/key_report.hpp"

#include <utility>

#include "core/error.hpp"
#include "pipeline/job/manifest.hpp"
#include "stages/manifest/rows.hpp"
#include "stages/write/output_file.hpp"

namespace untwist {

KeyReport::KeyReport(const JobOptions& job) : job_(&job) {
  const std::string& path = job.output.report.value();
  if (!job.output.skip_existing || !status_of(path) || !is_written_atomically(path)) return;
  std::string text;
  ManifestRows parsed{};
  try {
    text = read_manifest_text(path);
    // A run that was killed may have left its last row unfinished.
    if (!text.empty() && !text.ends_with("}\n")) text.resize(text.rfind('\n', text.size() - 2) + 1);
    parsed.parse_json_lines(text);
  } catch (const Failure& failure) {
    throw Failure(
        "{}: --skip-existing cannot resume from this file, because it is not a --report of an "
        "earlier run: {}",
        path, failure.what());
  }
  const std::vector<std::string_view> lines = split_lines(text);
  for (const ManifestRow& row : parsed.rows) earlier_rows_[row.file] = lines[row.line - 1];
}

bool KeyReport::keep_earlier_row(const std::string& input) {
  const auto found = earlier_rows_.find(name_in_manifest(input));
  if (found != earlier_rows_.end()) write(found->second + '\n');
  return found != earlier_rows_.end();
}

void KeyReport::open(Stop& stop) {
  const std::string& path = job_->output.report.value();
  writer_.emplace(open_in_place(path), path, stop);
  if (job_->output.is_durable()) writer_->sync_on_close();
  write(std::exchange(unwritten_, {}));
}

void KeyReport::add(const std::string& input, const CrackResult* result, bool is_doubtful) {
  const CrackResult nothing{nullptr, job_->cipher.fields, false, 1, ""};
  write(report_row(input, result != nullptr ? *result : nothing, job_->text, is_doubtful));
}

void KeyReport::close() {
  if (writer_) writer_->close();
}

void KeyReport::write(std::string_view rows) {
  const std::lock_guard lock(mutex_);
  if (!writer_) {
    unwritten_ += rows;
    return;
  }
  writer_->write(rows);
  writer_->flush();
}

}  // namespace untwist
