#include "sweep/planning.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "input/description.hpp"
#include "input/evidence_file.hpp"
#include "input/loading.hpp"
#include "sweep/cases.hpp"

namespace ridgesim {

namespace {

Entries lists_of(const api::SweepOptions& options, Entries own) {
  const bool aims = !options.maximize.empty() || !options.minimize.empty();
  std::erase_if(own, [&](const Entry& list) {
    return list.key == "show" ? !options.show.empty() : list.key != "require" && aims;
  });
  for (const auto& [key, values] : {std::pair("require", &options.require),
                                    {"maximize", &options.maximize},
                                    {"minimize", &options.minimize},
                                    {"show", &options.show}}) {
    for (const std::string& value : *values) own.push_back({key, value, {"argument"}});
  }
  return own;
}

/// An argument's limit replaces a study's on the same side of a figure, so that it can loosen it.
void add_constraint(std::vector<Constraint>& constraints, std::ptrdiff_t& from_file, bool argument,
                    const Constraint& added) {
  for (std::ptrdiff_t index = argument ? from_file : 0; index-- > 0;) {
    const auto other = constraints.begin() + index;
    if (other->figure != added.figure || other->below != added.below) continue;
    constraints.erase(other);
    --from_file;
  }
  constraints.push_back(added);
  if (!argument) ++from_file;
}

api::Sweep assemble(const StudyText& study, std::vector<SweepCase> cases,
                    const api::SweepOptions& options) {
  SweepSpace space{std::move(cases),
                   options.samples.value_or(study.samples),
                   options.seed.value_or(study.seed),
                   {},
                   options.fidelity,
                   options.detail,
                   options.sensitivity,
                   &shipped_evidence()};
  constexpr Count most_samples = 10'000'000;
  if (options.samples.value_or(1) < 1 || space.samples > most_samples)
    throw InputError("samples", "is out of range; give 1 to 10,000,000");
  api::Sweep sweep{study.name, study.description, study.note};
  Aims aims = aims_of(study.lists, options);
  space.constraints = std::move(aims.constraints);
  sweep.objectives = std::move(aims.objectives);
  sweep.shown = std::move(aims.shown);
  sweep.sweeper = std::make_shared<Sweeper>(std::move(space));
  return sweep;
}

api::Claim claim_of(const ClaimText& text, const std::vector<SweepCase>& cases) {
  const std::string prefix = "published." + text.name + ".";
  const auto place = [&](const std::string& label, const char* key) {
    std::vector<std::string> labels;
    for (const SweepCase& own : cases) labels.push_back(own.label);
    const auto found = std::ranges::find(labels, label);
    if (found == labels.end())
      throw InputError(prefix + key,
                       fmt::format("no case is named '{}'; {}", label, suggestion(label, labels)));
    return static_cast<std::size_t>(found - labels.begin());
  };
  try {
    api::Claim claim{text.label.empty() ? text.name : text.label,
                     {text.metric, prefix + "metric"},
                     place(text.of, "case"),
                     {},
                     {},
                     text.source};
    if (!text.over.empty()) claim.over = place(text.over, "over");
    if (!text.value.empty())
      claim.published = claim.over ? parse_number(text.value) : claim.figure.parse(text.value);
    return claim;
  } catch (const InputError& error) {
    const Problem& problem = error.problems().front();
    throw InputError(text.where, problem.key.empty() ? prefix + "value" : problem.key,
                     problem.message);
  }
}

void add_case(std::vector<SweepCase>& cases, SweepCase own) {
  cases.push_back(std::move(own));
  double variants = 0;
  for (const SweepCase& each : cases) variants += real(std::ssize(each.variants));
  check_combinations(variants);
}

}  // namespace

Aims aims_of(const Entries& lists, const api::SweepOptions& options) {
  Aims aims;
  std::ptrdiff_t from_file = 0;
  for (const Entry& list : lists_of(options, lists)) {
    try {
      for (const std::string& item : split(list.value, ",")) {
        if (list.key == "require")
          add_constraint(aims.constraints, from_file, list.where.line == 0, Constraint(item));
        if (list.key == "show") aims.shown.emplace_back(item, list.key);
        if (list.key.ends_with("imize"))
          aims.objectives.push_back({{item, list.key}, list.key == "maximize"});
      }
    } catch (const InputError& error) {
      throw located(error, {list});
    }
  }
  if (aims.objectives.empty()) aims.objectives.push_back({{"useful_tokens_per_s", ""}, true});
  return aims;
}

api::Sweep sweep_of(const std::vector<Entries>& machines, const std::vector<Entries>& workloads,
                    const api::SweepOptions& options) {
  if (machines.empty() || workloads.empty())
    throw InputError("", "a sweep needs a machine and a workload; name at least one of each");
  check_combinations(real(std::ssize(machines)) * real(std::ssize(workloads)));
  CaseText text;
  take_arguments(text, read_overrides(options.arguments));
  std::vector<SweepCase> cases;
  for (const Entries& machine : machines) {
    for (const Entries& workload : workloads)
      add_case(cases, case_from(machine, workload, text, options.samples > 0));
  }
  const Scenario& first = cases.front().variants.front();
  const StudyText study{
      .name =
          (workloads.size() == 1 ? first.workload.name
                                 : counted(std::ssize(workloads), "workload")) +
          " on " +
          (machines.size() == 1 ? first.machine.name : counted(std::ssize(machines), "machine"))};
  return assemble(study, std::move(cases), options);
}

api::Sweep sweep_of_study(const std::string& name, const api::SweepOptions& options) {
  StudyText study = read_study_file(name);
  for (const char* key : {"mix", "evaluations"}) {
    if (const Entry* entry = find_entry(study.entries, key))
      throw InputError(entry->where, key,
                       "belongs to a design; run `ridgesim design " + name + "`");
  }
  std::vector<SweepCase> cases;
  for (CaseText& text : study.cases) {
    take_arguments(text, read_overrides(options.arguments));
    for (const Entry& machine : text.machines) {
      const Entries hardware = entries_named_by(machine, machine_entries);
      for (const Entry& workload : text.workloads) {
        const Entries work = entries_named_by(workload, workload_entries);
        add_case(cases,
                 case_from(hardware, work, text, options.samples.value_or(study.samples) > 0));
      }
    }
  }
  api::Sweep sweep = assemble(study, std::move(cases), options);
  for (const ClaimText& text : study.published)
    sweep.claims.push_back(claim_of(text, sweep.sweeper->space().cases));
  return sweep;
}

}  // namespace ridgesim
