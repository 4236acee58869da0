#include "planning/plan_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "execute/simulator.hpp"
#include "planning/stack_rules.hpp"

namespace ridgesim {
namespace {

std::vector<Count> divisors(Count number, Count most) {
  std::vector<Count> found;
  for (Count low = 1; low * low <= number && low <= most; ++low) {
    if (number % low != 0) continue;
    found.push_back(low);
    if (low * low != number && number / low <= most) found.push_back(number / low);
  }
  std::sort(found.begin(), found.end());
  return found;
}

/// Grows a list of partial plans one key at a time.
class Space {
 public:
  Space(const Simulator& simulator, const OpenPlan& open, Count chips, PoolRole role)
      : simulator_(simulator),
        model_(simulator.outline()),
        job_(simulator.job()),
        open_(open),
        chips_(chips),
        role_(role),
        training_(job_.trains()) {
    if (job_.serves() && job_.serving.experts.chips > 0 && role == PoolRole::decode)
      leave_out_experts();
    Plan start = single_chip_plan();
    start.order = open.order;
    if (start.order.empty()) start.order = simulator.machine().software.order;
    start.layers = open.layers;
    start.cp_method = open.cp_method;
    start.recompute_operators = open.recompute_operators;
    start.recompute_layers = open.recompute_layers;
    plans_ = {start};
  }

  PlanSpace enumerate() {
    split_chips();
    split_experts();
    training_ ? vary_training() : vary_inference();
    std::vector<Unworkable> broken;
    std::erase_if(plans_, [&](const Plan& plan) {
      const auto problem = plan_problem(model_, job_, plan, chips_);
      if (!problem) return false;
      auto rule = std::ranges::find(broken, problem->key,
                                    [](const Unworkable& known) { return known.example.key; });
      if (rule == broken.end()) rule = broken.insert(rule, {*problem});
      ++rule->plans;
      return true;
    });
    if (chips_ != simulator_.machine().chips) {
      for (Unworkable& rule : broken)
        rule.example.message +=
            ", which are those of one pool (job.prefill.chips, job.experts.chips)";
    }
    // A product that misses the chip count says less than a later check does.
    if (plans_.empty())
      throw InputError(
          {(broken.front().example.key == "plan" && broken.size() > 1 ? broken[1] : broken.front())
               .example});
    if (model_.front_end == FrontEnd::model)
      keep_accepted(plans_, simulator_.machine().software, simulator_.model(), job_, role_);
    return {std::move(plans_), broken};
  }

 private:
  template <class T, class Options>
  void vary(T Plan::* key, const std::optional<T>& fixed, const Options& options) {
    std::vector<Plan> grown;
    for (Plan& plan : plans_) {
      for (const T value : fixed ? std::vector<T>{*fixed} : std::vector<T>(options(plan))) {
        plan.*key = value;
        grown.push_back(plan);
      }
    }
    plans_ = std::move(grown);
  }
  using Counts = std::vector<Count>;

  void leave_out_experts() {
    for (const auto& [key, ranks] :
         {std::pair("plan.ep", &open_.ep), {"plan.pp", &open_.pp}, {"plan.cp", &open_.cp}}) {
      if (std::exchange(*ranks, 1) > 1)
        throw InputError(key, "must be 1 where the experts have chips of their own; leave it out");
    }
  }

  /// The chips that the keys not yet chosen may share.
  [[nodiscard]] Count left(Count used) const {
    return std::max<Count>(1, chips_ / std::max<Count>(1, used));
  }

  void split_chips() {
    const Count fixed_dp = open_.dp.value_or(1);
    const Count fixed_pp = open_.pp.value_or(1);
    vary(&Plan::tp, open_.tp, [&](const Plan&) {
      const Count room = left(fixed_dp * fixed_pp * open_.cp.value_or(1));
      return divisors(room, (open_.dp && open_.pp) || model_.heads == 0 ? room : model_.heads);
    });
    vary(&Plan::cp, open_.cp, [&](const Plan& p) {
      // Below this many tokens a rank, attention is too short to hide the keys' travel.
      constexpr Count shortest_slice = 4096;
      const Count room = left(p.tp * fixed_dp * fixed_pp);
      if (model_.front_end != FrontEnd::model) return Counts{1};
      if (training_ && open_.tp && open_.pp && open_.dp) return Counts{room};
      // Inference gains only in its prefill, so it needs longer slices to be worth a try.
      const Count slices =
          training_ ? job_.seq_len / shortest_slice : job_.prompt_len() / (2 * shortest_slice);
      return divisors(room, std::max<Count>(1, slices));
    });
    vary(&Plan::pp, open_.pp, [&](const Plan& p) {
      const Count room = left(p.tp * p.cp * fixed_dp);
      return open_.dp ? Counts{room} : divisors(room, std::max<Count>(1, model_.depth));
    });
    vary(&Plan::dp, open_.dp, [&](const Plan& p) { return Counts{left(p.tp * p.cp * p.pp)}; });
  }

