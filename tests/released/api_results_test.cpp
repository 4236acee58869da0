// The members of what sim/api returns, as release 0.2.0 has them. The compiler checks these.
// Add to them, but do not change them to suit a later release.
#include "api/measure.hpp"
#include "api/store.hpp"
#include "api/study.hpp"
#include "api/sweep.hpp"
#include "released/members.hpp"

namespace {

using namespace ridgesim;
using namespace released;
using std::optional, std::string, std::string_view, std::vector;

[[maybe_unused]] void members(const Result& r) {
  are<string>(r.machine, r.workload, r.trust.text, r.warnings[0], reason_against(r));
  are<Count>(r.chips);
  are<Fidelity>(r.fidelity);
  are<Job>(r.job);
  are<Plan>(r.plan);
  are<DType>(r.precision.compute, r.precision.activations, r.precision.weights,
             r.precision.expert_weights, r.precision.head, r.precision.kv);
  are<Footprint>(r.memory);
  are<Energy>(r.energy);
  are<Economics>(r.economics);
  are<vector<OpCost>>(r.ops);
  are<optional<Account>>(r.prefill, r.decode);
  are<optional<Seconds>>(r.ttft, r.tpot);
  are<optional<Published>>(r.published);
  are<optional<Serving>>(r.serving);
  are<optional<double>>(r.cache_tokens, r.trust.error);
  are<bool>(r.custom_graph, r.fits(), r.follows_arrivals());
  are<double>(r.tokens_per_s, r.product_flop_share, r.product_time_share, r.useful_tokens_per_s(),
              r.rent_usd_per_s(), r.mfu(), r.mfu_palm(), r.time.value);
  are<Bytes>(r.capacity, r.memory.sum(), r.memory[MemoryKind::weights]);
  are<Joules>(r.energy.sum(), r.energy[Consumer::tensor]);
  are<Watts>(r.power(), r.useful_power());
  are<Bound>(r.main_bound(), r.time_by_bound.largest());

  const Account& account = r;
  const Rung& rung = account.gap[0];
  const TierUse& tier = r.network[0];
  const Remedy& remedy = r.remedies[0];
  const Sensitivity& lever = r.sensitivity[0];
  const Goodput& goodput = r.goodput.value();
  const WholeRun& whole = r.whole_run.value();
  const Roofline& roof = r.roofline;
  are<Seconds>(account.time, rung.time, goodput.time_between_failures, goodput.checkpoint_time,
               goodput.checkpoint_interval, whole.time);
  are<FlopsPerSecond>(account.flops_per_chip, r.palm_flops_per_chip, rung.flops_per_chip,
                      roof.peak_flops, roof.vector_flops);
  are<double>(account.time_by_bound[Bound::compute], tier.utilisation, lever.gain, goodput.share,
              whole.steps, whole.chip_hours, roof.operand_reuse);
  are<string>(tier.name, lever.resource, lever.key, roof.bandwidth[0].first);
  are<string_view>(rung.cause, metrics()[0].key, metrics()[0].help);
  are<Bytes>(tier.traffic, remedy.memory);
  are<Settings>(remedy.settings, settings_of(r.plan));
  are<BytesPerSecond>(roof.bandwidth[0].second);
  are<FlopsPerByte>(roof.ridge);
}

[[maybe_unused]] void members(const Plan& p, const OpCost& op) {
  are<Count>(p.tp, p.cp, p.pp, p.vpp, p.dp, p.ep, p.expert_tp, p.micro_batch, p.zero, p.fsdp_shard);
  are<bool>(p.sequence_parallel, p == Plan{}, op.collective);
  are<Recompute>(p.recompute);
  are<Schedule>(p.schedule);
  are<string>(op.name, op.limit);
  are_text(p.order, p.layers);
  are<Phase>(op.phase);
  are<double>(op.count);
  are<Flops>(op.flops);
  are<Bytes>(op.bytes);
  are<Cycles>(op.cycles);
  are<Seconds>(op.time, op.total());
  are<Bound>(op.bound);
  are<FlopsPerByte>(op.intensity());
}

[[maybe_unused]] void members(const Serving& s) {
  const OperatingPoint& point = s.curve[0];
  const Ledger& l = s.ledger;
  are<LoadKind>(s.load.kind);
  are<Spread>(s.ttft, s.tpot.value(), s.latency);
  are<optional<Plan>>(s.prefill_plan);
  are<optional<double>>(s.offered_rate);
  are<optional<OperatingPoint>>(s.saturation, s.highest_load);
  are<bool>(s.overloaded, s.near_capacity(), s.meets(LatencyTarget{}));
  are<Count>(s.load.requests, s.load.clients, point.clients, l.prompt_tokens, l.prefix_tokens,
             l.evicted_tokens, l.output_tokens, l.preemptions, l.pages_taken, l.pages_returned);
  are<double>(s.load.rate, s.requests_per_s, s.mean_in_system, s.mean_waiting, s.mean_batch,
              s.cache_occupancy, s.peak_cache_occupancy, point.requests_per_s, point.tokens_per_s);
  are<Seconds>(s.ttft.mean, s.ttft.p50, s.ttft.p90, s.ttft.p99, s.ttft.judged, s.mean_stay,
               s.mean_transfer, point.ttft, point.tpot);
  are<Watts>(point.power);
}

[[maybe_unused]] void members(const Economics& e) {
  const SiliconCost& s = e.silicon;
  const ExportFigures& x = e.export_control;
  are<Watts>(e.power_limit, e.rack_power);
  are<double>(e.purchase_usd, e.standing_usd_per_hour, e.rent_usd_per_hour, e.usd_per_joule,
              e.own_usd_per_hour(Watts{1}), s.area_mm2[AreaPart::tensor], s.yield, s.dies_usd,
              s.memory_usd, s.package_usd, s.die_mm2(), s.total_usd(), x.tpp,
              x.performance_density);
  are<optional<double>>(e.break_even_use(Watts{1}));
  are<Count>(s.dies);
  are<BytesPerSecond>(x.io);
  are<bool>(x.controlled_2022, x.reviewable_2026);
  are<string_view>(x.class_2023);
}

[[maybe_unused]] void members(const Scaling& scaling, const api::Search& search,
                              const Comparison& c) {
  const ScalePoint& size = scaling.points[0];
  const Bend& bend = scaling.bend.value();
  const Point& point = search.points[0];
  const PlanRanking& ranking = search.ranking;
  are<Settings>(size.settings, point.settings);
  are<optional<Result>>(size.result, point.result);
  are<Scenario>(size.scenario);
  are<Result>(c.a, c.b);
  are<vector<RankedPlan>>(ranking.best, ranking.oversized);
  are<Plan>(ranking.best[0].plan);
  are<Seconds>(ranking.best[0].time);
  are<Bytes>(ranking.best[0].memory);
  are<Problem>(ranking.unworkable[0].example);
  are<string>(size.reason, point.reason, c.factors[0].name, c.warnings[0]);
  are<string_view>(bend.cause);
  are<bool>(size.replanned, ranking.fits);
  are<optional<double>>(size.speedup, size.efficiency, c.total, c.per_chip, c.per_watt,
                        c.per_dollar);
  are<double>(bend.share_before, bend.share_after, c.factors[0].ratio);
  are<Count>(bend.chips, ranking.considered, ranking.too_large, ranking.pruned, ranking.simulated,
             ranking.unworkable[0].plans);
}

[[maybe_unused]] void members(const Query& q) {
  are<QueryKind>(q.kind);
  are<Timer>(q.timer);
  are<optional<DType>>(q.dtype, q.input_dtype, q.weight_dtype, q.kv_dtype);
  are<optional<AttentionPhase>>(q.phase);
  are<optional<Count>>(q.q_len, q.kv_len, q.kv_heads, q.ranks);
  are<Count>(q.batch, q.m, q.n, q.k, q.weight_copies, q.heads, q.head_dim, q.window,
             q.latent.kv_rank, q.tokens, q.hidden, q.expert_ffn, q.experts, q.top_k, q.tp, q.ep,
             q.rows, q.cols, q.bytes, q.stride);
  are<bool>(q.sparse, q.warm, q.causal, q.fused);
  are<QueryRouting>(q.routing);
  are<VectorKind>(q.vector_op);
  are<CollectiveOp>(q.collective_op);
}

[[maybe_unused]] void members(const api::KernelReport& report, const Trace& trace) {
  const Answer& a = report.answer;
  const Answer::Part& part = a.kernels[0];
  const auto& k = part.timed;
  const auto& c = a.collective.value();
  const Trace::Span& span = trace.spans[0];
  are<Machine>(report.machine);
  are<Query>(report.query);
  are<string>(a.limit, part.name, span.group, span.track, span.name);
  are<string_view>(c.algorithm, c.protocol, name(k.limit()));
  are<std::size_t>(a.main, c.limiting_tier, trace.dropped);
  are<Seconds>(a.time, a.overhead, k.time, k.busy[Resource::dram], k.causes[Cause::dense], c.time,
               c.latency, span.start, span.duration);
  are<Cycles>(a.cycles, a.tensor_cycles, k.tensor_cycles, k.detail.cycles[Activity::compute]);
  are<Flops>(a.flops, k.flops);
  are<Bytes>(a.bytes, k.bytes, k.dram_bytes, c.traffic[0]);
  are<Bound>(a.bound, c.bound());
  are<Hertz>(k.clock);
  are<Joules>(k.energy[EnergyPart::tensor]);
  are<BytesPerSecond>(c.bus_bandwidth);
  are<double>(k.waves, k.mapping.tile_m, k.mapping.tile_n, k.mapping.tile_k, k.mapping.splits,
              k.mapping.tiles(), k.mapping.steps, k.detail.events, c.busiest_link);
  are<vector<double>>(k.detail.core_utilisation, k.detail.stack_utilisation,
                      k.detail.cache_hit_rate);
}

[[maybe_unused]] void members(const api::SweepOutcome& o) {
  const api::Sweep& s = o.sweep;
  const api::Claim& claim = s.claims[0];
  const Summary& row = o.points[0];
  const Figure& figure = s.shown[0];
  are<string>(s.name, s.description, s.note, o.store_error, claim.label, claim.source,
              claim.text(claim.published), row.label, row.machine, row.workload, row.reason,
              row.bound, figure.text(1), figure.absence());
  are<string_view>(figure.name(), figure.unit());
  are<Figure>(claim.figure, s.objectives[0].figure);
  are<Count>(o.resumed, o.feasible, o.front[0], o.reasons.at(""), api::SweepOutcome::most_kept,
             row.place, row.chips);
  are<optional<Count>>(o.study);
  are<std::size_t>(claim.of, claim.over.value());
  are<optional<double>>(claim.published, claim.simulated, row.figures[0], figure.of(row),
                        s.objectives[0].cost(row));
  are<double>(figure.parse("1"));
  are<Summary>(o.leaders[0], o.best_of_case[0].value());
  are<vector<string>>(o.warnings, row.warnings);
  are<JobKind>(row.kind);
  are<Settings>(row.settings, row.plan);
  are<bool>(row.fits, row.pareto, s.objectives[0].maximize);
  are<vector<Sensitivity>>(row.sensitivity);
  are<std::shared_ptr<const Result>>(row.detail);
}

[[maybe_unused]] void members(const api::ValidationReport& report, const api::Calibration& c) {
  const Validation& v = report;
  const Measurement& row = v.rows[0];
  const Prediction& guess = v.predictions[0];
  const ErrorSummary& e = v.summaries[0];
  const Parameter& p = c.parameters[0];
  are<string>(report.kind, row.labels.id, row.labels.source, row.labels.grade, row.labels.chip,
              row.problem, guess.note, e.grade, e.by, e.group, c.yaml, c.rewritten[0].first,
              c.rewritten[0].second, p.key, p.where.file, p.unit, p.text());
  are<vector<string>>(report.notices, c.notices);
  are<Count>(v.unpredicted, v.judged_not_to_fit, e.rows);
  are<bool>(row.labels.assumed, row.labels.marked, guess.fits);
  are<optional<double>>(row.measured, guess.value, guess.error, guess.roofline);
  are<Machine>(*row.machine);
  are<Query>(std::get<Query>(row.subject));
  are<Workload>(std::get<MeasuredRun>(row.subject).workload);
  are<RunMetric>(std::get<MeasuredRun>(row.subject).metric);
  are<double>(e.mean, e.median, e.p90, e.bias, p.scale, p.least, p.most, p.initial, p.before,
              p.value);
  are<ErrorSummary>(c.fitted_before, c.fitted_after, c.held_before, c.held_after);
}

[[maybe_unused]] void members(const api::StoredRun& run, const api::Sides& sides,
                              const SqlTable& table) {
  are<api::Inputs>(run.inputs, sides.a, sides.b);
  are<Fidelity>(run.fidelity);
  are<string>(run.version, table.columns[0]);
  are<std::variant<std::monostate, std::int64_t, double, string>>(table.rows[0][0]);
}

TEST_CASE("Released API: the parts of a result keep their names") {
  CHECK(spelt(Fidelity::fast, Fidelity::detailed) == "fast detailed");
  CHECK(spelt(Bound::compute, Bound::memory, Bound::network, Bound::latency) ==
        "compute memory network latency");
  CHECK(spelt(Phase::forward, Phase::backward, Phase::optimizer, Phase::prefill, Phase::decode) ==
        "forward backward optimizer prefill decode");
  using M = MemoryKind;
  CHECK(spelt(M::weights, M::gradients, M::optimizer, M::activations, M::kv_cache, M::workspace,
              M::reserved) ==
        "weights gradients optimizer activations kv_cache workspace reserved");
  using C = Consumer;
  CHECK(spelt(C::tensor, C::vector, C::sram, C::cache, C::dram, C::chip_static, C::host, C::network,
              C::idle_reserve, C::facility) ==
        "tensor vector sram cache dram static host network idle_reserve facility");
  using A = AreaPart;
  CHECK(spelt(A::tensor, A::vector, A::sram, A::control, A::cache, A::memory_interface, A::links,
              A::uncore) == "tensor vector sram control cache memory_interface links uncore");
  using Q = QueryKind;
  CHECK(spelt(Q::gemm, Q::attention, Q::mla, Q::moe, Q::vector, Q::collective) ==
        "gemm attention mla moe vector collective");
  CHECK(spelt(Timer::kernel, Timer::graph, Timer::stream, Timer::eager) ==
        "kernel graph stream eager");
  CHECK(spelt(AttentionPhase::prefill, AttentionPhase::decode, AttentionPhase::backward) ==
        "prefill decode backward");
  CHECK(spelt(QueryRouting::balanced, QueryRouting::uniform, QueryRouting::power_law) ==
        "balanced uniform power_law_1.01");
  using O = CollectiveOp;
  CHECK(spelt(O::all_reduce, O::all_gather, O::reduce_scatter, O::all_to_all, O::broadcast,
              O::send_recv) ==
        "all_reduce all_gather reduce_scatter all_to_all broadcast send_recv");
  using R = RunMetric;
  CHECK(spelt(R::step_time_s, R::ttft_ms, R::tpot_ms, R::e2e_ms, R::output_tokens_per_s,
              R::prefill_tokens_per_s) ==
        "step_time_s ttft_ms tpot_ms e2e_ms output_tokens_per_s prefill_tokens_per_s");
}

}  // namespace
