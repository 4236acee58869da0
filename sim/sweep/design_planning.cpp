#include "sweep/design_planning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/format.hpp"
#include "input/evidence_file.hpp"
#include "input/loading.hpp"
#include "sweep/cases.hpp"
#include "sweep/planning.hpp"

namespace ridgesim {
namespace {

/// One workload of a mix, with the keys that it sets apart.
struct MixText {
  Entries workload;
  CaseText own;
};

bool is_chip_key(const std::string& key) { return key == "chip" || key.starts_with("chip."); }

/// Whether it makes another machine of the starting one. `chip=NAME` only says which that is.
bool redesigns(const Entry& entry) {
  const bool built = entry.key == "chip" || entry.key.starts_with("network.");
  return entry.key.starts_with("chip.") || (built && has_several_values(entry));
}

/// Gives each argument such as 2.job.batch=8 to its workload, and the others to all of them.
void deal_arguments(const Entries& arguments, CaseText& shared, std::vector<MixText>& mix) {
  for (Entry entry : arguments) {
    std::size_t number = 0;
    const char* end = entry.key.data() + entry.key.size();
    const char* dot = std::from_chars(entry.key.data(), end, number).ptr;
    if (dot == entry.key.data() || dot == end || *dot != '.') {
      take_arguments(shared, {entry});
      continue;
    }
    if (number < 1 || number > mix.size())
      throw InputError(
          entry.where, entry.key,
          fmt::format("the mix has {}; number them from 1", counted(std::ssize(mix), "workload")));
    entry.key = std::string(dot + 1, end);
    take_arguments(mix[number - 1].own, {entry});
  }
}

void take_weights(const std::vector<double>& weights, std::vector<MixText>& mix) {
  if (weights.empty()) return;
  if (weights.size() != mix.size())
    throw InputError("weights", fmt::format("has {} for {}; give one for each",
                                            counted(std::ssize(weights), "value"),
                                            counted(std::ssize(mix), "workload")));
  for (std::size_t member = 0; member < mix.size(); ++member) {
    if (!(weights[member] >= 1e-9 && weights[member] <= 1e9))
      throw InputError("weights",
                       "must be above 0 and at most 1e9; leave out a workload that "
                       "does not count");
    mix[member].own.weight = weights[member];
  }
}

void set_plans_aside(std::vector<MixText>& mix) {
  for (MixText& member : mix) {
    std::erase_if(member.workload, [](const Entry& entry) {
      return entry.key.starts_with("plan.") && !entry.key.starts_with("plan.place.") &&
             entry.key != "plan.order";
    });
  }
}

std::shared_ptr<const DesignSpace> space_of(const Entries& machine, const CaseText& shared,
                                            const std::vector<MixText>& mix, SweepSpace space) {
  std::vector<MixShare> shares;
  for (const auto& [workload, own] : mix) {
    CaseText text = shared;
    MixShare& share = shares.emplace_back(MixShare{own.weight, {}});
    for (const Entries* keys : {&own.set, &own.sweep}) {
      for (const Entry& entry : *keys) {
        if (is_chip_key(entry.key))
          throw InputError(entry.where, entry.key,
                           "cannot differ between workloads, which share one chip; give it once "
                           "for all of them");
        if (mix.size() > 1) share.own_keys.push_back(entry.key);
      }
      take_arguments(text, *keys);
    }
    SweepCase& built = space.cases.emplace_back(case_from(machine, workload, text, true));
    built.label = own.name.empty() && mix.size() > 1
                      ? fmt::format("{}. {}", shares.size(), built.variants.front().workload.name)
                      : own.name;
  }
  return std::make_shared<const DesignSpace>(std::move(space), shares);
}

/// An objective must be a figure of every workload, and a constraint of at least one.
void check_figures(const DesignSpace& space, const Goal& goal) {
  const std::vector<SweepCase>& cases = space.mix().cases;
  const auto has = [](const Figure& figure) {
    return [&figure](const SweepCase& own) {
      return std::ranges::any_of(own.variants, [&](const Scenario& variant) {
        return figure.applies_to(variant.workload.job.kind);
      });
    };
  };
  const auto lacks = [](const SweepCase& own, const Figure& figure) {
    return own.variants.front().workload.name + " " + figure.absence();
  };
  for (const auto& [figure, maximize] : goal.objectives) {
    if (const auto own = std::ranges::find_if_not(cases, has(figure)); own != cases.end())
      throw InputError(maximize ? "maximize" : "minimize", lacks(*own, figure));
    if (std::ranges::count(goal.objectives, figure, &Objective::figure) > 1)
      throw InputError(maximize ? "maximize" : "minimize",
                       fmt::format("{} is an objective twice; keep one", figure.name()));
  }
  for (const Constraint& constraint : goal.constraints) {
    if (std::ranges::none_of(cases, has(constraint.figure)))
      throw InputError("require", lacks(cases.front(), constraint.figure));
  }
}

api::DesignPlan plan_from(const StudyText& study, const Entries& machine, CaseText shared,
                          std::vector<MixText> mix, const api::DesignOptions& options) {
  constexpr std::size_t most_workloads = 64;
  if (mix.empty() || mix.size() > most_workloads)
    throw InputError("", "a design needs from 1 to 64 workloads");
  const Count evaluations =
      options.evaluations.value_or(study.evaluations > 0 ? study.evaluations : 1000);
  if (evaluations < 1 || evaluations > api::DesignPlan::most_evaluations)
    throw InputError(
        "evaluations",
        "is out of range; give 1 to 20,000, or use `ridgesim sweep --samples` for more");
  deal_arguments(read_overrides(options.arguments), shared, mix);
  take_weights(options.weights, mix);
  if (options.replan) set_plans_aside(mix);
  Aims aims = aims_of(study.lists, {.require = options.require,
                                    .maximize = options.maximize,
                                    .minimize = options.minimize,
                                    .show = options.show});
  const SweepSpace common{.seed = options.seed.value_or(study.seed),
                          .constraints = aims.constraints,
                          .fidelity = options.fidelity,
                          .evidence = &shipped_evidence()};
  api::DesignPlan plan{.name = study.name,
                       .description = study.description,
                       .note = study.note,
                       .space = space_of(machine, shared, mix, common),
                       .goal = {std::move(aims.objectives), std::move(aims.constraints)},
                       .shown = std::move(aims.shown),
                       .evaluations = evaluations,
                       .seed = common.seed,
                       .quick = options.quick,
                       .machine = machine};
  if (plan.space->knobs().empty())
    throw InputError("",
                     "there is nothing to search; give a key a range, as in "
                     "chip.cores.count=64..192, or a list, as in chip.memory.kind=hbm3e,hbm4");
  check_figures(*plan.space, plan.goal);

  std::erase_if(shared.set, redesigns);
  std::erase_if(shared.sweep, redesigns);
  for (MixText& member : mix) std::erase_if(member.own.sweep, redesigns);
  try {
    plan.origin = space_of(machine, shared, mix, common);
  } catch (const InputError&) {
    // A description that is whole only with the searched keys has no chip of its own to start from.
    plan.origin = nullptr;
  }
  return plan;
}

}  // namespace

api::DesignPlan design_of(const Entries& machine, const std::vector<Entries>& workloads,
                          const api::DesignOptions& options) {
  std::vector<MixText> mix;
  for (const Entries& workload : workloads) mix.push_back({workload, {}});
  api::DesignPlan plan = plan_from({}, machine, {}, std::move(mix), options);
  const Scenario& first = plan.space->mix().cases.front().variants.front();
  plan.name = fmt::format(
      "{} for {}", first.machine.name,
      workloads.size() == 1 ? first.workload.name : counted(std::ssize(workloads), "workload"));
  return plan;
}

api::DesignPlan design_of_study(const std::string& name, const api::DesignOptions& options) {
  const StudyText study = read_study_file(name);
  for (const char* key : {"cases", "samples", "published"}) {
    if (const Entry* entry = find_entry(study.entries, key))
      throw InputError(entry->where, key,
                       "belongs to a sweep; a design has one machine, and a workload or a `mix`");
  }
  const CaseText& shared = study.cases.front();
  if (shared.machines.size() > 1)
    throw InputError(shared.machines[1].where, shared.machines[1].key,
                     "a design starts from one machine; to choose among chips, sweep chip=A,B");
  if (!study.mix.empty() && !shared.workloads.empty())
    throw InputError(shared.workloads[0].where, shared.workloads[0].key,
                     "is given beside a mix; make it one of the mix");
  std::vector<MixText> mix;
  for (const Entry& workload : shared.workloads)
    mix.push_back({entries_named_by(workload, workload_entries), {}});
  for (const CaseText& own : study.mix) {
    if (own.workloads.size() != 1)
      throw InputError(find_entry(study.entries, "mix")->where, "mix." + own.name + ".workload",
                       "must name one preset or file");
    mix.push_back({entries_named_by(own.workloads.front(), workload_entries), own});
  }
  return plan_from(study, entries_named_by(shared.machines.front(), machine_entries), shared,
                   std::move(mix), options);
}

}  // namespace ridgesim
