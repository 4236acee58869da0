#include "study/pareto.hpp"

#include <algorithm>

namespace ridgesim {

void ParetoFront::add(const Summary& row) {
  Member member{{}, row.place};
  for (const Objective& objective : objectives_) {
    const auto cost = objective.cost(row);
    if (!cost) return;
    member.costs.push_back(*cost);
  }
  members_.push_back(std::move(member));
  constexpr std::size_t slack = 4096;
  if (members_.size() > 2 * pruned_size_ + slack) prune();
}

// In sorted order a member can be beaten only by one before it, and with two objectives only the
// last that was kept need be asked.
void ParetoFront::prune() {
  std::sort(members_.begin(), members_.end());
  std::vector<Member> kept;
  for (Member& member : members_) {
    const auto beats = [&](const Member& other) {
      return other.costs != member.costs &&
             std::ranges::equal(other.costs, member.costs, std::less_equal{});
    };
    const auto last = objectives_.size() <= 2 && !kept.empty() ? kept.rbegin() + 1 : kept.rend();
    if (std::none_of(kept.rbegin(), last, beats)) kept.push_back(std::move(member));
  }
  members_ = std::move(kept);
  pruned_size_ = members_.size();
}

std::vector<Count> ParetoFront::places() {
  prune();
  std::vector<Count> result;
  for (const Member& member : members_) result.push_back(member.place);
  return result;
}

}  // namespace ridgesim
