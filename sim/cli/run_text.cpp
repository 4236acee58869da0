#include "cli/run_text.hpp"

#include <fmt/format.h>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/interval_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

bool trains(const Result& result) { return result.job.trains(); }

std::string headline(const Result& r) {
  // An imported graph of images has one token in each sample.
  const bool by_sample = r.imported_graph &&
                         std::round(r.tokens_per_s * r.time.value) == real(r.job.batch.value_or(1));
  const std::string rate =
      fmt::format("{} {}/s", pretty_number(r.tokens_per_s), by_sample ? "samples" : "tokens");
  if (trains(r)) {
    return fmt::format("{} a step, {} a chip ({} of the dense peak), {}", pretty(r.time),
                       pretty(r.flops_per_chip), percent(r.mfu()), rate);
  }
  if (r.serving) {
    const Serving& s = *r.serving;
    if (s.overloaded)
      return fmt::format(
          "Overloaded: {} requests/s arrive, and at most {} are served ({} tokens/s)",
          pretty_number(s.offered_rate.value_or(0)), pretty_number(s.saturation->requests_per_s),
          pretty_number(s.saturation->tokens_per_s));
    if (const auto& best = s.highest_load; best && s.settled && s.settled->clients == best->clients)
      return fmt::format(
          "At the highest load that meets the target: {} tokens/s, {} requests/s; a mean of {} to "
          "the first token{}",
          pretty_number(best->tokens_per_s), pretty_number(best->requests_per_s),
          pretty(best->ttft),
          best->tpot.positive() ? ", then " + pretty(best->tpot) + " a token" : "");
    return fmt::format("{}, {} requests/s; the median request waits {} for its first token{}", rate,
                       pretty_number(s.requests_per_s), pretty(s.ttft.p50),
                       s.tpot ? ", then " + pretty(s.tpot->p50) + " a token" : "");
  }
  if (r.custom_graph || r.imported_graph)
    return fmt::format("{} in all, {} a chip ({} of the dense peak){}", pretty(r.time),
                       pretty(r.flops_per_chip), percent(r.mfu()),
                       r.imported_graph ? ", " + rate : "");
  if (!r.tpot)
    return fmt::format("{} for the batch, {} a chip ({} of the dense peak), {}", pretty(r.time),
                       pretty(r.flops_per_chip), percent(r.mfu()), rate);
  return fmt::format("{} to the first token, then {} a token; {}, {} for the batch",
                     pretty(r.ttft.value_or(Seconds{})), pretty(*r.tpot), rate, pretty(r.time));
}

std::string job_text(const Result& r) {
  const Job& job = r.job;
  const std::string sequences = counted(job.batch.value_or(1), "sequence");
  std::string text =
      trains(r) ? fmt::format("training on {} of {} tokens", sequences, pretty_count(job.seq_len))
                : fmt::format("{} of {} tokens in and {} out", sequences,
                              pretty_count(job.prompt_len()), pretty_count(job.output_len));
  if (r.serving) text = load_text(r);
  if (r.custom_graph) text = "the graph on every chip";
  if (r.imported_graph)
    text = fmt::format("{} {}", trains(r) ? "training on" : "inference of",
                       counted(job.batch.value_or(1), "sample"));
  if (job.media_tokens > 0 && job.reads_text)
    text += fmt::format(", with {} of a {}'s tokens from {}", pretty_count(job.media_tokens),
                        trains(r) ? "sequence" : "prompt",
                        job.images == 0        ? "audio"
                        : job.audio.positive() ? "images and audio"
                                               : counted(job.images, "image"));
  if (job.steps > 1 && !trains(r) && (r.custom_graph || r.imported_graph))
    text += fmt::format(", {} times", pretty_count(job.steps));
  if (trains(r) && job.optimizer != Optimizer::adam)
    text += fmt::format(", with {}", name(job.optimizer));
  text += fmt::format(", in {}", name(r.precision.compute));
  if (r.precision.expert_weights != r.precision.compute)
    text += fmt::format(" with {} weights", name(r.precision.expert_weights));
  if (!trains(r) && !r.imported_graph && r.precision.kv != r.precision.compute)
    text += fmt::format(", {} cache", name(r.precision.kv));
  return text;
}

