#include <fmt/format.h>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {

namespace {

std::string latency_text(const Serving& s) {
  TextTable table("lrrrr");
  table.row({"", "mean", "p50", "p90", "p99"});
  const auto row = [&](const char* label, const Spread& own) {
    table.row({label, pretty(own.mean), pretty(own.p50), pretty(own.p90), pretty(own.p99)});
  };
  row("first token", s.ttft);
  if (s.steady.ttft.mean != s.ttft.mean) row("  after the opening burst", s.steady.ttft);
  if (s.tpot) row("each later token", *s.tpot);
  row("whole request", s.latency);
  return (s.overloaded ? "\nLatency over this run; a longer one would be worse\n" : "\nLatency\n") +
         table.text();
}

std::string state_text(const Result& r) {
  const Serving& s = *r.serving;
  TextTable table("ll");
  table.row({"requests",
             fmt::format("{} in the system on average, {} of them queued; {} in a replica's pass",
                         pretty_number(s.mean_in_system),
                         pretty_number(std::round(100 * s.mean_waiting) / 100),
                         pretty_number(s.mean_batch))});
  table.row({"cache", fmt::format("{} full on average and {} at the peak; {}",
                                  percent(s.cache_occupancy), percent(s.peak_cache_occupancy),
                                  counted(s.ledger.preemptions, "preemption"))});
  if (s.ledger.prefix_tokens > 0)
    table.row({"prefix", percent(real(s.ledger.prefix_tokens) /
                                 real(s.ledger.prefix_tokens + s.ledger.prompt_tokens)) +
                             " of the prompts' tokens are found cached"});
  if (s.ledger.fetched_tokens > 0)
    table.row(
        {"spill", fmt::format("{} tokens are read back from {}",
                              pretty_count(s.ledger.fetched_tokens), r.job.serving.cache_tier)});
  if (s.prefill_plan)
    table.row({"transfer", pretty(s.mean_transfer) + " for each request's cache"});
  for (const Rung& rung : r.gap) {
    if (rung.cause == name(Cause::idle) && rung.time > r.time / 1000)
      table.row({"idle", percent(rung.time / r.time) + " of the mean chip's time"});
  }
  if (s.saturation)
    table.row({"capacity", fmt::format("{} requests/s, {} tokens/s, whatever the latency",
                                       pretty_number(s.saturation->requests_per_s),
                                       pretty_number(s.saturation->tokens_per_s))});
  return "\nThe server\n" + table.text();
}

std::string target_text(const Result& r) {
  const LatencyTarget& target = r.job.serving.target;
  if (!target.given()) return "";
  std::vector<std::string> limits;
  if (target.ttft.positive()) limits.push_back(pretty(target.ttft) + " to the first token");
  if (target.tpot.positive()) limits.push_back(pretty(target.tpot) + " a token");
  const auto& best = r.serving->highest_load;
  const bool meets = r.serving->meets(target) && !r.serving->overloaded;
  // The highest load comes from longer trials than the run, and leaves some capacity spare.
  const bool by_luck = r.serving->load.kind == LoadKind::poisson &&
                       (!best || r.serving->load.rate > best->requests_per_s);
  std::string text = fmt::format(
      "\nTarget: {} at p{:g}, which this load {}\n", join(limits, " and "), target.percentile,
      !meets ? "misses" : (by_luck ? "meets, but may miss in a longer run" : "meets"));
  if (!best) return text + "  No load meets it.\n";
  return text +
         paragraph(fmt::format(
                       "The highest load that meets it is {}{} requests/s: {} tokens/s, {} a chip.",
                       best->clients > 0       ? counted(best->clients, "client") + ", "
                       : best->trace_speed > 0 ? fmt::format("the trace at {} times its speed, ",
                                                             pretty_number(best->trace_speed))
                                               : "",
                       pretty_number(best->requests_per_s), pretty_number(best->tokens_per_s),
                       pretty_number(best->tokens_per_s / real(r.chips))),
                   2);
}

std::string curve_text(const Result& r) {
  const std::vector<OperatingPoint>& curve = r.serving->curve;
  if (curve.empty()) return "";
  const double most = std::ranges::max(curve, {}, &OperatingPoint::tokens_per_s).tokens_per_s;
  TextTable table("rrrrl");
  table.row({"clients", "first token", "tokens/s a user", "tokens/s a chip", ""});
  for (const OperatingPoint& point : curve) {
    table.row({pretty_count(point.clients), pretty(point.ttft),
               point.tpot.positive() ? pretty_number(1 / point.tpot.value) : "-",
               pretty_number(point.tokens_per_s / real(r.chips)),
               bar(point.tokens_per_s / most, 30)});
  }
  return "\nThroughput against each user's speed, under this plan\n" + table.text();
}

}  // namespace

std::string load_text(const Result& r) {
  const Load& load = r.serving->load;
  const ServingJob& job = r.job.serving;
  const EnumMap<LoadKind, std::string> arrivals{
      {"from " + counted(load.clients, "client"),
       "at random, " + pretty_number(load.rate) + " a second", "all queued at once",
       load.speed == 1
           ? "from a trace"
           : fmt::format("from a trace at {} times its speed", pretty_number(load.speed))}};
  std::string text =
      fmt::format("{} {}, of {}{} tokens in and {} out", counted(load.requests, "request"),
                  arrivals[load.kind], job.lengths_vary() ? "on average " : "",
                  pretty_count(r.job.prompt_len()), pretty_count(r.job.output_len));
  if (job.turns > 1) text += fmt::format(", in conversations of {} turns", job.turns);
  if (job.draft.tokens > 0)
    text += fmt::format(", drafting {}", counted(job.draft.tokens, "token"));
  return text;
}

std::string serving_text(const Result& r, bool full) {
  if (!r.serving) return "";
  return latency_text(*r.serving) +
         (full ? state_text(r) + target_text(r) + curve_text(r) : target_text(r));
}

}  // namespace ridgesim::cli
