#pragma once

#include "schedule/simulator.hpp"

namespace ridgesim {

/// One forward pass through a replica's pipeline.
struct PassCost {
  Cost work;        ///< Of the mean chip.
  Seconds slowest;  ///< The slowest stage.
  Seconds latency;  ///< All the stages in turn, with the sends between them.
  Seconds sends;
};

PassCost time_pass(Simulator& simulator, const Sharding& sharding, const BlockLayout& layout,
                   const Pass& pass, const Occasion& occasion = {});

/// Whole prompts of one length, each of which gives its first token.
Pass prefill_pass(const Model& model, double sequences, double length);

/// `passes` of a pipeline that take `time` together. What is not work or sends is bubble.
Cost pipelined(const PassCost& pass, double passes, Seconds time);

/// Host time that shows, around `device` time on the chip.
Seconds exposed_host_time(const Software& software, double sequences, Seconds device);

/// A static batch, run to its end.
struct BatchCost {
  Cost prefill;
  Cost decode;  ///< Every token after the first.
};

BatchCost simulate_batch(Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                         Observer observer = {});

/// With `sequences` at full length on each replica.
Footprint batch_footprint(const Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                          double sequences);

}  // namespace ridgesim
