// One best-first search. A node is a partial recipe with its output. An edge either removes a
// layer, which gives a new node, or runs a solver, which adds candidates to one shared set. The
// edges run in order of their time, delayed by how unlikely their language and their node are.
#include "core/crack/cracker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <list>
#include <optional>
#include <string>
#include <utility>

#include "core/crack/candidate_set.hpp"
#include "core/crack/layers/child_node.hpp"
#include "core/crack/layers/layers.hpp"
#include "core/crack/rivals/confidence.hpp"
#include "core/crack/solutions.hpp"
#include "core/option_ref.hpp"

namespace untwist {
namespace {

class BestFirstSearch {
 public:
  BestFirstSearch(const SearchPlan& plan, std::span<const LanguageModel* const> models, Node root,
                  const Executor& executor, std::size_t wanted)
      : plan_(plan),
        options_(plan.identity().options),
        models_(models),
        executor_(executor),
        wanted_(wanted),
        candidates_(wanted > 1) {
    branches_.push_back({std::move(root)});
  }
  BestFirstSearch(const BestFirstSearch&) = delete;
  BestFirstSearch& operator=(const BestFirstSearch&) = delete;
  ~BestFirstSearch() {
    if (has_shown_progress_) executor_.progress({});
  }

  /// Returns false if it stops because the next edge needs more text.
  bool run(bool is_extendable) {
    for (Branch* branch = next_branch(); branch != nullptr; branch = next_branch()) {
      const Edge& edge = plan_.edges()[branch->next];
      const double priority = priority_of(*branch);
      ++branch->next;
      if (!is_worth_running(*branch, edge, priority)) continue;
      if (is_extendable && edge.milliseconds > tuning::kSlowMilliseconds) return false;
      if (branch->node.has_guessed_key) guessed_milliseconds_ += edge.milliseconds;
      edge.solver == nullptr ? expand(*branch) : solve(*branch, edge);
      is_clear_ = options_.per_line && wanted_ == 1 && candidates_.best() != nullptr &&
                  is_clear_prose(*candidates_.best());
      if (is_clear_) break;
    }
    return !is_extendable || plan_.layers().empty() ||
           (seems_solved() && !candidates_.best()->node->reordered_by());
  }

  /// Returns the best candidate, or the input without its certain layers if that is better.
  std::optional<Solution> conclude() {
    Candidate* best = candidates_.best();
    if (best == nullptr) return options_.cribs.empty() ? std::optional(unsolved()) : std::nullopt;
    Rivals rivals = competitors_of_first(candidates_.ranked());
    if (!is_clear_) std::ranges::copy(rivals_of_best(), std::back_inserter(rivals));
    Solution solution = solution_for(*best, plan_.identity(), confidence_against(rivals));
    if (!solution.is_doubtful()) return solution;
    solution.warning =
        warning_about(std::ranges::max(rivals, {}, &Rival::gain), *best->context->model);
    if (solution.warning.line > 0)
      solution.warning.line =
          best->node->layers.empty() ? solution.warning.line + solution.title_lines : 0;
    if (options_.cribs.empty() && options_.known_letters.empty() && rivals_of_best()[0].gain >= 0)
      return unsolved();
    if (solution.warning.text.empty()) {
      solution.warning.text = fmt::format(
          "this key scores little better than random text; more text or a {} would decide",
          option_ref("crib"));
    }
    return solution;
  }

  /// Appends the candidates whose output is new, as runners-up to the first of `solutions`.
  void add_runners_up(std::vector<Solution>& solutions) {
    const std::span<const Candidate> ranked = candidates_.ranked();
    for (const Candidate& candidate : ranked) {
      if (solutions.size() == wanted_ || !candidate.has_cribs) break;
      const double first = solutions[0].confidence;
      Solution solution = solution_for(
          candidate, plan_.identity(),
          std::min({first * odds_of(ranked[0].bits() - candidate.bits()), first, 1 - first}));
      if (std::ranges::count(solutions, solution.plaintext, &Solution::plaintext) == 0)
        solutions.push_back(std::move(solution));
    }
  }

 private:
  /// A node, and how far the search has gone through its edges.
  struct Branch {
    Node node;
    const Node* parent = nullptr;
    /// If the node's last key is only an estimate, that key and the solver that gave it.
    std::optional<OuterKey> outer{};
    const Solver* outer_solver = nullptr;
    std::size_t next = 0;
    std::vector<const Edge*> early{};  ///< The edges that ran ahead of their turn.
    bool is_ascii = untwist::is_ascii(node.sample());
  };

