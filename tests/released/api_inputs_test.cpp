// The members of what sim/api takes, as release 0.2.0 has them. The compiler checks these.
// Add to them, but do not change them to suit a later release.
#include "api/load.hpp"
#include "released/members.hpp"

namespace {

using namespace ridgesim;
using namespace released;
using std::optional, std::string, std::vector;

[[maybe_unused]] void members(const api::Inputs& inputs, const api::Description& description,
                              const api::PresetInfo& preset, const InputError& error) {
  are<Machine>(inputs.scenario.machine, std::get<Machine>(description.subject));
  are<Workload>(inputs.scenario.workload, std::get<Workload>(description.subject));
  are<vector<std::pair<string, string>>>(inputs.settings, description.settings);
  are<vector<string>>(description.warnings);
  const Problem& problem = error.problems()[0];
  are<string>(description.yaml, preset.name, preset.kind, preset.description, problem.key,
              problem.message, problem.where.file, to_string(problem), to_string(inputs.settings));
  are<int>(problem.where.line);
}

[[maybe_unused]] void members(const Machine& m) {
  are<string>(m.name, m.description);
  are<Chip>(m.chip);
  are<Software>(m.software);
  are<vector<Tier>>(m.network);
  const Reliability& r = m.reliability;
  const Facility& f = m.facility;
  are<Count>(m.chips, f.rack_chips);
  are<Seconds>(r.chip_mtbf, r.restart, f.lifetime);
  are<BytesPerSecond>(r.chip_storage_bandwidth, r.storage_bandwidth);
  are<double>(r.slow_chip, f.host_share, f.idle_reserve, f.pue, f.usd_per_kwh, f.upkeep_share,
              f.purchase_usd, f.rent_usd_per_hour);
}

[[maybe_unused]] void members(const Tier& t) {
  const Link& l = t.link;
  are<string>(t.name, l.kind);
  are_text(t.shape);
  are<Topology>(t.topology);
  are<Count>(t.size, t.nics_per_node, t.optical_cube);
  are<double>(t.oversubscription, t.degraded_link, l.count, l.efficiency, l.pair_loss,
              l.reduction_efficiency);
  are<bool>(t.rails, t.wraparound);
  are<BytesPerSecond>(l.bandwidth);
  are<Seconds>(l.latency, l.setup, l.chunk_overhead);
  are<Watts>(l.power);
}

[[maybe_unused]] void members(const Chip& c) {
  const Power& p = c.power;
  const Datasheet& d = c.datasheet;
  const Silicon& s = c.silicon;
  are<string>(c.name, c.evidence, c.training_software, c.inference_software, c.family, d.deviation,
              d.source, s.process.kind);
  are<Cores>(c.cores);
  are<vector<Cache>>(c.caches);
  are<Memory>(c.memory);
  are<Hertz>(c.clock, p.reference_clock);
  are<Seconds>(c.kernel_latency, c.merge_latency, p.window);
  are<Watts>(p.limit, p.base, p.per_core, p.per_stack);
  are<JoulesPerFlop>(p.tensor_energy, p.vector_energy);
  are<JoulesPerByte>(p.sram_energy);
  are<FlopsPerSecond>(d.peak[DType::bf16]);
  are<BytesPerSecond>(d.bandwidth);
  are<Count>(s.dies);
  are<Bytes>(s.registers);
  are<double>(c.overlap_loss, c.driver_factor, c.price.markup, c.price.rent_markup, p.voltage_floor,
              p.narrowing, p.reference_switching_energy, d.area_mm2, d.rent_usd_per_hour);
  are<double>(s.enabled_share, s.datapath_factor, s.sram_factor, s.control_transistors,
              s.uncore_share, s.package_usd_per_mm2, s.process.transistors_per_mm2,
              s.process.sram_mm2_per_mib, s.process.serdes_mm2, s.process.wafer_usd,
              s.process.defects_per_cm2, s.process.switching_energy);
}

[[maybe_unused]] void members(const Cores& c) {
  const TensorUnits& t = c.tensor_units;
  const VectorUnits& v = c.vector_units;
  const AttentionCosts& a = c.attention;
  are<Count>(c.count, c.cluster, t.count, t.tile.m, t.tile.n, t.tile.k, t.group, t.rows, t.cols,
             v.lanes, v.special_lanes, v.threads);
  are<TensorKind>(t.kind);
  are<Dataflow>(t.dataflow);
  are<double>(t.macs_per_cycle[DType::bf16], t.macs_per_cell[DType::bf16], t.sparsity, t.duty,
              t.narrow_duty, v.clock_ratio, v.duty, a.ops_per_score, a.overlap_loss,
              a.latent_stream_duty);
  are<bool>(t.double_buffered, t.asynchronous, a.balanced);
  are<Bytes>(c.sram.capacity, c.accumulators, c.bytes_in_flight);
  are<BytesPerCycle>(c.sram.bandwidth, c.port);
  are<Cycles>(c.tile_overhead, c.row_sync, t.latency, a.tile_overhead, a.decode_overhead);
  are<Seconds>(a.setup, a.decode_setup);
}

[[maybe_unused]] void members(const Cache& c, const Memory& m) {
  are<string>(c.name, m.kind);
  are<Count>(c.slices, m.stacks, m.stack.channels);
  are<Bytes>(c.capacity, m.stack.capacity, m.stack.width);
  are<BytesPerCycle>(c.bandwidth);
  are<BytesPerSecond>(m.stack.pin_rate);
  are<Seconds>(c.latency, m.latency, m.refresh_interval, m.refresh_stall);
  are<JoulesPerByte>(c.energy, m.energy);
  are<double>(c.retention, m.stack.interface_mm2, m.efficiency, m.panel_efficiency, m.turnaround,
              m.usd_per_gb);
}

[[maybe_unused]] void members(const Software& s) {
  const Launch& l = s.launch;
  const KernelLibrary& k = s.kernels;
  const Fusion& f = s.fusion;
  const Overlap& o = s.overlap;
  const CollectiveLibrary& c = s.collectives;
  const Protocol& p = c.protocols[ProtocolKind::simple];
  const Batching& b = s.batching;
  are<string>(s.name, s.order);
  are<DType>(s.gradient_dtype, s.reduction_dtype);
  are<GraphCapture>(l.capture);
  are<Admission>(b.admission);
  are<Count>(o.chunks, b.max_sequences, b.page_tokens);
  are<Seconds>(l.graph_gap, l.stream_gap, l.dispatch, l.expert_dispatch,
               l.extra_dispatch[VectorKind::add], s.host.step, s.host.sequence, k.grouped_setup,
               c.in_switch_start, c.exchange_start, c.one_shot_start, p.start);
  are<Bytes>(s.reserved, s.offload, k.extra_weight_bits, k.access[VectorKind::add],
             c.one_shot_limit);
  are<double>(s.jitter, s.fail_slow_rate, s.fail_slow_loss, k.product_duty, k.grouped_duty,
              k.attention_duty, k.legacy_attention_duty, k.stream_duty, k.dequantise_ops, f.glue,
              o.core_share, c.tree_efficiency, c.exchange_efficiency, c.one_shot_efficiency,
              p.payload, p.hop_factor, b.cache_share);
  are<bool>(s.dropout, s.zero_bubble, s.host.overlapped, f.attention, f.residual, f.activation,
            f.rope, f.loss, f.cast, f.accumulation, f.routing, o.tensor, o.context, o.expert,
            o.pipeline, o.data, c.tree, c.in_switch, c.hierarchical, c.deduplicate,
            b.chunked_prefill);
}

[[maybe_unused]] void members(const Workload& w) {
  const OpenPlan& p = w.plan;
  are<string>(w.name, w.description, w.published.machine, w.published.source);
  are_text(p.order, p.layers);
  are<Model>(w.model);
  are<Job>(w.job);
  are<CustomGraph>(w.graph);
  are<FlopsPerSecond>(w.published.flops_per_chip);
  are<FlopConvention>(w.published.convention);
  are<optional<Count>>(p.tp, p.cp, p.pp, p.vpp, p.dp, p.ep, p.expert_tp, p.micro_batch, p.zero,
                       p.fsdp_shard);
  are<optional<bool>>(p.sequence_parallel);
  are<optional<Recompute>>(p.recompute);
  are<optional<Schedule>>(p.schedule);
}

[[maybe_unused]] void members(const Model& m) {
  are<string>(m.name, m.source, m.note);
  are_text(m.mixers, m.feed_forwards);
  are<Architecture>(m.architecture);
  are<Mlp>(m.mlp);
  are<Norm>(m.norm);
  are<optional<DType>>(m.weight_dtype);
  are<Count>(m.layers, m.encoder_layers, m.hidden, m.heads, m.kv_heads, m.head_dim, m.ffn, m.vocab,
             m.embedding_width, m.positions, m.context, m.patch_features, m.window, m.experts,
             m.top_k, m.expert_ffn, m.shared_experts, m.shared_ffn, m.dense_layers);
  are<Count>(m.latent.q_rank, m.latent.kv_rank, m.latent.nope_dim, m.latent.rope_dim,
             m.latent.v_dim, m.recurrent.heads, m.recurrent.head_dim, m.recurrent.state,
             m.recurrent.groups, m.recurrent.conv, m.recurrent.gates);
  are<Count>(m.kv_head_count(), m.head_size(), m.ffn_width(), m.expert_width(), m.shared_width(),
             m.depth());
  are<bool>(m.tied_embeddings, m.rope, m.head_transform, m.bias, m.qk_norm, m.post_norms,
            m.parallel_block, m.attention_gate, m.chunked_window, m.only_experts_quantised);
  const ModelSize size = model_size(m);
  are<double>(size.parameters, size.active_parameters);
  are<Bytes>(size.kv_per_token, size.fixed_state);
}

[[maybe_unused]] void members(const Job& j) {
  const ServingJob& s = j.serving;
  are<JobKind>(j.kind);
  are<Routing>(j.routing);
  are<optional<Count>>(j.batch, s.requests, s.prefill.tp, s.prefill.pp, s.prefill.ep);
  are<optional<DType>>(j.dtype, j.weight_dtype, j.kv_dtype, j.head_dtype);
  are<optional<bool>>(j.dropout);
  are<optional<LoadKind>>(s.load);
  are<LoadKind>(s.load_kind());
  are_text(s.trace);
  are<bool>(j.sparse, s.target.given());
  are<Count>(j.seq_len, j.lora_rank, j.frozen_layers, j.input_len, j.output_len, j.max_batch_tokens,
             s.seed, s.prefix_len, s.draft.tokens, s.draft.layers, s.prefill.chips);
  are<double>(j.expert_imbalance, j.tokens, s.rate, s.length_spread, s.prefix_hits,
              s.target.percentile, s.draft.acceptance);
  are<Seconds>(j.checkpoint_interval, s.target.ttft, s.target.tpot);
}

[[maybe_unused]] void members(const CustomGraph& g) {
  const GraphOperator& op = g.operators[0];
  are<vector<GraphOperator>>(g.operators);
  are<string>(op.name, op.op, op.after);
  are<optional<DType>>(op.dtype, op.weight_dtype);
  are<Count>(g.repeat, op.batch, op.m, op.n, op.k, op.heads, op.kv_heads, op.head_dim, op.q_len,
             op.kv_len, op.window, op.rows, op.cols, op.ranks, op.stride);
  are<double>(g.tokens);
  are<bool>(g.given(), op.weights, op.causal);
  are<Bytes>(op.size);
}

TEST_CASE("Released API: the choices of a description keep their names") {
  using D = DType;
  CHECK(spelt(D::fp32, D::tf32, D::bf16, D::fp16, D::fp8, D::int8, D::fp4, D::int4) ==
        "fp32 tf32 bf16 fp16 fp8 int8 fp4 int4");
  using T = Topology;
  CHECK(spelt(T::switched, T::full_mesh, T::ring, T::torus_2d, T::torus_3d, T::fat_tree) ==
        "switch full-mesh ring torus-2d torus-3d fat-tree");
  CHECK(spelt(TensorKind::mma, TensorKind::systolic, Dataflow::ws, Dataflow::os, Dataflow::is) ==
        "mma systolic ws os is");
  CHECK(spelt(GraphCapture::none, GraphCapture::decode, GraphCapture::all) == "none decode all");
  CHECK(spelt(Admission::preempt, Admission::reserve) == "preempt reserve");
  CHECK(spelt(ProtocolKind::ll, ProtocolKind::ll128, ProtocolKind::simple) == "ll ll128 simple");
  using V = VectorKind;
  CHECK(spelt(V::add, V::gelu, V::swiglu, V::rope, V::rmsnorm, V::add_rmsnorm, V::layernorm) ==
        "add gelu swiglu rope rmsnorm add_rmsnorm layernorm");
  CHECK(spelt(V::softmax, V::dropout, V::copy, V::cast, V::reduce, V::cross_entropy, V::scan,
              V::adam) == "softmax dropout copy cast reduce cross_entropy scan adam");
  CHECK(spelt(Architecture::decoder, Architecture::encoder, Architecture::encoder_decoder) ==
        "decoder encoder encoder-decoder");
  CHECK(spelt(Mlp::swiglu, Mlp::gelu, Norm::rmsnorm, Norm::layernorm) ==
        "swiglu gelu rmsnorm layernorm");
  CHECK(spelt(JobKind::train, JobKind::infer, JobKind::serve) == "train infer serve");
  CHECK(spelt(Routing::uniform, Routing::balanced) == "uniform balanced");
  CHECK(spelt(LoadKind::closed_loop, LoadKind::poisson, LoadKind::offline, LoadKind::trace) ==
        "closed-loop poisson offline trace");
  CHECK(spelt(Recompute::none, Recompute::selective, Recompute::full) == "none selective full");
  CHECK(spelt(Schedule::one_f_one_b, Schedule::interleaved, Schedule::gpipe,
              Schedule::zero_bubble) == "1f1b interleaved gpipe zero-bubble");
  CHECK(spelt(FlopConvention::causal, FlopConvention::palm) == "causal palm");
}

}  // namespace
