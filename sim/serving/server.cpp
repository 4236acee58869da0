#include "serving/server.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/event_queue.hpp"

namespace ridgesim {

namespace {

struct Event {
  enum class Kind : std::uint8_t { arrival, start, end, transferred };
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
                 Random(simulator.job().serving.seed, 3)} {
    const PagedCache& cache = fleet.pool->cache;
    log_.sequences.reserve(static_cast<std::size_t>(load.requests));
    for (const Request& request : source.make(load)) {
      // At least one token of a prompt is run, to give the first output.
      const Count shared =
          request.has_prefix && context_.chunks
              ? std::min(cache.prefix_tokens,
                         (request.input - 1) / cache.page_tokens * cache.page_tokens)
              : 0;
      log_.sequences.push_back({.request = request, .cached = shared, .shared = shared});
      context_.ledger.prefix_tokens += shared;
    }
    for (Count index = 0; index < fleet.engines + fleet.prefill_engines; ++index) {
      const bool prefills = index >= fleet.engines;
      stations_.push_back({Scheduler(context_, prefills ? *fleet.prefill_pool : *fleet.pool,
                                     prefills ? log_.prefill_use : log_.use, prefills)});
      ranking(stations_.size() - 1).insert({0, stations_.size() - 1});
    }
  }

  ServerLog run() {
    for (Count client = 0; client < (closed() ? load_.clients : 1); ++client) send_next();
    while (!events_.empty()) {
      const auto [time, order, event] = events_.pop();
      if (event.kind == Event::Kind::end && event.version != stations_[event.subject].version)
        continue;
      log_.request_seconds += real(in_system_) * (time - now_).value;
      log_.waiting_seconds += real(waiting_) * (time - now_).value;
      now_ = time;
      switch (event.kind) {
        case Event::Kind::arrival: arrive(log_.sequences[event.subject]); break;
        case Event::Kind::transferred: route(log_.sequences[event.subject], decoders_); break;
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
    FifoResource link = {};
    Count version = 0;
    Count outstanding = 0;
    Count waiting = 0;
    bool starting = false;
  };
  using Ranking = std::set<std::pair<Count, std::size_t>>;

  [[nodiscard]] bool closed() const { return load_.kind == LoadKind::closed_loop; }
  Ranking& ranking(std::size_t index) {
    return std::cmp_less(index, fleet_.engines) ? decoders_ : prefillers_;
  }

  void send_next() {
    if (sent_ == log_.sequences.size()) return;
    Request& request = log_.sequences[sent_].request;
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
    route(sequence, prefillers_.empty() ? decoders_ : prefillers_);
  }

  void route(Sequence& sequence, const Ranking& engines) {
    const std::size_t index = engines.begin()->second;
    stations_[index].engine.enqueue(sequence);
    recount(index);
    wake(index);
  }

  void recount(std::size_t index) {
    Station& station = stations_[index];
    waiting_ += station.engine.waiting() - std::exchange(station.waiting, station.engine.waiting());
    auto node = ranking(index).extract({station.outstanding, index});
    node.value().first = station.outstanding = station.engine.outstanding();
    ranking(index).insert(std::move(node));
  }

  void wake(std::size_t index) {
    Station& station = stations_[index];
    if (station.engine.busy()) {
      if (station.engine.interrupt(now_))
        events_.push(std::max(now_, station.engine.end()),
                     {Event::Kind::end, index, ++station.version});
    } else if (!std::exchange(station.starting, true)) {
      events_.push(now_, {Event::Kind::start, index});
    }
  }

  void start(std::size_t index) {
    Station& station = stations_[index];
    station.starting = false;
    moved_.clear();
    station.engine.start(now_, moved_);
    recount(index);
    for (Sequence* sequence : moved_) {
      if (sequence == &log_.sequences.back() && sequence->produced == 0 && now_.positive()) {
        tokens_per_s_while_fed_ = real(context_.ledger.output_tokens) / now_.value;
        log_.fed = {log_.use, log_.prefill_use, now_};
      }
      if (sequence->held_pages == 0) continue;
      stations_[sequence->holder].engine.release(std::exchange(sequence->held_pages, 0));
      wake(sequence->holder);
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
    recount(index);
    wake(index);
    for (Sequence* sequence : moved_) {
      if (sequence->produced < sequence->request.output) {
        transfer(*sequence, index);
        continue;
      }
      sequence->finish = now_;
      --in_system_;
      if (closed()) send_next();
    }
  }

  /// Every chip sends or receives its own part of the cache, so the side with the larger parts sets
  /// the time. An engine sends one cache at a time on each lane.
  void transfer(Sequence& sequence, std::size_t from) {
    const Pool& source = *fleet_.prefill_pool;
    const Bytes size = std::max(source.cache.size(sequence.cached, sequence.shared),
                                fleet_.pool->cache.size(sequence.cached, sequence.shared));
    const Count apart = ceil_div(simulator_.machine().chips, 2);
    const CollectiveTime& send =
        simulator_.time(Collective{CollectiveOp::send_recv, size, {{2, apart}}});
    for (std::size_t tier = 0; tier < most_tiers; ++tier)
      log_.transfers[tier] += send.traffic[tier] * real(source.replica_chips());
    const Seconds slot = send.time / real(source.lanes);
    const Seconds done = stations_[from].link.serve(now_, slot) + (send.time - slot);
    log_.transfer_time += done - now_;
    sequence.holder = from;
    events_.push(done, {Event::Kind::transferred,
                        static_cast<std::size_t>(&sequence - log_.sequences.data())});
  }

  Simulator& simulator_;
  const Fleet& fleet_;
  const Load& load_;
  Trace* trace_;
  Scheduler::Context context_;
  ServerLog log_;
  std::vector<Station> stations_;
  Ranking decoders_;
  Ranking prefillers_;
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
