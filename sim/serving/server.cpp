#include "serving/server.hpp"

#include <fmt/format.h>

#include "base/cancel.hpp"
#include "engine/event_queue.hpp"
#include "serving/router.hpp"

namespace ridgesim {

namespace {

struct Event {
  enum class Kind : std::uint8_t { arrival, ready, start, end };
  Kind kind;
  std::size_t subject;  ///< A sequence or an engine.
  Count version = 0;    ///< An `end` is void once its rounds have been cut short.
};

class ServerRun {
 public:
  ServerRun(Simulator& simulator, const Fleet& fleet, const RequestSource& source, const Load& load,
            Trace* trace)
      : simulator_(simulator),
        fleet_(fleet),
        load_(load),
        trace_(trace),
        context_{simulator.job(),
                 simulator.machine().software.batching,
                 simulator.machine().software.batching.chunked_prefill &&
                     simulator.model().caches_prompts(),
                 {},
                 Random(simulator.job().serving.seed, 3),
                 source.block_tokens()},
        decoders_(router_for(fleet.engines * fleet.pool->lanes, source)),
        prefillers_(router_for(
            fleet.prefill_pool != nullptr ? fleet.prefill_engines * fleet.prefill_pool->lanes : 0,
            source)) {
    const PagedCache& cache = fleet.pool->cache;
    log_.sequences.reserve(static_cast<std::size_t>(load.requests));
    for (Demanded request : source.make(load)) {
      // At least one token of a prompt is run, to give the first output.
      const Count shared =
          request.has_prefix && context_.chunks
              ? std::min(cache.prefix_tokens,
                         (request.input - 1) / cache.page_tokens * cache.page_tokens)
              : 0;
      if (!simulator.model().caches_prompts()) request.blocks = {};
      log_.sequences.push_back({.request = request,
                                .cached = request.under_way ? request.input : shared,
                                .produced = request.under_way ? 1 : 0,
                                .shared = shared});
      context_.ledger.prefix_tokens += request.under_way ? 0 : shared;
    }
    if (fleet.prefill_pool != nullptr)
      between_pools_.emplace(simulator, PoolRole::prefill, fleet.span);
    for (Count index = 0; index < fleet.engines + fleet.prefill_engines; ++index) {
      const bool prefills = index >= fleet.engines;
      Pool& pool = prefills ? *fleet.prefill_pool : *fleet.pool;
      const std::vector<FifoResource> each(static_cast<std::size_t>(pool.lanes));
      stations_.push_back(
          {Scheduler(context_, pool, prefills ? log_.prefill_use : log_.use, prefills), each,
           each});
    }
  }

  ServerLog run() {
    for (Count client = 0; client < (closed() ? load_.clients : 1); ++client) send_next();
    while (!events_.empty()) {
      const auto [time, order, event] = events_.pop();
      if (constexpr std::uint64_t seldom = 1024; order % seldom == 0) stop_if_cancelled();
      if (event.kind == Event::Kind::end && event.version != stations_[event.subject].version)
        continue;
      log_.request_seconds += real(in_system_) * (time - now_).value;
      log_.waiting_seconds += real(waiting_) * (time - now_).value;
      now_ = time;
      switch (event.kind) {
        case Event::Kind::arrival: arrive(log_.sequences[event.subject]); break;
        case Event::Kind::ready: enqueue(log_.sequences[event.subject]); break;
        case Event::Kind::start: start(event.subject); break;
        case Event::Kind::end: end(event.subject); break;
      }
    }
    if (in_system_ > 0)
      throw std::logic_error(
          fmt::format("the server stalled with {} requests waiting for pages", in_system_));
    log_.time = now_;
    log_.ledger = context_.ledger;
    if (!log_.fed.time.positive()) log_.fed = {log_.use, log_.prefill_use, now_};
    log_.steady_tokens_per_s =
        std::max(tokens_per_s_while_fed_, real(log_.ledger.output_tokens) / now_.value);
    return std::move(log_);
  }

 private:
  struct Station {
    Scheduler engine;
    std::vector<FifoResource> ports;  ///< One for each lane, as are the next.
    std::vector<FifoResource> front_ends;
    Count version = 0;
    Count waiting = 0;
    bool starting = false;
  };

