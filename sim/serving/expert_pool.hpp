#pragma once

#include "execute/forward_pass.hpp"
#include "serving/pool_link.hpp"

namespace ridgesim {

/// Chips that run only the routed experts, for all the replicas of one plan. A pass is cut into m
/// micro-batches, so that attention, the links and the experts each have one to work on. If one
/// micro-batch takes them A, C (each way) and E, a pass takes max(A + E + 2 C, m max(A, E, C)).
class ExpertPool {
 public:
  /// `replicas` is the plan of the chips that run the rest.
  ExpertPool(Simulator& simulator, const Plan& replicas);

  [[nodiscard]] Count chips() const { return program_.plan.ep; }
  /// The share of the two pools' chips that run attention.
  [[nodiscard]] double attention_share() const { return attention_share_; }
  [[nodiscard]] const Footprint& footprint() const { return footprint_; }
  [[nodiscard]] Bytes capacity() const { return memory_capacity(experts_->machine().chip); }

  /// What so many micro-batches cost the mean chip of both pools, when each is `pass` in every
  /// replica and takes it `attention`.
  Cost join(const PassCost& attention, const Pass& pass, double micro_batches, Occasion occasion);

 private:
  /// The tokens that one of these chips stands for, when each replica has so many.
  [[nodiscard]] Pass own_part(double replica_tokens) const;

  Simulator* experts_;
  Plan replicas_;
  Program program_;
  PoolLink link_;
  double attention_share_;
  double layers_ = 0;  ///< That have experts.
  Bytes token_out_, token_back_;
  Footprint footprint_;
};

}  // namespace ridgesim
