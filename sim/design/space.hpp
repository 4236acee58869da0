#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/benches.hpp"

/// The designs that a search chooses among.
namespace ridgesim {

/// A key that the search may turn, and its levels.
struct Knob {
  std::string key;  ///< One workload's own key begins with its number, as in `2.job.batch`.
  std::vector<std::string> values;
  /// Where each level lies from 0 to 1, on a logarithmic scale where that is possible. It is empty
  /// for choices, which have no order.
  std::vector<double> positions;
  std::size_t start = 0;  ///< The level that is nearest to the description's own value.

  [[nodiscard]] bool ordered() const { return !positions.empty(); }
  [[nodiscard]] std::size_t level_at(double position) const;
};

/// A design: the level of each knob.
using Levels = std::vector<std::size_t>;

/// One workload's run of a design, in a form that other processes can use: the workload's number,
/// and then the index of a value on each of its axes.
using RunOrder = std::vector<std::size_t>;
Sweeper::Site site_of(const SweepSpace& space, const RunOrder& order);

/// One workload of a mix.
struct MixShare {
  double weight = 1;
  std::vector<std::string> own_keys;  ///< Those that it sets apart from the other workloads.
};

class DesignSpace {
 public:
  /// Each case of `mix` is one workload on the machine. A continuous range becomes levels that are
  /// at most 0.5% apart.
  DesignSpace(SweepSpace mix, const std::vector<MixShare>& shares);

  [[nodiscard]] const SweepSpace& mix() const { return mix_; }
  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }  ///< Sum to 1.
  [[nodiscard]] const std::vector<Knob>& knobs() const { return knobs_; }
  /// How many designs there are, which may be more than an integer holds.
  [[nodiscard]] double size() const;

  [[nodiscard]] Levels start() const;
  [[nodiscard]] Settings settings_of(const Levels& design) const;
  [[nodiscard]] RunOrder order_of(const Levels& design, std::size_t member) const;
  [[nodiscard]] Sweeper::Site site_of(const Levels& design, std::size_t member) const {
    return ridgesim::site_of(mix_, order_of(design, member));
  }

  /// Valid until this thread's next use of the space. Throws InputError.
  [[nodiscard]] const Scenario& scenario_of(const Levels& design, std::size_t member) const {
    return benches_->scenario_at(site_of(design, member));
  }
  /// On this machine's threads.
  [[nodiscard]] std::vector<Summary> simulate(std::span<const RunOrder> orders) const;

 private:
  SweepSpace mix_;
  std::vector<double> weights_;
  std::vector<Knob> knobs_;
  std::vector<std::vector<std::size_t>> knob_of_;  ///< By workload and axis.
  std::unique_ptr<Benches> benches_ = std::make_unique<Benches>();
};

}  // namespace ridgesim
