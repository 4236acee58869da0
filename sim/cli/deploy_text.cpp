#include "cli/deploy_text.hpp"

#include <fmt/format.h>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/interval_text.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

std::string price_of_tokens(const DeployedPoint& point) {
  return "$" + pretty_number(point.result().rent_usd_per_s() * 1e6 / point.result().tokens_per_s);
}

std::string energy_of_a_token(const DeployedPoint& point) {
  return pretty(Joules{point.result().useful_power().value / point.result().tokens_per_s});
}

std::string aim_text(const api::Deployments& found) {
  const LatencyTarget& target = found.target;
  std::vector<std::string> limits;
  if (target.ttft.positive()) limits.push_back(pretty(target.ttft) + " to the first token");
  if (target.tpot.positive()) limits.push_back(pretty(target.tpot) + " a token");
  return paragraph(
      found.name +
      (found.offered_rate ? ", for " + pretty_number(*found.offered_rate) + " requests/s" : "") +
      (target.given()
           ? fmt::format(", within {} at p{:g}", join(limits, " and "), target.percentile)
           : ", with no latency target"));
}

std::string best_text(const api::Deployments& found) {
  const DeployedPoint& best = *found.best();
  const Result& r = best.result();
  const Serving& s = *r.serving;
  const ServingJob& job = r.job.serving;
  const Machine& machine = found.inputs[*found.winner].scenario.machine;
  const std::string percentile = fmt::format("p{:g}", found.target.percentile);
  std::string tuning =
      fmt::format("{} and {} in a replica's pass", counted(job.max_sequences, "sequence"),
                  counted(r.job.max_batch_tokens, "token"));
  if (job.two_batch_overlap) tuning += "; two-batch overlap";
  if (job.redundant_experts > 0)
    tuning += "; " + counted(job.redundant_experts, "redundant expert");
  if (job.draft.tokens > 0)
    tuning +=
        fmt::format("; a guess is taken to be right {} of the time", percent(job.draft.acceptance));
  std::string rate = fmt::format("{} tokens/s, {} requests/s", pretty_number(r.tokens_per_s),
                                 pretty_number(s.requests_per_s));
  if (s.load.kind == LoadKind::closed_loop) rate += ", from " + counted(s.load.clients, "client");
  if (const auto& range = best.row.interval[IntervalMetric::tokens_per_s];
      range && !found.offered_rate)
    rate += fmt::format(" (90% interval: {} to {} tokens/s)", pretty_number(range->low),
                        pretty_number(range->high));

  TextTable table("ll");
  table.row({"machine", r.machine + ": " + machine_text(machine, r)});
  table.row({"requests",
             fmt::format("{}{} tokens in and {} out, in {}",
                         job.lengths_vary() ? "on average " : "", pretty_count(r.job.prompt_len()),
                         pretty_count(r.job.output_len), name(r.precision.compute))});
  table.row({"limits", tuning});
  table.row({"throughput", rate});
  table.row({"first token", fmt::format("{} on average, {} at {}", pretty(s.ttft.mean),
                                        pretty(s.ttft.judged), percentile)});
  table.row({"each later token", fmt::format("{} on average, {} at {}", pretty(s.tpot->mean),
                                             pretty(s.tpot->judged), percentile)});
  if (best.row.interval[IntervalMetric::ttft_s] && best.row.interval[IntervalMetric::tpot_s])
    table.row({"90% intervals",
               fmt::format("{} to the first token and {} a token, on average; leave room for the "
                           "upper ends",
                           range_text(best.row.interval, IntervalMetric::ttft_s),
                           range_text(best.row.interval, IntervalMetric::tpot_s))});
  table.row({"cost", fmt::format("{} an hour to rent, {} a million output tokens, {} a token",
                                 dollars(best.rent_usd_per_hour()), price_of_tokens(best),
                                 energy_of_a_token(best))});
  table.row({"trust", found.trust});
  table.row({"keys for run", to_string(best.row.settings)});
  return paragraph(fmt::format("Best: {}, at {} tokens/s a chip and {} a user", best.row.label,
                               pretty_number(best.tokens_per_s_per_chip()),
                               pretty_number(best.tokens_per_s_per_user()))) +
         table.text();
}

std::string machines_text(const api::Deployments& found) {
  TextTable table("lrrrrrrl");
  table.row(
      {"machine", "chips", "a chip", "a user", "$/hour", "$/M tokens", "a token", "deployment"});
  for (const MachineDeployments& own : found.machines) {
    if (!own.best) {
      table.row({own.machine, "-", "-", "-", "-", "-", "-", own.reason});
      continue;
    }
    const DeployedPoint& best = *own.best;
    table.row({own.machine, pretty_count(best.row.chips),
               pretty_number(best.tokens_per_s_per_chip()),
               pretty_number(best.tokens_per_s_per_user()), dollars(best.rent_usd_per_hour()),
               price_of_tokens(best), energy_of_a_token(best), best.row.label});
  }
  return "\nThe best on each machine, with its tokens/s for a chip and for a user\n" + table.text();
}

std::string frontier_text(const api::Deployments& found, const MachineDeployments& own) {
  if (own.frontier.empty()) return "";
  TextTable table("lrrrrrl");
  table.row({"", "a user", "a chip", "first token", "$/M tokens",
             found.offered_rate ? "chips" : "clients", "deployment"});
  for (const DeployedPoint& point : own.frontier) {
    const Serving& serving = *point.result().serving;
    const bool best = own.best && own.best->row.place == point.row.place;
    table.row({best ? "best" : (point.meets_target ? "" : "misses"),
               pretty_number(point.tokens_per_s_per_user()),
               pretty_number(point.tokens_per_s_per_chip()), pretty(serving.ttft.judged),
               price_of_tokens(point),
               pretty_count(found.offered_rate ? point.row.chips : serving.load.clients),
               point.row.label});
  }
  return "\n" +
         paragraph(fmt::format("Frontier on {}: mean tokens/s, and the first token at p{:g}",
                               own.machine, found.target.percentile)) +
         table.text();
}

}  // namespace

std::string deploy_text(const api::Deployments& found) {
  std::string text = aim_text(found);
  if (found.winner) text += best_text(found);
  if (found.machines.size() > 1) {
    text += machines_text(found);
  } else if (!found.winner) {
    text += paragraph("There is no best, because " + found.machines.front().reason + ".");
  }
  Count estimated = 0;
  Count simulated = 0;
  for (const MachineDeployments& own : found.machines) {
    text += frontier_text(found, own);
    estimated += own.estimated;
    simulated += own.simulated;
  }
  if (simulated == 0) return text;
  return text + "\n" +
         paragraph(fmt::format("The search estimated {} and simulated {}.",
                               counted(estimated, "kind") + " of engine",
                               counted(simulated, "run")));
}

}  // namespace ridgesim::cli
