#include "execute/block_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "execute/host_queue.hpp"
#include "execute/kernel_charge.hpp"
#include "execute/prefetcher.hpp"
#include "execute/tier_stream.hpp"

namespace ridgesim {
namespace {

/// Issues a block's nodes in order. Whenever compute waits or is slowed, the collective that
/// caused it is charged.
///
/// A gather that is cut into c chunks lets its product start after the first, and the product's
/// last c-th waits for the whole. A scatter starts after the first c-th of its product, and its own
/// last c-th waits for the whole. So a kernel stays open until the next node is known.
class BlockIssuer {
 public:
  BlockIssuer(Simulator& simulator, const BlockProgram& block, TaskKind task, const BlockCall& call,
              const Occasion& occasion)
      : simulator_(simulator),
        chip_(simulator.machine().chip),
        launch_(simulator.machine().software.launch),
        block_(block),
        task_(task),
        call_(call),
        occasion_(occasion),
        gap_(call.captured ? launch_.graph_gap : launch_.stream_gap),
        peak_(peak_flops(chip_, simulator.precision().compute)),
        bandwidth_(memory_bandwidth(chip_)),
        line_(occasion.observer.trace != nullptr ? &spans_ : nullptr),
        prefetcher_(simulator.machine()) {
    if (call.allotment != nullptr && !call.allotment->parts.empty())
      tiers_.emplace(simulator, *call.allotment);
  }

  Cost run() {
    const std::vector<Node>& nodes = block_.graph.nodes;
    for (const bool beside : {true, false}) {
      for (std::uint32_t place = block_.begin(task_); place < block_.end(task_); ++place) {
        const bool early = block_.issues[place].transfer && nodes[place].keys.exchange.beside;
        if (early == beside && !nodes[place].silent) issue(place);
      }
    }
    close_kernel();
    for (std::size_t stream = 0; stream < Timeline::streams; ++stream) {
      if (!last_on_[stream]) continue;
      const Started& last = started_[*last_on_[stream]];
      wait(last, last.whole);
      cost_.charge(last.cause, Bound::network, line_.take_slowdown(stream));
    }
    refund(prefetcher_.hidden_at(line_.now()));
    if (const Seconds late = host_.lateness(line_.now()); !call_.captured && late.positive()) {
      show("host", "dispatch", line_.now(), line_.now() + late);
      cost_.charge(Cause::launch, Bound::latency, late);
    }
    finish_tiers();
    for (const Timeline::Span& span : spans_) {
      show(span.stream == 0 ? "network" : fmt::format("network {}", span.stream + 1),
           label_of(nodes[span.label]), span.start, span.finish);
    }
    return cost_;
  }

 private:
  struct Started {
    std::uint32_t place;
    Cause cause;
    Bound bound;
    double chunks;
    Timeline::Ticket first_chunk;
    Timeline::Ticket whole;
  };
  struct OpenKernel {
    std::uint32_t place = 0;
    Seconds start;
    Seconds duration;
    double left = 0;                      ///< Share of it that has not run.
    std::optional<std::size_t> trailing;  ///< The gather that its last chunk waits for.
    Demand demand;
    bool on_lanes = false;
  };

  void issue(std::uint32_t place) {
    const Node& node = block_.graph.nodes[place];
    works_.clear();
    node.op->bind({block_.graph, node, call_.sizes, call_.groups}, works_);
    for (const Work& work : works_) {
      if (const auto* collective = std::get_if<Collective>(&work.what)) {
        start_transfer(place, *collective);
      } else {
        open_kernel(place, work);
      }
    }
    if (node.counts_loads && !works_.empty() && !call_.captured && launch_.expert_sync.positive()) {
      close_kernel();
      host_.synchronise(line_.now(), launch_.expert_sync);
    }
  }

  /// Once the host has waited for the device, nothing can start before the host has issued it.
  void await_host() {
    const Seconds now = line_.now();
    if (!host_.synchronised() || host_.now() <= now) return;
    show("host", "dispatch", now, host_.now());
    line_.idle_until(host_.now());
    cost_.charge(Cause::launch, Bound::latency, host_.now() - now);
  }

  [[nodiscard]] Residence residence_of(const std::optional<Stationary>& held) const {
    if (!tiers_) return {};
    const auto& homes = call_.allotment->homes;
    return {homes[held ? held->kind : Placed::activations], homes[Placed::activations]};
  }