  void split_experts() {
    vary(&Plan::ep, open_.ep, [&](const Plan& p) {
      const Count ranks = p.tp * p.cp * p.dp;
      if (model_.experts == 0) return Counts{1};
      Counts sizes = divisors(std::gcd(model_.experts, ranks), ranks);
      // Inference may also spread them over all the ranks, or half, if few must then be held twice.
      for (const Count wide : {ranks % 2 == 0 ? ranks / 2 : 1, ranks}) {
        if (!training_ && wide > sizes.back() &&
            ceil_div(model_.experts, wide) * wide * 7 <= model_.experts * 8 &&
            wide < model_.experts)
          sizes.push_back(wide);
      }
      return sizes;
    });
    // In inference, the tensor ranks that experts do not use split each expert.
    vary(&Plan::expert_tp, open_.expert_tp, [&](const Plan& p) {
      return Counts{model_.experts > 0 && !training_ && p.tp % p.ep == 0 ? p.tp / p.ep : 1};
    });
  }

  void vary_training() {
    vary(&Plan::micro_batch, open_.micro_batch, [&](const Plan& p) {
      // Beyond this many tokens a micro-batch gains nothing, and only takes memory.
      constexpr double most_tokens = 65536;
      const double most = std::min(most_tokens * real(p.cp) / simulator_.sample_tokens(), 1e8);
      return divisors(std::max<Count>(1, simulator_.batch() / p.dp),
                      std::max<Count>(1, static_cast<Count>(most)));
    });
    vary(&Plan::vpp, open_.vpp, [&](const Plan& p) {
      if (!p.layers.empty()) return Counts{std::max<Count>(1, std::ssize(p.layers.value()) / p.pp)};
      Counts even{1};
      if (p.pp == 1 || open_.schedule == Schedule::one_f_one_b ||
          open_.schedule == Schedule::dual_pipe)
        return even;
      for (Count chunks = 2; chunks * p.pp <= model_.depth + 2; ++chunks) {
        if ((chunks * p.pp - model_.depth % (chunks * p.pp)) % (chunks * p.pp) <= 2 + p.pp / 4)
          even.push_back(chunks);
      }
      return even;
    });
    vary(&Plan::schedule, open_.schedule, [&](const Plan& p) {
      std::vector<Schedule> schedules{p.vpp > 1 ? Schedule::interleaved : Schedule::one_f_one_b};
      if (p.pp > 1 && simulator_.machine().software.zero_bubble)
        schedules.push_back(Schedule::zero_bubble);
      return schedules;
    });
    for (Plan& plan : plans_) {
      if (plan.schedule <= Schedule::interleaved)
        plan.schedule = plan.vpp > 1 ? Schedule::interleaved : Schedule::one_f_one_b;
    }
    vary(&Plan::sequence_parallel, open_.sequence_parallel,
         [](const Plan& p) { return std::vector<bool>{p.tp > 1}; });
    vary(&Plan::recompute, open_.recompute, [](const Plan& p) {
      if (!p.recompute_operators.empty()) return std::vector{Recompute::selective};
      if (p.recompute_layers > 0) return std::vector{Recompute::full};
      return std::vector{Recompute::none, Recompute::selective, Recompute::full};
    });
    vary(&Plan::zero, open_.zero,
         [](const Plan& p) { return p.dp * p.cp > 1 ? Counts{1, 2, 3} : Counts{0}; });
    vary(&Plan::fsdp_shard, open_.fsdp_shard, [](const Plan& p) { return Counts{p.dp * p.cp}; });
  }

  void vary_inference() {
    vary(&Plan::micro_batch, open_.micro_batch, [&](const Plan& p) {
      return Counts{job_.serves() ? 1 : ceil_div(ceil_div(simulator_.batch(), p.dp), p.pp)};
    });
    const auto only = [](auto value) {
      return [value](const Plan&) { return std::vector{value}; };
    };
    vary(&Plan::vpp, open_.vpp, only(Count{1}));
    vary(&Plan::zero, open_.zero, only(Count{0}));
    vary(&Plan::recompute, open_.recompute, only(Recompute::none));
    vary(&Plan::sequence_parallel, open_.sequence_parallel, only(false));
    vary(&Plan::fsdp_shard, open_.fsdp_shard, only(Count{1}));
    vary(&Plan::schedule, open_.schedule, only(Schedule::one_f_one_b));
  }

  const Simulator& simulator_;
  const Outline& model_;
  const Job& job_;
  OpenPlan open_;
  Count chips_;
  PoolRole role_;
  bool training_;
  std::vector<Plan> plans_;
};

}  // namespace

PlanSpace candidate_plans(const Simulator& simulator, const OpenPlan& open, Count chips,
                          PoolRole role) {
  if (simulator.outline().front_end == FrontEnd::listed) return {{single_chip_plan()}, {}};
  return Space(simulator, open, chips, role).enumerate();
}

}  // namespace ridgesim
