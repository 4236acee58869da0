#include "sweep/design_running.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>

#include "base/cancel.hpp"
#include "design/cautions.hpp"
#include "sweep/open_choices.hpp"
#include "sweep/packing.hpp"
#include "sweep/recording.hpp"

namespace ridgesim {
namespace {

using Runs = std::vector<Summary>;

/// A search's runs in the database. A design's workloads have neighbouring points.
class DesignRecord {
 public:
  DesignRecord(const api::DesignPlan& plan, const std::string& database, const std::string& about)
      : space_(*plan.space), members_(std::ssize(space_.weights())), name_(plan.name) {
    if (database.empty()) return;
    // The count of evaluations is left out, so that a longer search continues a shorter one.
    std::string identity =
        fmt::format("{} {} {}", pack_space(space_.mix()), fmt::join(space_.weights(), ","),
                    to_string(space_.settings_of(space_.start())));
    for (const auto& [figure, maximize] : plan.goal.objectives)
      identity += fmt::format(" {} {}", figure.name(), maximize);
    signature_ = signature_of(identity);
    try {
      database_.emplace(database, true);
      study_ = database_->open_study("design", name_, signature_, about);
      read_stored();
    } catch (const StoreError& error) {
      error_ = error.what();
    }
  }

  /// The runs of a design that an earlier search stored, or none.
  Runs take(const Levels& design) {
    const auto found = stored_.find(label_of(design));
    return found != stored_.end() ? std::move(found->second.second) : Runs{};
  }

  void add(std::span<const Levels> designs, std::vector<Runs>& runs) {
    std::vector<RunRecord> records;
    for (std::size_t index = 0; index < designs.size(); ++index) {
      stored_[label_of(designs[index])].first = next_;
      for (std::size_t member = 0; member < runs[index].size(); ++member) {
        runs[index][member].place = next_++;
        records.push_back(recorder_.record(space_.site_of(designs[index], member),
                                           runs[index][member], space_.mix().fidelity));
      }
    }
    if (!records.empty()) storing([&] { database_->add(records, study_); });
  }

  void finish(api::DesignOutcome& outcome, std::string (*about)(const api::DesignOutcome&)) {
    std::vector<Count> marked;
    for (const Count place : outcome.front) {
      const Levels& design = outcome.evaluations[static_cast<std::size_t>(place)].design;
      for (Count member = 0; member < members_; ++member)
        marked.push_back(stored_.at(label_of(design)).first + member);
    }
    outcome.study = study_;
    storing([&] {
      database_->mark_pareto(*study_, marked);
      database_->open_study("design", name_, signature_, about(outcome));
    });
    outcome.store_error = error_;
  }

 private:
  template <class Work>
  void storing(const Work& work) {
    if (!study_ || !error_.empty()) return;
    try {
      work();
    } catch (const StoreError& error) {
      error_ = error.what();
    }
  }

  [[nodiscard]] std::string label_of(const Levels& design) const {
    std::string label;
    for (std::size_t member = 0; member < space_.weights().size(); ++member)
      label += to_string(space_.site_of(design, member).settings) + "\n";
    return label;
  }

  void read_stored() {
    Runs rows = database_->points(*study_, 0, std::numeric_limits<Count>::max());
    if (!rows.empty()) next_ = rows.back().place + 1;
    for (Runs& runs : by_design(space_, std::move(rows))) {
      std::string label;
      for (const Summary& run : runs) label += to_string(run.settings) + "\n";
      const Count first = runs.front().place;
      stored_[label] = {first, std::move(runs)};
    }
  }

  const DesignSpace& space_;
  Count members_;
  std::string name_;
  std::string signature_;
  std::optional<Database> database_;
  std::optional<Count> study_;
  std::string error_;
  Recorder recorder_;
  std::map<std::string, std::pair<Count, Runs>> stored_;  ///< With the first run's point.
  Count next_ = 0;
};

class DesignRun {
 public:
  DesignRun(const api::DesignPlan& plan, const api::DesignHooks& hooks,
            std::string (*about)(const api::DesignOutcome&))
      : plan_(plan),
        space_(*plan.space),
        hooks_(hooks),
        about_(about),
        outcome_{plan},
        record_(plan, hooks.database, about(outcome_)) {}