  /// The stopping rule. The time that an edge may take shrinks with the chance that the text is
  /// still unsolved.
  bool is_worth_running(const Branch& branch, const Edge& edge, double priority) {
    if (edge.solver == nullptr) return true;
    // A quick solver always runs, since its key can give nearly the same plaintext as the best.
    const double required =
        options_.per_line ? tuning::kRequiredLineMilliseconds : tuning::kRequiredMilliseconds;
    const Candidate* best = candidates_.best();
    if (edge.solver->is_primary && edge.milliseconds <= required &&
        (best == nullptr || best->node->reordered_by() || !branch.node.reordered_by()))
      return true;
    const auto effort = static_cast<double>(options_.effort);
    const double limit = std::log2(
        effort * (options_.per_line ? tuning::kLineLimitMilliseconds : tuning::kLimitMilliseconds));
    // The limits do not rule out a cipher's likeliest language and node, however slow it is.
    if (edge.solver->is_primary && branch.node.noise_bits <= least_noise_bits_) {
      priority = std::min(priority, limit + std::log2(tuning::kLikeliestShare));
    } else if (branch.node.has_guessed_key &&
               guessed_milliseconds_ > effort * tuning::kGuessedMilliseconds) {
      return false;
    }
    return priority <= limit + 2 * std::log2(chance_unsolved());
  }

  double priority_of(const Branch& branch) const {
    const double behind = branches_.size() == 1 ? 0 : branch.node.noise_bits - least_noise_bits_;
    const double own = plan_.edges()[branch.next].priority;
    const double delay = std::clamp(behind, 0.0, tuning::kMaxNodeBits);
    // A single line has little time for unlikely nodes.
    return own + (options_.per_line ? 1 : tuning::kPriorWeight) * delay;
  }

  Branch* next_branch() {
    Branch* best = nullptr;
    for (Branch& branch : branches_) {
      while (branch.next < plan_.edges().size() && !applies(branch, plan_.edges()[branch.next]))
        ++branch.next;
      if (branch.next < plan_.edges().size() &&
          (best == nullptr || priority_of(branch) < priority_of(*best)))
        best = &branch;
    }
    return best;
  }

  /// The solver of an encoding that has a key applies to the node that its unkeyed form produced,
  /// and starts again from the parent.
  static const Node* input_of(const Branch& branch, const Solver& solver) {
    const Cipher* cipher = solver.context.cipher;
    if (cipher->layer_kind != LayerKind::code) return &branch.node;
    const std::vector<Step>& layers = branch.node.layers;
    return !layers.empty() && layers.back().cipher == cipher ? branch.parent : nullptr;
  }

  bool applies(const Branch& branch, const Edge& edge) const {
    const std::optional<CipherKind> inner_kind =
        branch.outer ? branch.outer->inner_kind : std::nullopt;
    if (edge.solver == nullptr)
      return !inner_kind &&
             (!plan_.layers().empty() || options_.finds_title || branch.node.text.ends_with('}'));
    const Solver& solver = *edge.solver;
    if (inner_kind && (solver.is_outer || solver.context.cipher->kind != inner_kind)) return false;
    if (branch.outer && !inner_kind && solver.context.cipher == branch.outer_solver->context.cipher)
      return false;
    if (branch.node.is_binary && !solver.context.cipher->has_binary_ciphertext()) return false;
    if (solver.required_letters &&
        (branch.is_ascii || solver.required_letters->indices_in(branch.node.sample()).empty()))
      return false;
    if (solver.lacks_capitals && std::ranges::any_of(branch.node.sample(), is_upper)) return false;
    const Node* input = input_of(branch, solver);
    return input != nullptr && std::ranges::count(branch.early, &edge) == 0;
  }

  /// The cost of the input if nothing more is found in it. The root's is computed on first use.
  double noise_bits() {
    Node& root = branches_.front().node;
    if (least_noise_bits_ == HUGE_VAL)
      least_noise_bits_ = root.noise_bits = sample_noise_bits(root, *models_[0]);
    return least_noise_bits_;
  }

