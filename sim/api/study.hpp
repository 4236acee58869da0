#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "api/load.hpp"
#include "calibration/query.hpp"
#include "planning/planner.hpp"
#include "study/compare.hpp"
#include "study/scale.hpp"

/// Asking questions.
namespace ridgesim::api {

Result run(const Inputs& inputs, const RunOptions& options = {});

/// `sizes` is a list or range of chip counts, such as "8..1024:x2". Plan keys among the inputs'
/// overrides hold at every size.
Scaling scale(const Inputs& inputs, const std::string& sizes, bool weak,
              Fidelity fidelity = Fidelity::fast);

/// The same, with the workload's own plan set aside at every size.
Scaling scale_replanned(Inputs inputs, const std::string& sizes, bool weak,
                        Fidelity fidelity = Fidelity::fast);

/// An argument holds for both sides, unless it is KEY=A,B or starts with `a.` or `b.`.
struct Sides {
  Inputs a, b;
};
Sides load_sides(const Source& a, const Source& b, const Source& workload,
                 const Overrides& arguments);
Comparison compare(const Sides& sides, Fidelity fidelity = Fidelity::fast);

struct Search {
  PlanRanking ranking;
  std::vector<Point> points;  ///< The best plans, fastest first.
};
/// Plan keys among the overrides are held; the workload's own plan is set aside.
Search search(const Inputs& inputs, std::size_t keep, Fidelity fidelity = Fidelity::fast);

/// What a user should be told: the notes of the smallest size that runs, or of the best plan.
std::vector<std::string> notes_on(const Scaling& scaling, bool weak);
std::vector<std::string> notes_on(const Search& search);

struct KernelReport {
  Machine machine;
  Query query;
  Answer answer;
};
/// `arguments` are the query's keys and any overrides of the machine.
KernelReport kernel(const std::string& machine, const std::string& kind, const Overrides& arguments,
                    Fidelity fidelity = Fidelity::fast, Trace* trace = nullptr);

KernelReport kernel_on(const Source& machine, const std::string& kind, const Overrides& arguments,
                       Fidelity fidelity = Fidelity::fast, Trace* trace = nullptr);

/// Does `work` on another thread, and calls `poll` on this one every few hundredths of a second. If
/// `poll` throws, the studies in `work` stop early and the exception goes on.
void supervise(const std::function<void()>& work, const std::function<void()>& poll);

/// Limits the threads that studies use, for as long as the returned handle lives.
std::shared_ptr<void> limit_threads(std::size_t threads);

/// A CSV file with a row for each request, in seconds from the start of the run.
void write_requests(const std::vector<RequestRecord>& requests, const std::string& path);

/// In the Trace Event format, which Perfetto opens.
void write_trace(const Trace& trace, const std::string& path);

}  // namespace ridgesim::api
