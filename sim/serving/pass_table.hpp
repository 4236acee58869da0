#pragma once

#include <array>
#include <map>
#include <vector>

#include "serving/expert_pool.hpp"

namespace ridgesim {

/// What one replica runs in one round of its pipeline.
struct Round {
  Sequences prompts;  ///< Pieces of prompts.
  Count decoding = 0;
  double cached = 0;        ///< The mean length that the decoding sequences attend to.
  double routed_share = 1;  ///< The mean tokens of the replicas that step with it, over its own.
};

/// The time of serving rounds, from the same graph as a static batch's. Rounds whose shapes agree
/// to a few percent share one timing. For one thread.
class PassTable {
 public:
  /// The program, and the pool that runs its `experts` if there is one, must outlive the table. An
  /// encoder-decoder attends to inputs of `mean_input`.
  PassTable(Simulator& simulator, const Program& program, const Allotment& allotment,
            double mean_input, ExpertPool* experts = nullptr);

  struct Entry {
    Round round;
    Cost cost;  ///< Of the mean chip.
    Seconds time;
    /// A round with any prompt in it counts as prefill.
    [[nodiscard]] Phase phase() const {
      return round.prompts.count > 0 ? Phase::prefill : Phase::decode;
    }
  };
  std::size_t find(const Round& round);
  const Entry& operator[](std::size_t index) const { return entries_[index]; }
  /// Decode steps for which a cache of this length stays with its entry.
  static Count steps_left(double cached);
  /// Records the operators of an entry that the mean chip runs `count` times.
  void observe(std::size_t index, double count, OperatorTable& ops);

 private:
  [[nodiscard]] Pass micro_batch_of(const Round& round, double micro_batches) const;
  /// Adds the passes that guess tokens, and takes the rejected guesses off the needed work.
  void add_draft(PassCost& timed, const Pass& pass, Occasion occasion);
  void add_draft_passes(PassCost& timed, const Pass& pass, double passes, Occasion occasion);
  Cost time_on_device(const Round& round, Occasion occasion);
  Cost time_round(const Entry& entry, Occasion occasion);

  Simulator* simulator_;
  const Program* program_;
  const Allotment* allotment_;
  double mean_input_;
  ExpertPool* experts_;
  std::optional<Program> halved_;  ///< For a pass that runs as two halves, if the job has any.
  Program draft_;                  ///< A few layers and the head, on one stage.
  std::vector<Entry> entries_;
  std::map<std::array<double, 6>, std::size_t> places_;
};

}  // namespace ridgesim