  /// A kernel whose data comes from a tier runs no faster than that data comes.
  void record(const Node& node, const Kernel& kernel, const KernelTime& timed,
              const TierStream::Fetch& fetch) {
    OpCost row = operator_row(node, timed, gap_, chip_, occasion_);
    row.kernel_class = class_of(kernel);
    if (fetch.time > row.time) {
      row.time = fetch.time;
      row.cycles = fetch.time * timed.clock;
      row.bound = Bound::memory;
      row.limit = fetch.slowest->name;
    }
    occasion_.observer.ops->record(row);
  }

  /// What is not known ahead is asked for when its kernel starts, and streams through that kernel.
  void await_fetch(Seconds stall) {
    if (!stall.positive()) return;
    show("tiers", "fetch experts", line_.now(), line_.now() + stall);
    line_.idle_until(line_.now() + stall);
    cost_.charge(Cause::tiers, Bound::memory, stall);
  }

  void finish_tiers() {
    if (!tiers_ || tiers_->idle()) return;
    const Seconds done = cost_.time();
    if (call_.memory != nullptr) tiers_->move_saved(*call_.memory, task_);
    tiers_->charge(cost_);
    if (cost_.time() > done) show("tiers", "wait", done, cost_.time());
  }

  void refund(Seconds stall) { cost_.charge(Cause::memory, Bound::memory, stall * -1); }

  /// Returns the part of a kernel's stalls that prefetching takes away.
  Seconds hide_stalls(const Node& node, const Work& work, const KernelTime& timed,
                      Seconds streaming) {
    if (!node.op->weighted || node.charge || bound_of(timed.limit()) != Bound::memory) {
      prefetcher_.stream(streaming);
      return {};
    }
    const Seconds hidden =
        prefetcher_.hide(line_.now(), timed.time - timed.causes[Cause::launch],
                         timed.causes[Cause::memory] * (1 - node.imbalance) * (1 - work.imbalance));
    refund(hidden);
    return hidden;
  }

  /// Nothing if the node had no work at these sizes.
  [[nodiscard]] std::optional<std::size_t> started_at(std::uint32_t place) const {
    for (std::size_t index = started_.size(); index > 0; --index) {
      if (started_[index - 1].place < place) break;
      if (started_[index - 1].place == place) return index - 1;
    }
    return std::nullopt;
  }

  void wait(const Started& transfer, const Timeline::Ticket& ticket) {
    if (line_.busy()) cost_.charge(transfer.cause, transfer.bound, line_.wait(ticket));
  }

  void open_kernel(std::uint32_t place, const Work& work) {
    close_kernel();
    const Node& node = block_.graph.nodes[place];
    Kernel kernel = std::get<Kernel>(work.what);
    if (auto* product = std::get_if<Product>(&kernel); product != nullptr && !product->grouped)
      product->pieces = std::min(pieces_of(block_, place), std::floor(product->m));
    const std::optional<Stationary> held =
        tiers_ ? stationary_of(block_.graph, node, kernel, simulator_.job().trains())
               : std::nullopt;
    const KernelTime& timed = simulator_.time(kernel, residence_of(held));
    charge_kernel(cost_, node, work, timed, gap_, peak_);
    const Seconds streaming = timed.dram_bytes / bandwidth_;
    cost_.busy[memory_resource] += streaming;
    // A series of launches starts as soon as its first is issued, and ends after its last.
    const Seconds dispatch = call_.captured ? Seconds{} : simulator_.dispatch(kernel);
    const bool in_module = block_.graph.glued && !std::holds_alternative<VectorOp>(kernel);
    host_.issue(dispatch / timed.launches + (in_module ? launch_.module_dispatch : Seconds{}));
    TierStream::Fetch fetch;
    Seconds unforeseen;
    if (held && tiers_) {
      fetch = tiers_->move(held->kind, held->read, held->written);
      if (!held->known_ahead && tiers_->overlaps()) unforeseen = fetch.time - timed.time;
    }
    if (occasion_.observer.ops != nullptr) record(node, std::get<Kernel>(work.what), timed, fetch);

    open_.on_lanes = std::holds_alternative<VectorOp>(kernel);
    for (const std::uint32_t awaited : block_.issues[place].waits) {
      const auto index = started_at(awaited);
      if (!index) continue;
      const Started& transfer = started_[*index];
      const bool pipelined = transfer.chunks > 1 && !open_.on_lanes && !open_.trailing;
      wait(transfer, pipelined ? transfer.first_chunk : transfer.whole);
      if (pipelined) open_.trailing = index;
    }
    await_host();
    await_fetch(unforeseen);
    host_.issue(dispatch - dispatch / timed.launches);
    open_.place = place;
    open_.start = line_.now();
    open_.duration = timed.time + gap_ - hide_stalls(node, work, timed, streaming);
    open_.left = 1;
    open_.demand.uses = {
        {memory_resource, static_cast<float>(std::min(1.0, streaming / open_.duration))}};
  }

