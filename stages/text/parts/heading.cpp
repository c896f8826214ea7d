#include "stages/text/parts/heading.hpp"

#include <utility>

#include "core/error.hpp"
#include "stages/text/deferring.hpp"

namespace untwist {
namespace {

/// What all the inputs of a job share.
struct Plan {
  PickContext context;
  bool listing;
  MakeBody body;
  std::shared_ptr<const Picker> picker;
};

class Heading final : public Deferring {
 public:
  Heading(std::shared_ptr<const Plan> plan, const Helpers& helpers)
      : plan_(std::move(plan)), helpers_(&helpers) {}

  bool keeps_layout() const override { return plan_->context.options.picks(); }

  void decode(const Passage& passage, Results& results) override {
    results.listing = plan_->listing;
    Deferring::decode(passage, results);
  }

  void finish_crlf(Results& results) override {
    results.listing = plan_->listing;
    Deferring::finish_crlf(results);
  }

  void finish(std::uint64_t last_line, Results& results) override {
    results.listing = plan_->listing;
    Deferring::finish(last_line, results);
  }

 private:
  std::size_t look_at(const Lines& lines, Results& results) override {
    const std::uint64_t header = plan_->context.options.header;
    std::size_t used = 0;
    for (; used < lines.size() && lines.number(used) <= header; ++used) {
      results.set_label({});
      results.add_whole(with_end(lines[used]), lines.number(used));
    }
    if (lines.number(used) > header) conclude(results);
    return used;
  }

  void conclude(Results& results) override {
    choose(plan_->body(plan_->picker, *helpers_), results);
  }

  std::shared_ptr<const Plan> plan_;
  const Helpers* helpers_;
};

std::shared_ptr<const Picker> picker_for(const PickContext& context) {
  if (context.options.field) return field_picker(context);
  if (context.options.json_field) return json_picker(context);
  if (context.options.match) return match_picker(context);
  return nullptr;
}

}  // namespace

DecoderFactory under_heading(const PickContext& context, bool listing, MakeBody body) {
  const PartOptions& options = context.options;
  if (!options.picks() && options.header == 0)
    return {[body = std::move(body)](const Helpers& helpers) { return body(nullptr, helpers); }};
  if (context.fragment && options.header > 0)
    throw Failure("a --fragment cannot be read: only the first one has the --header");
  const auto plan =
      std::make_shared<const Plan>(Plan{context, listing, std::move(body), picker_for(context)});
  return {[plan](const Helpers& helpers) { return std::make_unique<Heading>(plan, helpers); }};
}

}  // namespace untwist
