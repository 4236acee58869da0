#pragma once

#include <cstddef>
#include <vector>

#include "base/quantity.hpp"

/// Max-min fair sharing. Flow f has a rate x_f and puts w_fr x_f on each resource r that it uses,
/// with sum_f w_fr x_f <= capacity_r. All rates rise together; when a resource fills, its flows
/// stop and the others go on. No flow can then gain without a slower flow losing.
namespace ridgesim {

struct Flow {
  struct Use {
    std::size_t resource = 0;
    double weight = 1;
  };
  std::vector<Use> uses;
  Bytes size;
};

/// Every flow must use at least one resource.
std::vector<BytesPerSecond> max_min_rates(const std::vector<BytesPerSecond>& capacities,
                                          const std::vector<Flow>& flows);

struct Transfer {
  Seconds time;
  std::vector<Bytes> carried;  ///< By resource.
};

/// Starts every flow at once and shares again whenever one ends.
Transfer run_flows(const std::vector<BytesPerSecond>& capacities, std::vector<Flow> flows);

}  // namespace ridgesim