  void expand(const Branch& branch) {
    noise_bits();
    // A title may have passed for a bad message, so the text below one is always examined.
    const bool is_below_title = branch.node.layers.empty() && !branch.node.title.empty();
    // A wrong key may turn a code into a few words by chance, so the result must be clear language.
    const bool is_solved =
        !is_below_title && seems_solved() && candidates_.best()->is_clearly_language();
    for (Node& child : children_of(branch.node, plan_.layers(), plan_.identity(), is_solved)) {
      // Unknown symbols are often valid in some code, so binary data must not delay their solvers.
      double& least = child.is_binary ? least_binary_bits_ : least_noise_bits_;
      least = std::min(least, child.noise_bits);
      branches_.push_back({std::move(child), &branch.node});
      assessed_bits_ = HUGE_VAL;
    }
  }

  void solve(Branch& branch, const Edge& edge) {
    const SearchContext& context = edge.solver->context;
    if (executor_.stop.stop_requested()) throw Stopped();
    if (edge.milliseconds > tuning::kSlowMilliseconds && executor_.progress) {
      has_shown_progress_ = true;
      executor_.progress({context.cipher->name});
    }
    const Node* node = input_of(branch, *edge.solver);
    if (node != &branch.node) {
      // The plaintext covers as much of the input as the branch's does, so it has the same prior.
      Node& parent = other_nodes_.emplace_back(*node);
      parent.bits = branch.node.bits - context.bits;
      node = &parent;
    }
    edge.solver->search().run({context, *node, candidates_, executor_, wanted_, edge.pass});
    if (executor_.stop.stop_requested()) throw Stopped();

    for (OuterKey& outer : std::exchange(candidates_.outer_keys, {}))
      add_branch(*node, std::move(outer), *edge.solver);
    const Candidate* best = candidates_.best();
    if (best == nullptr || best->context != &context || best->node != node) return;
    const Candidate found = branch.outer ? *best : Candidate();
    solve_in(suitable_languages(branch, *best), branch, edge);
    if (branch.outer && branch.outer->neighbours && found.score.saved() > 0)
      correct_outer_key(branch, edge, found);
  }

  /// Returns null if the key gives no text, or the same text as a node that exists already.
  Branch* add_branch(const Node& parent, OuterKey outer, const Solver& solver) {
    noise_bits();
    std::optional<Node> node = with_outer_key_removed(parent, solver.context, outer);
    const auto is_same = [&](const Branch& other) { return other.node.text == node->text; };
    if (!node || std::ranges::any_of(branches_, is_same)) return nullptr;
    return &branches_.emplace_back(Branch{std::move(*node), &parent, std::move(outer), &solver});
  }

  /// With the inner key known, the language shows the mistakes of the outer one. Those may have
  /// misled the inner solver in turn, so it runs again.
  void correct_outer_key(const Branch& branch, const Edge& edge, const Candidate& inner) {
    OuterKey outer = *branch.outer;
    const Task task{branch.outer_solver->context, *branch.parent, candidates_, executor_};
    outer.key = corrected_outer_key(task, outer, inner, other_nodes_);
    // The two ciphers in the other order can give the same text, apart from its last few letters.
    if (inner.context->cipher->kind == CipherKind::transposition)
      add_branch(*branch.parent, as_outer_key(inner), *edge.solver);
    std::vector<Arrangement> keys{outer.key};
    if (outer.rotations && inner.context->cipher->key_is_word)
      std::ranges::move(outer.rotations(outer.key), std::back_inserter(keys));
    for (Arrangement& key : keys) {
      outer.key = std::move(key);
      Branch* other = add_branch(*branch.parent, outer, *branch.outer_solver);
      if (other == nullptr) continue;
      other->early.push_back(&edge);
      solve(*other, edge);
    }
  }

  /// A solver in the wrong language or alphabet often finds a nearly right key. This returns the
  /// languages that could suit the plaintext of `best` better, along with its own.
  std::vector<const LanguageModel*> suitable_languages(const Branch& branch,
                                                       const Candidate& best) const {
    if (best.score.saved() <= 0 || (branch.is_ascii && best.score.is_fluent())) return {};
    std::vector<const LanguageModel*> suitable{best.context->model};
    if (best.score.is_fluent()) return suitable;
    // The more freedom the key has, the more it may have bent the text towards its own language.
    const double bits =
        best.fast_bits - best.prior_bits + std::min(best.key_bits, tuning::kFinalistBits);
    std::ranges::copy_if(models_, std::back_inserter(suitable), [&](const LanguageModel* model) {
      return model != best.context->model && model->letters().is_latin() &&
             score_text(*model, best.plaintext).bits + tuning::kLanguageBits < bits;
    });
    return suitable;
  }