  void compute(double share) {
    share = std::clamp(share, 0.0, open_.left);
    line_.compute(open_.duration * share, open_.demand);
    open_.left -= share;
  }

  void close_kernel() {
    if (open_.left == 0 && !open_.trailing) return;
    if (const auto gather = std::exchange(open_.trailing, std::nullopt)) {
      compute(open_.left - 1 / started_[*gather].chunks);
      wait(started_[*gather], started_[*gather].whole);
    }
    compute(open_.left);
    if (occasion_.observer.trace != nullptr)
      show("compute", label_of(block_.graph.nodes[open_.place]), open_.start, line_.now());
  }

  void start_transfer(std::uint32_t place, const Collective& collective) {
    const Node& node = block_.graph.nodes[place];
    const Issue& issue = block_.issues[place];
    const TimedTransfer& timed = occasion_.observer.ops != nullptr
                                     ? simulator_.transfer(label_of(node), collective, occasion_)
                                     : simulator_.time(collective);
    timed.add_to(cost_);
    // The tensor ranks' collectives are made inside a product's call.
    const bool own_call = block_.graph.glued && node.keys.exchange.axis != MeshAxis::tensor;
    host_.issue(launch_.dispatch + (own_call ? launch_.module_dispatch : Seconds{}));

    Timeline::Ticket after{};
    for (const std::uint32_t awaited : issue.waits) {
      if (const auto index = started_at(awaited)) Timeline::merge(after, started_[*index].whole);
    }
    const auto start = [&](double share) {
      return line_.start(issue.stream, (timed.time + gap_) * share, timed.demand, place, after);
    };
    const double chunks = node.keys.exchange.chunks;
    const double chunk = 1 / chunks;
    Started own{place, node.charge.value_or(Cause::tensor_parallel), timed.bound(), 1, {}, {}};
    if (chunks > 1 && collective.op == CollectiveOp::all_gather) {
      close_kernel();
      own.chunks = chunks;
      own.first_chunk = start(chunk);
      own.whole = start(1 - chunk);
    } else if (chunks > 1 && issue.follows_kernel && open_.left > 0 && !open_.on_lanes) {
      compute(chunk);
      start(1 - chunk);
      close_kernel();
      own.whole = start(chunk);
    } else {
      close_kernel();
      await_host();
      own.whole = start(1);
    }
    last_on_[issue.stream] = started_.size();
    started_.push_back(own);
  }

  void show(const std::string& track, const std::string& label, Seconds start, Seconds finish) {
    if (Trace* trace = occasion_.observer.trace) {
      const std::string_view part =
          occasion_.phase <= Phase::backward ? name(task_) : name(occasion_.phase);
      trace->add(
          {fmt::format("{}, {}", block_.graph.title, part), track, label, start, finish - start});
    }
  }

  Simulator& simulator_;
  const Chip& chip_;
  const Launch& launch_;
  const BlockProgram& block_;
  TaskKind task_;
  const BlockCall& call_;
  const Occasion& occasion_;
  Seconds gap_;
  FlopsPerSecond peak_;
  BytesPerSecond bandwidth_;

  std::vector<Timeline::Span> spans_;
  Timeline line_;
  Cost cost_;
  HostQueue host_;
  Prefetcher prefetcher_;
  std::optional<TierStream> tiers_;  ///< If anything lives outside the main store.
  Works works_;
  OpenKernel open_;
  boost::container::small_vector<Started, 16> started_;
  std::array<std::optional<std::size_t>, Timeline::streams> last_on_;
};

}  // namespace

Cost run_block(Simulator& simulator, const BlockProgram& block, TaskKind task,
               const BlockCall& call, const Occasion& occasion) {
  if (block.begin(task) == block.end(task)) return {};
  return BlockIssuer(simulator, block, task, call, occasion).run();
}

}  // namespace ridgesim
