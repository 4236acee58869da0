#pragma once

#include "compile/pipeline.hpp"
#include "execute/simulator.hpp"

namespace ridgesim {

/// Work whose own timeline has been folded into its length and its mean demand.
struct Folded {
  Seconds work;
  Demand demand;

  static Folded of(const Cost& cost) { return {cost.time(), Demand::of(cost.busy, cost.time())}; }
};

/// One kind of block as a stage sees it.
struct BlockWork {
  EnumMap<TaskKind, Folded> tasks;
  Folded send;           ///< What it hands on, if it ends a chunk; or the gradient of that.
  Folded gather;         ///< Its weights, from their shards.
  Folded reduce;         ///< Its gradients, among the ranks that shard them.
  Folded reduce_copies;  ///< Its gradient shards, among their copies, once a step.
};

/// All that a replica's stages run, whether they train or infer.
struct PipelineWork {
  const Plan& plan;
  const Stages& stages;
  const Overlap& overlap;
  std::vector<BlockWork> blocks;
};

/// The streams of a stage's timeline.
constexpr std::size_t data_stream = 0;
constexpr std::size_t send_stream = 1;

/// Times the sends between chunks, of which each micro-batch makes `directions` at every cut, and
/// adds the mean chip's traffic for one micro-batch to `cost`.
void add_sends(Simulator& simulator, const Program& program, const Sizes& sizes, double directions,
               const Occasion& occasion, PipelineWork& work, Cost& cost);

}  // namespace ridgesim
