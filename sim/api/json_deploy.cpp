#include "api/json.hpp"
#include "api/json_value.hpp"

namespace ridgesim::api {
namespace {

Json deployed_json(const DeployedPoint& point) {
  const Result& result = point.result();
  const Serving& serving = *result.serving;
  Json json = point_of_study_json(point.row);
  json.update({{"pareto", point.row.pareto},
               {"meets_target", point.meets_target},
               {"clients",
                serving.load.kind == LoadKind::closed_loop ? Json(serving.load.clients) : Json()},
               {"prefill_chips", result.job.serving.prefill.chips},
               {"machine_usd_per_hour", point.rent_usd_per_hour()}});
  return json;
}

Json limit_json(Seconds limit) { return limit.positive() ? Json(limit.value) : Json(); }

}  // namespace

std::string to_json(const Deployments& deployments) {
  const LatencyTarget& target = deployments.target;
  Json json{{"name", deployments.name},
            {"target",
             {{"ttft_s", limit_json(target.ttft)},
              {"tpot_s", limit_json(target.tpot)},
              {"percentile", target.percentile}}},
            {"offered_requests_per_s", json_of(deployments.offered_rate)},
            {"best", deployments.winner ? deployed_json(*deployments.best()) : Json()},
            {"frontier", Json::array()},
            {"machines", Json::array()},
            {"trust", deployments.trust},
            {"warnings", deployments.warnings}};
  for (const MachineDeployments& own : deployments.machines) {
    for (const DeployedPoint& point : own.frontier)
      json["frontier"].push_back(deployed_json(point));
    json["machines"].push_back({{"machine", own.machine},
                                {"best", own.best ? deployed_json(*own.best) : Json()},
                                {"reason", own.reason},
                                {"estimated", own.estimated},
                                {"simulated", own.simulated}});
  }
  if (!deployments.launch.empty()) json["launch"] = deployments.launch;
  return dump(json);
}

}  // namespace ridgesim::api
