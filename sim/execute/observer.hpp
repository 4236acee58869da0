#pragma once

#include <map>
#include <vector>

#include "base/trace.hpp"
#include "execute/op_cost.hpp"

namespace ridgesim {

/// The operators of a run, with the calls of one name and phase merged.
class OperatorTable {
 public:
  /// The heavier of two merged calls names the bound.
  void record(OpCost op);
  /// The one that takes most time first.
  [[nodiscard]] std::vector<OpCost> sorted() &&;

 private:
  std::vector<OpCost> ops_;
  std::map<std::pair<Phase, std::string>, std::size_t> places_;
};

/// Where a simulation writes what it does, besides its cost. Either may be absent.
struct Observer {
  OperatorTable* ops = nullptr;
  Trace* trace = nullptr;
};

/// Labels some work for an observer.
struct Occasion {
  Observer observer;
  Phase phase = Phase::forward;
  double count = 0;  ///< Times that the mean chip does it.
};

}  // namespace ridgesim