  [[nodiscard]] bool closed() const { return load_.kind == LoadKind::closed_loop; }
  [[nodiscard]] LaneRouter router_for(Count lanes, const RequestSource& source) const {
    return {context_.job.serving.router, static_cast<std::size_t>(lanes),
            real(source.mean().input)};
  }
  [[nodiscard]] std::size_t place_of(const Sequence& sequence) const {
    return static_cast<std::size_t>(&sequence - log_.sequences.data());
  }
  /// The first station of a pool, and how many it has.
  [[nodiscard]] std::pair<std::size_t, std::size_t> stations_of(bool prefill) const {
    return {prefill ? fleet_.engines : 0, prefill ? fleet_.prefill_engines : fleet_.engines};
  }

  void send_next() {
    if (sent_ == log_.sequences.size()) return;
    Demanded& request = log_.sequences[sent_].request;
    if (closed()) request.arrival = now_;
    events_.push(request.arrival, {Event::Kind::arrival, sent_++});
  }

  void arrive(Sequence& sequence) {
    ++in_system_;
    if (!closed() && &sequence == log_.sequences.data() + next_burst_) {
      // All that come at one instant are queued before any engine starts.
      while (sent_ < log_.sequences.size() && log_.sequences[sent_].request.arrival <= now_)
        send_next();
      next_burst_ = sent_;
      send_next();
    }
    route(sequence, fleet_.prefill_engines > 0 && !sequence.request.under_way);
    // An offline job's prompts are tokenised beforehand.
    const Host& host = simulator_.machine().software.host;
    const Seconds work = host.request + host.prompt_token * real(sequence.request.input);
    if (load_.kind == LoadKind::offline || sequence.request.under_way ||
        !(work + host.delivery).positive()) {
      enqueue(sequence);
      return;
    }
    FifoResource& front_end = stations_[sequence.engine].front_ends[sequence.lane];
    events_.push(front_end.serve(now_, work) + host.delivery,
                 {Event::Kind::ready, place_of(sequence)});
  }

  void route(Sequence& sequence, bool prefill) {
    const std::size_t first = stations_of(prefill).first;
    const std::size_t engines = stations_of(prefill).second;
    std::function<Count(std::size_t)> held;
    if (sequence.request.blocks.count > 0) {
      held = [&](std::size_t lane) {
        return stations_[first + lane % engines]
            .engine.lane(lane / engines)
            .tokens_held(sequence.request);
      };
    }
    const std::size_t lane = (prefill ? prefillers_ : decoders_).choose(held);
    sequence.engine = static_cast<std::uint32_t>(first + lane % engines);
    sequence.lane = static_cast<std::uint32_t>(lane / engines);
  }

  void leave_lane(const Sequence& sequence) {
    const bool prefill = sequence.engine >= fleet_.engines;
    const auto [first, engines] = stations_of(prefill);
    (prefill ? prefillers_ : decoders_).release(sequence.lane * engines + sequence.engine - first);
  }

  void enqueue(Sequence& sequence) {
    Station& station = stations_[sequence.engine];
    wake(sequence.engine, station.engine.enqueue(sequence, now_));
    ++station.waiting;
    ++waiting_;
  }

  /// Starts an idle engine, or moves the end of a busy one whose rounds were `cut_short`.
  void wake(std::size_t index, bool cut_short = false) {
    Station& station = stations_[index];
    if (cut_short) {
      events_.push(std::max(now_, station.engine.end()),
                   {Event::Kind::end, index, ++station.version});
    } else if (!station.engine.busy() && !std::exchange(station.starting, true)) {
      events_.push(now_, {Event::Kind::start, index});
    }
  }

