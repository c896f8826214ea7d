#include "pipeline/outputs.hpp"

#include "pipeline/plan.hpp"
#include "stages/io/checker.hpp"
#include "stages/io/output_file.hpp"

namespace untwist {

Outputs::Outputs(const OutputOptions& options, Stop& stop)
    : options_(&options), stop_(&stop), shared_(options.sink) {
  if (options.folder) {
    make_folders(*options.folder, options.sync || options.skip_existing);
    if (options.skip_existing) remove_litter(*options.folder);
  } else if (options.file) {
    shared_ = open_output(*options.file, options.sync, stop);
  } else if (!options.check && !shared_) {
    shared_ = std::make_shared<Writer>(Writer::standard_output(stop));
    standard_output_ = regular_file_id(STDOUT_FILENO);
  }
  if (const auto* writer = dynamic_cast<Writer*>(shared_.get()); writer && writer->has_reader()) {
    stop.watch_output(writer->fd());
  }
  if (options.rejects) {
    rejects_.emplace(open_in_place(*options.rejects, options.skip_existing), *options.rejects,
                     stop);
  }
}

std::shared_ptr<Sink> Outputs::open(const Input& input) const {
  if (options_->check)
    return std::make_shared<Checker>(answers_path(*options_->check, input), *stop_);
  if (!options_->folder) return shared_;
  const bool sync = options_->sync || options_->skip_existing;
  const auto path = output_path(*options_->folder, input);
  make_folders(path.parent_path(), sync);
  return open_output(path, sync, *stop_);
}

void Outputs::write_rejects(std::string_view lines) {
  if (!rejects_ || lines.empty()) return;
  rejects_->write(lines);
  rejects_->flush();
}

void Outputs::flush() {
  if (shared_) shared_->flush();
}

void Outputs::close(bool whole) {
  flush();
  if (rejects_) rejects_->close();
  if (shared_ && whole) shared_->close();
}

}  // namespace untwist
