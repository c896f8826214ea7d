// The interface of one cipher's key search.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/crack/candidate.hpp"
#include "core/crack/crib.hpp"
#include "core/crack/known_letters.hpp"
#include "core/executor.hpp"
#include "core/kernels/kernels.hpp"

namespace untwist {

/// Searches need two values per symbol of an alphabet, and all values must fit in a byte. This
/// limit is enough for all printable ASCII.
inline constexpr std::size_t kMaxSearchedSymbols = 96;

struct SearchOptions {
  KeyOptions known{};         ///< The key options that the user gave. The others are searched for.
  std::vector<Crib> cribs{};  ///< The plaintext contains all of these.
  KnownLetters known_letters{};
  std::size_t min_key_length = 1;
  std::size_t max_key_length = 32;
  bool fixes_key_length = false;  ///< If true, at least one chosen cipher must have a key length.
  std::size_t wanted = 1;         ///< How many solutions to return.
  /// The messages are fields, so by default the key restarts with each message.
  bool on_fields = false;
  bool finds_title = false;  ///< The first lines may be plaintext while the rest is encrypted.
  bool finds_flag = false;   ///< The same holds for the name of a flag such as `name{text}`.
  bool only_lines = false;   ///< No message is longer than a line.
  bool per_line = false;     ///< Each line is cracked separately, so speed matters most.
  std::size_t effort = 1;    ///< Multiplies the budget of a search that cannot try all keys.
};

/// One cipher in one language.
struct SearchContext {
  const Cipher* cipher;
  SearchOptions options;
  const LanguageModel* model;
  const Kernels* kernels;
  double bits = 0;  ///< The prior of the language, the cipher and any alphabet that was guessed.
  /// The user did not name the cipher, so the search may skip a text that does not look like that
  /// cipher's output.
  bool is_guess = false;

  /// Known letters make a text solvable that is otherwise too short for a guess.
  bool is_unaided_guess() const { return is_guess && options.known_letters.empty(); }
};

class CandidateSet;

/// One run of a search on one node. The keys that it offers must not depend on the threads, so a
/// search that needs random numbers uses fixed seeds.
struct Task {
  const SearchContext& context;
  const Node& node;
  CandidateSet& candidates;
  /// A long task checks `executor.stop` periodically, and may run its own work in parallel.
  const Executor& executor;
  std::size_t wanted = 1;  ///< How many keys to offer, even if they are unlikely.
  std::size_t pass = 0;

  /// Scores a key, given the start of its plaintext. Returns the cost of the key and the text in
  /// bits. Only the thread that runs the task may call it.
  double offer(Proposal proposal, std::string_view plaintext) const;

  /// Returns the longest crib, which says the most about the key, or null.
  const Crib* crib() const;
};

/// A search is immutable after construction, and can be used for any number of texts.
class Search {
 public:
  /// A search has one or more passes, each more thorough than the last. Their typical times decide
  /// when they run, so only the order of magnitude matters.
  explicit Search(std::vector<double> milliseconds) : milliseconds_(std::move(milliseconds)) {}
  virtual ~Search() = default;

  const std::vector<double>& milliseconds() const { return milliseconds_; }

  /// Offers the plausible keys.
  virtual void run(const Task& task) const = 0;

 private:
  std::vector<double> milliseconds_;
};

/// Returns a search that has the passes of `first` and then those of `second`.
inline std::unique_ptr<Search> in_sequence(std::unique_ptr<Search> first,
                                           std::unique_ptr<Search> second) {
  struct Sequence final : Search {
    using Search::Search;
    void run(const Task& task) const override {
      const std::size_t passes = first->milliseconds().size();
      Task own = task;
      if (task.pass >= passes) own.pass -= passes;
      (task.pass < passes ? first : second)->run(own);
    }
    std::unique_ptr<Search> first;
    std::unique_ptr<Search> second;
  };
  std::vector<double> times = first->milliseconds();
  times.insert(times.end(), second->milliseconds().begin(), second->milliseconds().end());
  auto sequence = std::make_unique<Sequence>(std::move(times));
  sequence->first = std::move(first);
  sequence->second = std::move(second);
  return sequence;
}

/// Creates a search that needs no setup. It has the signature that `Cipher::search` requires.
template <void (*Run)(const Task&), auto... Milliseconds>
std::unique_ptr<Search> simple_search(const SearchContext& /*context*/) {
  struct Simple final : Search {
    Simple() : Search({Milliseconds...}) {}
    void run(const Task& task) const override { Run(task); }
  };
  return std::make_unique<Simple>();
}

/// Returns a search that has no passes.
inline std::unique_ptr<Search> no_search() {
  struct None final : Search {
    None() : Search({}) {}
    void run(const Task& /*task*/) const override {}
  };
  return std::make_unique<None>();
}

}  // namespace untwist
