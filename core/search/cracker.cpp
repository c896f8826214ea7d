#include "core/search/cracker.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/registry.hpp"

namespace untwist {
namespace {

std::unique_ptr<Search> search_for(const SearchContext& context) {
  const Cipher& cipher = *context.cipher;
  if (cipher.search == nullptr)
    throw Failure("crack has no search for {0}; use 'untwist decode {0}'", cipher.name);
  if (!context.options.known.has_key()) return cipher.search(context);
  auto search = cipher.search_beside_key == nullptr ? nullptr : cipher.search_beside_key(context);
  if (!search)
    throw Failure("crack looks for the key; with one that you have, use 'untwist decode'");
  return search;
}

}  // namespace

Cracker::Cracker(std::string_view cipher, SearchOptions options, const LanguageModel& model,
                 const Kernels& kernels)
    : options_(std::move(options)), model_(&model) {
  options_.wanted = std::min<std::size_t>(options_.wanted, 1 << 20);
  const Cipher* named = plain_name(cipher) == "auto" ? nullptr : &find_cipher(cipher);
  if (named != nullptr) named->check_options(options_.known);
  for (const Cipher* each : ciphers()) {
    const bool chosen = named == nullptr
                            ? each->search != nullptr && !each->foreign_option(options_.known)
                            : each == named;
    if (chosen) searches_.push_back(search_for({each, options_, model_, &kernels}));
  }
  if (searches_.empty())
    throw Failure(
        "no cipher that crack knows takes all of these key options; see 'untwist ciphers'");
}

// Rankings are merged in the order of the tasks, not in that of their finishing.
std::vector<Candidate> Cracker::operator()(std::string_view text, const Helpers& helpers) const {
  struct Assignment {
    const Search* search;
    Task task;
    Ranking ranking;
  };
  const Ranking empty(text.substr(0, kCrackSample), *model_, options_);
  Ranking all = empty;
  for (std::size_t round = 0;; ++round) {
    std::vector<Assignment> work;
    for (const auto& search : searches_) {
      for (std::size_t number = 0, count = search->tasks(round, all); number < count; ++number)
        work.push_back({search.get(), {text, round, number, helpers.stop}, empty});
    }
    if (work.empty()) return std::move(all).finish();

    helpers.share(work.size(), [&](std::size_t i) {
      if (!helpers.stop.stop_requested()) work[i].search->run(work[i].task, work[i].ranking);
    });
    if (helpers.stop.stop_requested()) throw Stopped();
    for (Assignment& done : work) all.merge(std::move(done.ranking));
  }
}

}  // namespace untwist