  void start(std::size_t index) {
    Station& station = stations_[index];
    station.starting = false;
    moved_.clear();
    station.engine.start(now_, moved_);
    const Count waiting = station.engine.waiting();
    waiting_ += waiting - std::exchange(station.waiting, waiting);
    for (Sequence* sequence : moved_) {
      if (sequence->admitted < Seconds{}) sequence->admitted = now_;
      if (sequence == &log_.sequences.back() && sequence->produced == 0 && now_.positive()) {
        tokens_per_s_while_fed_ = real(context_.ledger.output_tokens) / now_.value;
        log_.fed = {log_.use, log_.prefill_use, now_};
      }
      if (sequence->held_pages == 0) continue;
      // A client hears only from the decoder, so its first token has waited for a place there.
      sequence->first_token = now_;
      Scheduler& holder = stations_[sequence->holder_engine].engine;
      holder.lane(sequence->holder_lane).release(std::exchange(sequence->held_pages, 0));
      wake(sequence->holder_engine, holder.busy() && holder.interrupt(now_));
    }
    if (station.engine.busy())
      events_.push(station.engine.end(), {Event::Kind::end, index, ++station.version});
  }

  // The engine starts its next round before a client's next request can reach it.
  void end(std::size_t index) {
    moved_.clear();
    const char* role = std::cmp_less(index, fleet_.engines) ? "engine" : "prefill engine";
    stations_[index].engine.complete(moved_, trace_,
                                     trace_ != nullptr ? fmt::format("{} {}", role, index) : "");
    wake(index);
    for (Sequence* sequence : moved_) {
      leave_lane(*sequence);
      if (sequence->produced < sequence->request.output) {
        transfer(*sequence);
        continue;
      }
      sequence->finish = now_;
      --in_system_;
      if (closed()) send_next();
    }
  }

  /// Every chip sends or receives its own part of the cache, so the side with the larger parts sets
  /// the time. A lane sends, or receives, one cache at a time.
  void transfer(Sequence& sequence) {
    const Pool& source = *fleet_.prefill_pool;
    const Bytes sent = source.cache.size(sequence.cached, sequence.shared);
    const Bytes size = std::max(sent, fleet_.pool->cache.size(sequence.cached, sequence.shared));
    const CollectiveTime send = between_pools_->send(size);
    for (std::size_t tier = 0; tier < most_tiers && size.positive(); ++tier)
      log_.transfers[tier] += send.traffic[tier] * (sent / size) * real(source.replica_chips());

    sequence.holder_engine = sequence.engine;
    sequence.holder_lane = sequence.lane;
    sequence.request.blocks = {};
    route(sequence, false);
    Station& from = stations_[sequence.holder_engine];
    Station& to = stations_[sequence.engine];
    const Seconds done = std::max(from.ports[sequence.holder_lane].serve(now_, send.time),
                                  to.ports[sequence.lane].serve(now_, send.time));
    from.engine.share_links(send.links);
    to.engine.share_links(send.links);
    log_.transfer_time += done - now_;
    events_.push(done, {Event::Kind::ready, place_of(sequence)});
  }

  Simulator& simulator_;
  const Fleet& fleet_;
  const Load& load_;
  Trace* trace_;
  ServerContext context_;
  ServerLog log_;
  std::vector<Station> stations_;
  std::optional<PoolLink> between_pools_;
  LaneRouter decoders_;
  LaneRouter prefillers_;
  EventQueue<Event> events_;
  std::vector<Sequence*> moved_;
  Seconds now_;
  std::size_t sent_ = 0;
  std::size_t next_burst_ = 0;
  Count in_system_ = 0;
  Count waiting_ = 0;
  double tokens_per_s_while_fed_ = 0;
};

/// Rounds with prompts or drafts are simulated one at a time, and each visits every sequence in it.
void check_size(const Job& job, const RequestSource& source, const Load& load) {
  const double prompt_rounds = real(source.mean().input) / real(job.max_batch_tokens);
  const double steps =
      real(load.requests) *
      (prompt_rounds + (job.serving.draft.tokens > 0 ? real(source.mean().output) / 8 : 0));
  constexpr double most_steps = 5e7;
  if (steps > most_steps || load.requests > most_requests) {
    throw InputError("job.requests", fmt::format("{} of these requests are too many to simulate; "
                                                 "lower it, or raise job.max_batch_tokens",
                                                 load.requests));
  }
}

}  // namespace

ServerLog run_server(Simulator& simulator, const Fleet& fleet, const RequestSource& source,
                     const Load& load, Trace* trace) {
  check_size(simulator.job(), source, load);
  return ServerRun(simulator, fleet, source, load, trace).run();
}

}  // namespace ridgesim