  api::DesignOutcome run() {
    optimise(
        space_, plan_.goal, [&](std::span<const Levels> designs) { return recall_or_run(designs); },
        plan_.evaluations, plan_.seed, outcome_.evaluations);
    tabulate();
    const DesignSimulator further = watched([&](auto designs) { return simulate(designs); });
    if (outcome_.front.empty()) {
      outcome_.nearest = near_miss(space_, plan_.goal, further, plan_.seed, outcome_.evaluations);
    } else {
      gather_warnings();
      if (!plan_.quick) explain_best(further);
    }
    std::ranges::move(open_choice_notes(space_.mix(), plan_.goal.objectives, plan_.goal.constraints,
                                        outcome_.points.front().chips),
                      std::back_inserter(outcome_.warnings));
    if (outcome_.lead)
      std::ranges::move(
          cautions_about_kinds(
              outcome_.lead->start_values,
              outcome_.points[static_cast<std::size_t>(outcome_.front.front())].settings),
          std::back_inserter(outcome_.warnings));
    record_.finish(outcome_, about_);
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] std::vector<Runs> simulate(std::span<const Levels> designs) const {
    std::vector<RunOrder> orders = orders_of(space_, designs);
    if (!hooks_.remote || orders.empty()) return by_design(space_, space_.simulate(orders));
    for (std::size_t index = 0; index < orders.size(); ++index) orders[index].push_back(index);
    Runs runs = hooks_.remote(orders);
    std::ranges::sort(runs, {}, &Summary::place);
    if (!std::ranges::equal(runs, orders, [](const Summary& run, const RunOrder& order) {
          return std::cmp_equal(run.place, order.back());
        }))
      throw std::runtime_error("the workers did not return each point once");
    return by_design(space_, std::move(runs));
  }

  /// The same, but it can be stopped between batches.
  [[nodiscard]] DesignSimulator watched(DesignSimulator simulator) const {
    return [this, simulator = std::move(simulator)](std::span<const Levels> designs) {
      if (hooks_.on_progress) hooks_.on_progress(0);
      std::vector<Runs> runs = simulator(designs);
      stop_if_cancelled();
      return runs;
    };
  }

  std::vector<Runs> recall_or_run(std::span<const Levels> designs) {
    std::vector<Runs> runs;
    std::vector<Levels> missing;
    for (const Levels& design : designs) {
      if (runs.emplace_back(record_.take(design)).empty()) missing.push_back(design);
    }
    outcome_.resumed += std::ssize(designs) - std::ssize(missing);
    std::vector<Runs> fresh = simulate(missing);
    stop_if_cancelled();
    record_.add(missing, fresh);
    auto next = fresh.begin();
    for (Runs& own : runs) {
      if (own.empty()) own = std::move(*next++);
    }
    if (hooks_.on_progress) hooks_.on_progress(std::ssize(designs));
    return runs;
  }

  void tabulate() {
    for (const Evaluation& evaluation : outcome_.evaluations) {
      Summary& row = outcome_.points.emplace_back(row_of(space_, plan_.goal, evaluation));
      row.place = std::ssize(outcome_.points) - 1;
      if (row.reason.empty()) ++outcome_.feasible;
    }
    for (const std::size_t place :
         front_of(verdicts_of(space_, plan_.goal, outcome_.evaluations))) {
      outcome_.points[place].pareto = true;
      outcome_.front.push_back(static_cast<Count>(place));
    }
  }

  // Warnings are not stored, so the best design is asked again.
  void gather_warnings() {
    std::vector<std::string>& warnings = outcome_.warnings;
    const Levels& best = outcome_.best().design;
    warnings = cautions_about(space_, plan_.goal, outcome_.evaluations, best);
    const Runs runs = space_.simulate(orders_of(space_, {&best, 1}));
    for (std::size_t member = 0; member < runs.size(); ++member) {
      for (const std::string& warning : runs[member].warnings) {
        if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
      }
      const Sweeper::Site site = space_.site_of(best, member);
      const OpenPlan& own = site.variant->workload.plan;
      const bool asked = std::ranges::any_of(
          site.settings, [](const auto& setting) { return setting.first.starts_with("plan."); });
      if (!asked && (own.tp || own.pp || own.dp))
        warnings.push_back(
            runs[member].workload +
            " fixes its own plan for every design; the option replan has it chosen for each");
    }
  }

  void explain_best(const DesignSimulator& further) {
    const auto best = static_cast<std::size_t>(outcome_.front.front());
    outcome_.explanation =
        explain(space_, plan_.goal, further, plan_.seed, outcome_.evaluations, best);
    if (plan_.origin)
      outcome_.lead = lead_of(space_, plan_.goal, outcome_.best(), *plan_.origin,
                              watched(local_simulator(*plan_.origin)), plan_.seed);
  }

  const api::DesignPlan& plan_;
  const DesignSpace& space_;
  const api::DesignHooks& hooks_;
  std::string (*about_)(const api::DesignOutcome&);
  api::DesignOutcome outcome_;
  DesignRecord record_;
};

}  // namespace

api::DesignOutcome run_design(const api::DesignPlan& plan, const api::DesignHooks& hooks,
                              std::string (*about)(const api::DesignOutcome&)) {
  return DesignRun(plan, hooks, about).run();
}

Settings api::DesignOutcome::machine_settings() const {
  Settings shared = best().runs.front().settings;
  std::erase_if(shared, [&](const auto& setting) {
    return is_workload_key(setting.first) ||
           std::ranges::any_of(best().runs, [&](const Summary& run) {
             return std::ranges::count(run.settings, setting) == 0;
           });
  });
  return shared;
}

}  // namespace ridgesim