std::string pool_text(const auto& pool) {
  return pool.hardware ? fmt::format("{} x {}", pretty_count(pool.chips), pool.hardware->chip.name)
                       : counted(pool.chips, "chip");
}

std::string setting_text(const api::Inputs& inputs, const Result& r) {
  const Machine& machine = inputs.scenario.machine;
  TextTable table("ll");
  table.row({"machine", machine_text(machine, r)});
  table.row({"job", job_text(r)});
  const bool split = r.serving && r.serving->prefill_plan;
  if (split)
    table.row({"prefill", fmt::format("{}: {}", pool_text(r.job.serving.prefill),
                                      plan_text(*r.serving->prefill_plan, JobKind::serve, false))});
  if (!r.custom_graph) table.row({split ? "decode" : "plan", plan_text(r, false)});
  if (const ExpertChips& experts = r.job.serving.experts; r.serving && experts.chips > 0)
    table.row({"experts", fmt::format("{}, in {} of a pass", pool_text(experts),
                                      counted(experts.micro_batches, "part"))});
  if (!inputs.settings.empty()) table.row({"changed", to_string(inputs.settings)});
  if (r.fits() && !r.trust.text.empty()) table.row({"trust", r.trust.text});
  return table.text();
}

std::string published_text(const Result& r) {
  if (!r.published)
    return trains(r)
               ? fmt::format(
                     "  MFU is {}, or {} with attention counted unmasked, as in the PaLM paper.\n",
                     percent(r.mfu()), percent(r.mfu_palm()))
               : "";
  const bool palm = r.published->convention == FlopConvention::palm;
  const FlopsPerSecond own = palm ? r.palm_flops_per_chip : r.flops_per_chip;
  const FlopsPerSecond theirs = r.published->flops_per_chip;
  std::string text =
      fmt::format("Published: {} ({}). Simulated under the same convention{}: {}, {:+.1f}%.",
                  pretty(theirs), r.published->source, palm ? ", with attention unmasked" : "",
                  pretty(own), 100 * (own / theirs - 1));
  if (palm)
    text += fmt::format(" By the ladder's causal count the published figure is {}.",
                        pretty(theirs * (r.flops_per_chip / own)));
  return paragraph(text, 2);
}

std::string ladder_text(const std::string& title, const Account& account, const Result& r) {
  TextTable table("lrrrl");
  table.row({"", "TFLOP/s", "time", "share", ""});
  const FlopsPerSecond top = account.gap.front().flops_per_chip;
  for (const Rung& rung : account.gap) {
    const bool last = &rung == &account.gap.back();
    const bool dense = rung.cause == name(Cause::dense);
    const Seconds time = last ? account.time : rung.time;
    const std::string label = &rung == &account.gap.front() || last || dense ? "" : "- ";
    table.row({label + std::string(explanation(rung.cause)), teraflops(rung.flops_per_chip),
               pretty(time), percent(time / account.time), bar(rung.flops_per_chip / top, 36)});
  }
  if (r.goodput && r.whole_run) {
    const FlopsPerSecond left = account.flops_per_chip * r.goodput->share;
    table.row({"after failures, checkpoints", teraflops(left), "", "", bar(left / top, 36)});
  }
  return fmt::format("\n{}\n{}", title, table.text());
}

std::string bound_shares(const Account& account) {
  std::vector<std::string> shares;
  for (const Bound bound : all<Bound>())
    shares.push_back(fmt::format("{} {}", name(bound), percent(account.time_by_bound[bound])));
  return join(shares);
}

std::string roofline_text(const Result& r) {
  std::vector<std::string> levels;
  for (const auto& [level, bandwidth] : r.roofline.bandwidth)
    levels.push_back(level + " " + pretty(bandwidth));
  TextTable table("ll");
  table.row({"compute ceilings",
             fmt::format("{} {}, fp32 vector {}", name(r.precision.compute),
                         pretty(r.roofline.peak_flops), pretty(r.roofline.vector_flops))});
  table.row({"bandwidth ceilings", join(levels)});
  table.row({"ridge point", pretty_number(r.roofline.ridge.value) + " FLOP/B"});
  table.row({"time bound by", bound_shares(r)});
  for (const auto& [phase, account] :
       {std::pair("prefill", &r.prefill), std::pair("decode", &r.decode)}) {
    if (*account)
      table.row({fmt::format("{}: {}-bound", phase, name((*account)->time_by_bound.largest())),
                 bound_shares(**account)});
  }
  return "\nRoofline of one chip (latency includes launches, the host, bubbles and stragglers)\n" +
         table.text();
}

