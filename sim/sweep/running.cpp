#include "sweep/running.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <set>

#include "base/cancel.hpp"
#include "base/text.hpp"
#include "sweep/idle_axes.hpp"
#include "sweep/open_choices.hpp"
#include "sweep/packing.hpp"
#include "sweep/recording.hpp"

namespace ridgesim {

namespace {

class Stopwatch {
 public:
  [[nodiscard]] Seconds elapsed() const {
    return Seconds{
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count()};
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Count thread_count() {
  const auto allowed =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min<Count>(tbb::this_task_arena::max_concurrency(), static_cast<Count>(allowed));
}

/// Keeps what is worth saying about a stream of points, in memory that does not grow with them.
class Digest {
 public:
  explicit Digest(api::SweepOutcome& outcome)
      : outcome_(outcome), sweep_(outcome.sweep), front_(sweep_.objectives) {
    outcome.best_of_case.resize(sweep_.sweeper->space().cases.size());
  }

  void add(const Summary& row) {
    front_.add(row);
    most_chips_ = std::max(most_chips_, row.chips);
    if (sweep_.size() <= api::SweepOutcome::most_kept)
      outcome_.points.emplace_back(row).detail = nullptr;
    constexpr std::size_t most_messages = 8;
    if (row.reason.empty()) {
      ++outcome_.feasible;
    } else if (outcome_.reasons.size() < most_messages || outcome_.reasons.contains(row.reason)) {
      ++outcome_.reasons[row.reason];
    }
    // Warnings that differ only in their figures count as one.
    const auto note = [&](const std::string& warning) {
      if (outcome_.warnings.size() >= most_messages ||
          !noted_.insert(without_figures(warning)).second)
        return;
      std::vector<std::string> place;
      if (sweep_.sweeper->space().cases.size() > 1)
        place.push_back(row.label.empty() ? row.workload + " on " + row.machine : row.label);
      if (const Settings swept = sweep_.sweeper->locate(row.place).changes; !swept.empty())
        place.push_back(to_string(swept));
      outcome_.warnings.push_back(place.empty() ? warning
                                                : warning + " (first at " + join(place) + ")");
    };
    if (row.reason.empty() || row.place == 0) std::ranges::for_each(row.warnings, note);
    for (const Objective& objective : sweep_.objectives) {
      if (row.reason.empty() && !objective.figure.of(row))
        note("a point " + objective.figure.absence());
    }
    const Objective& first = sweep_.objectives.front();
    auto& best = outcome_.best_of_case[sweep_.sweeper->case_of(row.place)];
    if (!best || first.cost(row).value_or(HUGE_VAL) < first.cost(*best).value_or(HUGE_VAL))
      best = row;
  }

  void finish() {
    outcome_.front = front_.places();
    const bool kept = !outcome_.points.empty();
    std::ranges::move(open_choice_notes(sweep_.sweeper->space(), sweep_.objectives,
                                        sweep_.sweeper->space().constraints, most_chips_),
                      std::back_inserter(outcome_.warnings));
    if (const auto idle = idle_axes(sweep_.sweeper->space(), outcome_.points); !idle.empty())
      outcome_.warnings.push_back(
          "no result changes with these swept keys, so no value of them is "
          "better than another: " +
          join(idle));
    for (const Count place : kept ? outcome_.front : std::vector<Count>{})
      outcome_.points[static_cast<std::size_t>(place)].pareto = true;
    constexpr std::size_t most_leaders = 20;
    const std::size_t count = std::min(most_leaders, outcome_.front.size());
    for (std::size_t index = 0; index < count; ++index) {
      const Count place =
          outcome_.front[index * (outcome_.front.size() - 1) / std::max<std::size_t>(1, count - 1)];
      outcome_.leaders.push_back(kept ? outcome_.points[static_cast<std::size_t>(place)]
                                      : sweep_.sweeper->evaluate({&place, 1}).front());
      outcome_.leaders.back().pareto = true;
    }
    for (api::Claim& claim : sweep_.claims) {
      claim.simulated = figure_of(claim.figure, claim.of);
      if (!claim.over || !claim.simulated) continue;
      const double below = figure_of(claim.figure, *claim.over).value_or(0);
      claim.simulated = below > 0 ? std::optional(*claim.simulated / below) : std::nullopt;
    }
  }

 private:
  /// Of the best point on any of a case's machines and workloads. One that does not fit has only
  /// sizes.
  [[nodiscard]] std::optional<double> figure_of(const Figure& figure,
                                                std::size_t first_case) const {
    const Objective& aim = sweep_.objectives.front();
    const Summary* best = &*outcome_.best_of_case[first_case];
    for (const auto& row : outcome_.best_of_case) {
      if (row->label == best->label &&
          aim.cost(*row).value_or(HUGE_VAL) < aim.cost(*best).value_or(HUGE_VAL))
        best = &*row;
    }
    return best->fits || figure.name().starts_with("memory_") ? figure.of(*best) : std::nullopt;
  }

  static std::string without_figures(std::string text) {
    std::erase_if(text, [](char c) { return (c >= '0' && c <= '9') || c == '.' || c == ','; });
    return text;
  }

  api::SweepOutcome& outcome_;
  api::Sweep& sweep_;
  ParetoFront front_;
  std::set<std::string> noted_;
  Count most_chips_ = 0;
};

/// A run of neighbouring points: those that the database had, and the others.
struct Wave {
  std::vector<Summary> stored;
  std::vector<Count> missing;
  std::vector<Summary> fresh;
};

class SweepRun {
 public:
  SweepRun(const api::Sweep& plan, const api::SweepHooks& hooks, std::string about)
      : hooks_(hooks),
        about_(std::move(about)),
        sweeper_(*plan.sweeper),
        outcome_{plan},
        digest_(outcome_) {}

  // One wave is stored and reported while the next is simulated. Waves are sized by the clock,
  // which changes when points are stored but never what they are.
  api::SweepOutcome run() {
    open_database();
    const Seconds wave_time{hooks_.remote ? 2.0 : 0.25};
    constexpr double widest = 8192;
    const double narrowest = hooks_.remote ? 64 : real(thread_count());
    double width = narrowest;
    Wave done;
    for (Count first = 0; first < sweeper_.size();) {
      const Stopwatch watch;
      const Count end = std::min(sweeper_.size(), first + static_cast<Count>(width));
      Wave next = look_up(std::exchange(first, end), end);
      if (hooks_.remote) {
        hand_over(std::exchange(done, {}));
        if (!next.missing.empty()) next.fresh = fetch(next.missing);
      } else {
        tbb::task_group simulating;
        simulating.run([&] { next.fresh = sweeper_.evaluate(next.missing); });
        hand_over(std::exchange(done, {}));
        simulating.wait();
      }
      // A wave that was cancelled is incomplete, and must not be stored.
      stop_if_cancelled();
      // Stored points come back at once, and say nothing of how long the others take.
      const double growth = next.stored.empty() || next.missing.empty()
                                ? std::min(4.0, wave_time / watch.elapsed())
                                : 0;
      width = std::clamp(width * growth, narrowest,
                         next.missing.empty() ? 1024 : widest * (hooks_.remote ? 8 : 1));
      done = std::move(next);
    }
    hand_over(std::move(done));
    digest_.finish();
    storing([&] { database_->mark_pareto(*outcome_.study, outcome_.front); });
    return std::move(outcome_);
  }

 private:
  /// A small sweep is finished and shown even if it cannot be stored.
  template <class Work>
  void storing(const Work& work) {
    if (hooks_.database.empty() || !outcome_.store_error.empty()) return;
    try {
      work();
    } catch (const StoreError& error) {
      if (sweeper_.size() > api::SweepOutcome::most_kept) throw;
      outcome_.store_error = error.what();
    }
  }

  void open_database() {
    storing([&] {
      database_.emplace(hooks_.database, true);
      outcome_.study = database_->open_study("sweep", outcome_.sweep.name,
                                             signature_of(pack_space(sweeper_.space())), about_);
    });
  }

  Wave look_up(Count first, Count end) {
    Wave wave;
    storing([&] { wave.stored = database_->points(*outcome_.study, first, end); });
    outcome_.resumed += std::ssize(wave.stored);
    // Warnings are not stored, so the first point is asked again for those that concern them all.
    if (!wave.stored.empty() && wave.stored.front().place == 0)
      wave.stored.front().warnings = sweeper_.evaluate({&first, 1}).front().warnings;
    auto stored = wave.stored.begin();
    for (Count place = first; place < end; ++place) {
      if (stored != wave.stored.end() && stored->place == place) {
        ++stored;
      } else {
        wave.missing.push_back(place);
      }
    }
    return wave;
  }

  std::vector<Summary> fetch(const std::vector<Count>& places) const {
    std::vector<Summary> rows = hooks_.remote(places);
    std::ranges::sort(rows, {}, &Summary::place);
    if (!std::ranges::equal(rows, places, {}, &Summary::place))
      throw std::runtime_error("the workers did not return each point once");
    return rows;
  }

  void store(const std::vector<Summary>& rows) {
    std::vector<RunRecord> records;
    for (const Summary& row : rows)
      records.push_back(
          recorder_.record(sweeper_.locate(row.place), row, sweeper_.space().fidelity));
    if (!records.empty()) database_->add(records, outcome_.study);
  }

  void hand_over(Wave wave) {
    storing([&] { store(wave.fresh); });
    std::vector<Summary>& rows = wave.fresh;
    if (!wave.stored.empty()) {
      std::ranges::move(wave.stored, std::back_inserter(rows));
      std::ranges::sort(rows, {}, &Summary::place);
    }
    for (const Summary& row : rows) digest_.add(row);
    if (hooks_.on_points && !rows.empty()) hooks_.on_points(rows);
  }

  const api::SweepHooks& hooks_;
  std::string about_;
  Sweeper& sweeper_;
  api::SweepOutcome outcome_;
  Digest digest_;
  std::optional<Database> database_;
  Recorder recorder_;
};

}  // namespace

Seconds time_to_run(const api::Sweep& sweep) {
  constexpr double golden = 0.6180339887498949;
  constexpr Count most_tried = 32;
  const Stopwatch watch;
  Count tried = 0;
  while (tried < std::min(most_tried, sweep.size()) && watch.elapsed() < Seconds{0.3}) {
    const auto place =
        static_cast<Count>(std::fmod(real(++tried) * golden, 1) * real(sweep.size()));
    sweep.sweeper->evaluate({&place, 1});
  }
  return watch.elapsed() * real(sweep.size()) /
         real(tried * std::min(thread_count(), sweep.size()));
}

api::SweepOutcome run_sweep(const api::Sweep& plan, const api::SweepHooks& hooks,
                            std::string about) {
  if (hooks.remote && plan.sweeper->space().detail)
    throw InputError("detail",
                     "is stored only by a sweep on this machine; leave it out, and repeat any "
                     "point with `ridgesim runs ID`");
  return SweepRun(plan, hooks, std::move(about)).run();
}

}  // namespace ridgesim