  /// Runs the variants of `edge` in `models` now, ahead of their turn.
  void solve_in(const std::vector<const LanguageModel*>& models, Branch& branch, const Edge& edge) {
    if (models.empty()) return;
    for (const Edge& other : std::span(plan_.edges()).subspan(branch.next)) {
      if (!other.is_variant_of(edge) || !applies(branch, other) ||
          std::ranges::count(models, other.solver->context.model) == 0)
        continue;
      branch.early.push_back(&other);
      solve(branch, other);
    }
  }

  const Rivals& rivals_of_best() {
    const Candidate& best = *candidates_.best();
    if (std::exchange(assessed_bits_, best.bits()) != best.bits()) {
      // Clear language is not in doubt merely because some other code fits the input too.
      const double least = std::min(noise_bits(), least_binary_bits_);
      rivals_ = rivals_of(best, best.is_clearly_language() ? best.node->noise_bits : least);
      Rivals searchable = rivals_;
      std::erase_if(searchable, [](const Rival& rival) { return !rival.is_searchable; });
      chance_unsolved_ = 1 - confidence_against(searchable);
    }
    return rivals_;
  }

  /// The probability that a solver which has not run yet could find something better.
  double chance_unsolved() {
    if (candidates_.best() == nullptr) return 1;
    rivals_of_best();
    return chance_unsolved_;
  }

  bool seems_solved() { return chance_unsolved() < 1 - tuning::kSureConfidence; }

  /// Returns the solution that removes only the encodings, which are certain.
  Solution unsolved() const {
    const Node* node = &branches_.front().node;
    // The only code that the user named is removed whatever it contains.
    const bool is_named = plan_.codes() == 1 && !plan_.layers()[0].is_guess;
    for (const Branch& branch : branches_) {
      const Node& other = branch.node;
      if (other.layers.empty() || other.reordered_by() || other.has_guessed_key) continue;
      if ((is_named && node->layers.empty()) ||
          (!other.is_binary && other.noise_bits < node->noise_bits))
        node = &other;
    }
    return unsolved_at(*node, plan_.identity(), candidates_.limit);
  }

  const SearchPlan& plan_;
  const SearchOptions& options_;
  std::span<const LanguageModel* const> models_;
  const Executor& executor_;
  std::size_t wanted_;
  std::list<Branch> branches_;   ///< The root comes first.
  std::list<Node> other_nodes_;  ///< The nodes that have candidates, but no edges of their own.
  CandidateSet candidates_;
  /// The lowest `Node::noise_bits` among the root and the nodes of text.
  double least_noise_bits_ = HUGE_VAL;
  double least_binary_bits_ = HUGE_VAL;  ///< The same for the nodes of binary data below the root.
  double guessed_milliseconds_ = 0;      ///< The typical time so far at nodes with a guessed key.
  bool has_shown_progress_ = false;
  bool is_clear_ = false;  ///< Whether the best candidate needs no check against its rivals.

  // The assessment of the best candidate, which is identified by its cost.
  double assessed_bits_ = HUGE_VAL;
  Rivals rivals_;
  double chance_unsolved_ = 1;
};

}  // namespace

std::vector<Solution> Cracker::crack(std::string_view text, const Executor& executor,
                                     Extent extent) const {
  return search_from({text, extent != Extent::whole}, executor, extent == Extent::extendable);
}

std::vector<Solution> Cracker::crack_binary(std::string_view bytes, const Executor& executor,
                                            Extent extent) const {
  Node root{.text = bytes, .is_truncated = extent != Extent::whole, .is_binary = true};
  root.bytes = std::make_shared<const std::vector<std::string>>(1, std::string(bytes));
  std::vector<Solution> solutions = search_from(root, executor, false);
  if (!solutions.empty() && !solutions[0].steps[0].cipher->has_binary_ciphertext()) return {};
  return solutions;
}

std::vector<Solution> Cracker::search_from(const Node& root, const Executor& executor,
                                           bool is_extendable) const {
  std::vector<Solution> solutions;
  {
    BestFirstSearch search(plan_, models_, root, executor, 1);
    if (!search.run(is_extendable)) return solutions;
    if (auto solution = search.conclude()) solutions.push_back(std::move(*solution));
  }
  // Asking for more candidates widens the solvers. That must not change the first solution, so a
  // second search supplies the others.
  if (const std::size_t wanted = plan_.identity().options.wanted;
      wanted > 1 && !solutions.empty()) {
    BestFirstSearch search(plan_, models_, root, executor, wanted);
    search.run(is_extendable);
    search.add_runners_up(solutions);
  }
  return solutions;
}

}  // namespace untwist
