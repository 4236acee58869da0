#include "schedule/cost.hpp"

#include <algorithm>

namespace ridgesim {

void record(std::vector<OpCost>& ops, OpCost op) {
  if (op.count <= 0) return;
  const auto found = std::find_if(ops.begin(), ops.end(), [&](const OpCost& other) {
    return other.phase == op.phase && other.name == op.name;
  });
  if (found == ops.end()) {
    ops.push_back(std::move(op));
    return;
  }
  if (op.total() > found->total()) {
    found->bound = op.bound;
    found->limit = op.limit;
  }
  found->count += op.count;
  const double weight = op.count / found->count;
  found->flops += (op.flops - found->flops) * weight;
  found->bytes += (op.bytes - found->bytes) * weight;
  found->cycles += (op.cycles - found->cycles) * weight;
  found->time += (op.time - found->time) * weight;
}

}  // namespace ridgesim