std::string operators_text(const Result& r) {
  TextTable table("llrrrrl");
  table.row({"operator", "phase", "calls", "each", "share", "FLOP/B", "bound by"});
  // Each phase of inference has its own list, since one may take far longer than the other.
  const bool by_phase = r.prefill && r.decode;
  bool overlaps = false;
  for (const Phase phase : {Phase::prefill, Phase::decode}) {
    int left = by_phase ? 6 : 12;
    const Seconds whole =
        by_phase ? (phase == Phase::prefill ? r.prefill : r.decode)->time : r.time;
    for (const OpCost& op : r.ops) {
      if ((by_phase && op.phase != phase) || left-- <= 0) continue;
      overlaps |= op.collective && trains(r);
      table.row({op.name, std::string(name(op.phase)), pretty_number(op.count), pretty(op.time),
                 percent(op.total() / whole),
                 op.collective ? "-" : pretty_number(op.intensity().value),
                 fmt::format("{} ({})", name(op.bound), op.limit)});
    }
    if (!by_phase) break;
  }
  return fmt::format("\nOperators that take the most time{}\n{}",
                     by_phase   ? ", as shares of their phase"
                     : overlaps ? " (collectives run beside compute)"
                                : "",
                     table.text());
}

std::string memory_text(const Result& r) {
  TextTable table("lrl");
  const Bytes scale = std::max(r.capacity, r.memory.sum());
  for (const MemoryKind kind : all<MemoryKind>()) {
    if (r.memory[kind].positive())
      table.row({std::string(name(kind)), pretty(r.memory[kind]), bar(r.memory[kind] / scale, 36)});
  }
  for (const PlacedData& data : r.placement) {
    table.row({fmt::format("{} in {}", name(data.kind), data.home), pretty(data.size),
               fmt::format("{} of its {}", percent(data.size / data.room), pretty(data.room))});
  }
  return fmt::format("\nMemory on the fullest chip: {} of {} ({})\n{}", pretty(r.memory.sum()),
                     pretty(r.capacity), pretty_binary(r.capacity), table.text());
}

std::string network_text(const Result& r) {
  TextTable table("lrr");
  bool any = false;
  for (const TierUse& tier : r.network) {
    if (!tier.traffic.positive()) continue;
    any = true;
    table.row({tier.name, pretty(tier.traffic), percent(tier.utilisation) + " of its rate"});
  }
  TextTable links("llr");
  for (const LinkUse& link : r.busiest_links)
    links.row({link.tier, link.link, "busy " + percent(link.utilisation) + " of the time"});
  return (any ? "\nSent by each chip\n" + table.text() : "") +
         (r.busiest_links.empty() ? "" : "\nBusiest links\n" + links.text());
}

std::string whole_run_text(const Result& r) {
  if (!r.whole_run || !r.goodput) return "";
  const Goodput& goodput = *r.goodput;
  std::string text =
      fmt::format("\nWhole run: {} tokens in {}, {} chip-hours\n", pretty_large(r.job.tokens),
                  pretty(r.whole_run->time), pretty_large(r.whole_run->chip_hours));
  if (!goodput.time_between_failures.positive()) return text;
  return text + paragraph(fmt::format("{} of that time is useful, with a failure every {} and a "
                                      "checkpoint of {} every {}.",
                                      percent(goodput.share), pretty(goodput.time_between_failures),
                                      pretty(goodput.checkpoint_time),
                                      pretty(goodput.checkpoint_interval)),
                          2);
}

std::string remedies_text(const Result& r) {
  if (r.remedies.empty())
    return "\nNo single change makes it fit. Try narrower types together with many more chips.\n";
  TextTable table("lr");
  for (const Remedy& remedy : r.remedies)
    table.row({to_string(remedy.settings), "needs " + pretty(remedy.memory)});
  return "\nChanges that would each make it fit, the smallest first\n" + table.text();
}

}  // namespace

