#pragma once

#include "base/quantity.hpp"

/// How tokens fall on experts that are not equally popular. Popularity is log-normal, and `spread`
/// is its standard deviation over its mean.
namespace ridgesim {

/// How many experts get any of so many tokens, each of which chooses `top_k`.
double touched_experts(double experts, double top_k, double tokens, double spread = 0);

/// The experts as the ranks hold them.
struct ExpertLayout {
  double slots = 1;   ///< Experts and their further copies.
  double spread = 0;  ///< Of the slots' popularity.
  double excess = 0;  ///< By what share the busiest rank's popularity is above the mean.
};

/// Without `redundant` copies, experts lie on the ranks in no order of popularity. With them a
/// balancer copies the most popular, fills every rank's slots, and deals the copies out evenly.
ExpertLayout lay_out_experts(Count experts, Count ranks, double spread, Count redundant);

}  // namespace ridgesim
