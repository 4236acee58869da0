#pragma once

#include <vector>

#include "serving/lane.hpp"

namespace ridgesim {

/// How much the engines of one pool ran and held.
struct PoolUse {
  /// The rounds in which the mean lane did the work of one entry of the pass table.
  struct Rounds {
    double filled = 0;  ///< Each counts for the share of that entry's work which is no padding.
    Seconds time;       ///< With the waits for the busiest lane, and these two.
    Seconds fetching;   ///< Of cached blocks, from a memory tier.
    Seconds sharing;    ///< By which caches on their way to another pool slowed the collectives.
  };
  std::vector<Rounds> rounds;
  double page_seconds = 0;
  double sequence_seconds = 0;
  Seconds busy;
  Count peak_pages = 0;  ///< In one lane.
};

/// One engine: the lanes that step together, each round lasting as long as the busiest needs.
class Scheduler {
 public:
  Scheduler(ServerContext& context, Pool& pool, PoolUse& use, bool only_prefills);

  [[nodiscard]] const Lane& lane(std::size_t index) const { return lanes_[index]; }
  Lane& lane(std::size_t index) { return lanes_[index]; }
  [[nodiscard]] Count waiting() const;
  [[nodiscard]] bool busy() const { return steps_ > 0; }

  /// Queues a sequence in its lane. Returns whether that ends the running rounds any sooner.
  bool enqueue(Sequence& sequence, Seconds now);
  /// Begins the next rounds, if there is work: as many as can run with no decision between them.
  /// Sequences that are let in are added to `admitted`.
  void start(Seconds now, std::vector<Sequence*>& admitted);
  [[nodiscard]] Seconds end() const { return start_ + round_time_ * real(steps_); }
  /// Stops so many rounds after the one that is running at `now`. Returns whether that is sooner.
  bool interrupt(Seconds now, Count later = 0);
  /// A cache's transfer keeps the links so busy. Collectives that run meanwhile get half of their
  /// links, and the next round starts later by what they lose.
  void share_links(const LinkTime& busy);
  /// Hands out the tokens. Sequences that leave are added to `left`.
  void complete(std::vector<Sequence*>& left, Trace* trace, const std::string& track);

 private:
  void try_round(Seconds now, std::vector<Sequence*>& admitted);
  [[nodiscard]] Count begun_at(Seconds now) const;
  [[nodiscard]] Count used_pages() const;

  ServerContext* context_;
  Pool* pool_;
  PoolUse* use_;
  std::vector<Lane> lanes_;
  Seconds start_;
  Seconds round_time_;
  Seconds fetching_, sharing_;  ///< By which the running rounds started late.
  Seconds owed_;                ///< To transfers, since they started.
  Count rounds_ = 0;            ///< Finished so far.
  Count steps_ = 0;
  Count used_at_start_ = 0;
  std::size_t mean_entry_ = 0;
  double fill_ = 1;
};

}  // namespace ridgesim
