#include "analysis/goodput.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>

namespace ridgesim {

Goodput goodput_of(const Machine& machine, Bytes state, Seconds interval, Seconds step) {
  if (interval.positive()) interval = std::max(interval, step);
  const Reliability& reliability = machine.reliability;
  Goodput result;
  result.checkpoint_time =
      state / std::min(reliability.storage_bandwidth,
                       reliability.chip_storage_bandwidth * real(machine.chips));
  result.checkpoint_interval = interval;
  if (!reliability.chip_mtbf.positive()) {
    if (interval.positive()) result.share = interval / (interval + result.checkpoint_time);
    return result;
  }
  const Seconds mtbf = result.time_between_failures = reliability.chip_mtbf / real(machine.chips);
  // With failures at random, work w and a checkpoint c take (M + R)(exp((w + c) / M) - 1) on
  // average. Each failure costs a restart R, which includes reading the checkpoint back.
  const Seconds restart = reliability.restart + result.checkpoint_time;
  const auto share_at = [&](Seconds work) {
    constexpr double hopeless = 500;
    return work / ((mtbf + restart) *
                   std::expm1(std::min(hopeless, (work + result.checkpoint_time) / mtbf)));
  };
  if (!interval.positive()) {
    constexpr int bits = 24;
    const auto loss = [&](double log_share) {
      return -std::log(share_at(mtbf * std::exp(log_share)));
    };
    result.checkpoint_interval =
        mtbf * std::exp(boost::math::tools::brent_find_minima(loss, -20.0, 0.0, bits).first);
  }
  result.checkpoint_interval = std::max(result.checkpoint_interval, step);
  result.share = share_at(result.checkpoint_interval);
  return result;
}

}  // namespace ridgesim
