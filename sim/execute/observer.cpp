#include "execute/observer.hpp"

#include <algorithm>

namespace ridgesim {

void OperatorTable::record(OpCost op) {
  if (op.count <= 0) return;
  const auto [place, added] = places_.try_emplace({op.phase, op.name}, ops_.size());
  if (added) {
    ops_.push_back(std::move(op));
    return;
  }
  OpCost& known = ops_[place->second];
  if (op.total() > known.total()) {
    known.bound = op.bound;
    known.limit = op.limit;
  }
  known.count += op.count;
  const double weight = op.count / known.count;
  known.flops += (op.flops - known.flops) * weight;
  known.bytes += (op.bytes - known.bytes) * weight;
  known.cycles += (op.cycles - known.cycles) * weight;
  known.time += (op.time - known.time) * weight;
}

std::vector<OpCost> OperatorTable::sorted() && {
  std::ranges::stable_sort(ops_, std::greater{}, &OpCost::total);
  return std::move(ops_);
}

}  // namespace ridgesim