std::string machine_text(const Machine& machine, const Result& result) {
  Count own_chips = result.chips;
  std::string others;
  for (const OtherChips& pool : result.other_chips) {
    own_chips -= pool.chips;
    others += fmt::format(" and {} x {}", pretty_count(pool.chips), pool.chip);
  }
  return fmt::format("{} x {}{}, {} software", pretty_count(own_chips), machine.chip.name, others,
                     machine.software.name);
}

std::string teraflops(FlopsPerSecond rate) { return pretty_number(rate.value / 1e12); }

std::string plan_text(const Result& result, bool brief) {
  return result.custom_graph ? "the graph" : plan_text(result.plan, result.job.kind, brief);
}

std::string plan_text(const Plan& p, JobKind kind, bool brief) {
  const bool training = kind == JobKind::train;
  std::vector<std::string> parts;
  for (const auto& [key, value] : {std::pair("tp", p.tp),
                                   {"cp", p.cp},
                                   {"pp", p.pp},
                                   {"vpp", p.vpp},
                                   {"dp", p.dp},
                                   {"ep", p.ep},
                                   {"expert_tp", p.expert_tp}}) {
    if (value > 1) parts.push_back(fmt::format("{}{}{}", key, brief ? "" : " ", value));
  }
  if (parts.empty()) parts.emplace_back("one chip");
  if (training || (p.pp > 1 && kind == JobKind::infer))
    parts.push_back(fmt::format(fmt::runtime(brief ? "mb{}" : "micro-batch {}"), p.micro_batch));
  if (p.zero > 0) parts.push_back(fmt::format(fmt::runtime(brief ? "zero{}" : "ZeRO {}"), p.zero));
  if (p.recompute != Recompute::none)
    parts.push_back(fmt::format("{}{}", name(p.recompute), brief ? "" : " recompute"));
  if (training && p.pp > 1 && (!brief || p.schedule > Schedule::interleaved))
    parts.emplace_back(name(p.schedule));
  if (brief) return join(parts, " ");
  if (!p.recompute_operators.empty())
    parts.push_back("redoing " + join(p.recompute_operators.value(), " and "));
  if (p.recompute_layers > 0)
    parts.push_back(fmt::format("in {} of each chunk", counted(p.recompute_layers, "layer")));
  if (p.cp > 1 && p.cp_method != ContextMethod::ring)
    parts.push_back(fmt::format("context by {}", name(p.cp_method)));
  if (p.sequence_parallel) parts.emplace_back("sequence parallel");
  if (p.zero > 0 && p.fsdp_shard < p.dp * p.cp)
    parts.push_back(fmt::format("sharded over {}", p.fsdp_shard));
  return join(parts);
}

std::string run_text(const api::Inputs& inputs, const Result& r, bool full) {
  const std::string title = r.workload + " on " + r.machine;
  if (!r.fits()) {
    return paragraph(fmt::format("{} does not fit: it needs {} on a chip that has {}", title,
                                 pretty(r.memory.sum()), pretty(r.capacity))) +
           setting_text(inputs, r) + memory_text(r) + remedies_text(r);
  }
  std::string text = paragraph(title) + paragraph(headline(r)) + paragraph(interval_text(r)) +
                     setting_text(inputs, r) + serving_text(r, full);
  if (r.prefill && r.decode) {
    text += ladder_text(
        r.serving
            ? "Passes with prompts in them: from the spec sheet to the achieved rate, for each chip"
            : "Prefill: from the spec sheet to the achieved rate, for each chip",
        *r.prefill, r);
    text += ladder_text("Decode: the same", *r.decode, r);
  } else {
    text += ladder_text("From the spec sheet to the achieved rate, for each chip", r, r);
  }
  if (!full)
    return text + published_text(r) + whole_run_text(r) + sensitivity_text(r, full) +
           "\nAdd --full for the roofline, the operators, memory, the network, energy and cost.\n";
  return text + published_text(r) + roofline_text(r) + operators_text(r) + memory_text(r) +
         network_text(r) + whole_run_text(r) + sensitivity_text(r, full) + energy_text(r);
}

}  // namespace ridgesim::cli
