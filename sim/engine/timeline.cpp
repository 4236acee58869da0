#include "engine/timeline.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace ridgesim {
namespace {

/// Calls `visit` with the place of each bit that is set.
template <class Visit>
[[gnu::always_inline]] inline void for_each_bit(unsigned bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

struct Claim {
  const Demand* demand;
  double speed;  ///< The most that it could have, and then what it gets.
};

/// The resources that the claims would overfill at their full speeds, as bits.
unsigned contested(std::span<const Claim> claims) {
  std::array<float, Demand::most_resources> load{};
  unsigned overfull = 0;
  for (const Claim& claim : claims) {
    for (const Demand::Use& use : claim.demand->uses) {
      load[use.resource] += use.share * static_cast<float>(claim.speed);
      if (load[use.resource] > 1.0001F) overfull |= 1U << use.resource;
    }
  }
  return overfull;
}

double share_in(const Demand& demand, std::size_t resource) {
  for (const Demand::Use& use : demand.uses) {
    if (use.resource == resource) return use.share;
  }
  return 0;
}

bool fit_together(const Demand& a, const Demand& b) {
  return std::ranges::all_of(
      a.uses, [&](const Demand::Use& use) { return use.share + share_in(b, use.resource) <= 1; });
}

/// Each round settles the claims that stop first as all speeds rise together.
void fill_max_min(std::span<Claim> claims, unsigned resources) {
  for (unsigned rising = (1U << claims.size()) - 1; rising != 0;) {
    double level = HUGE_VAL;
    unsigned stopping = 0;
    for_each_bit(rising, [&](std::size_t index) {
      if (claims[index].speed >= level) return;
      level = claims[index].speed;
      stopping = 1U << index;
    });
    for_each_bit(resources, [&](std::size_t resource) {
      double left = 1;
      double wanted = 0;
      unsigned users = 0;
      for (std::size_t index = 0; index < claims.size(); ++index) {
        const double share = share_in(*claims[index].demand, resource);
        if ((rising >> index & 1U) == 0) {
          left -= share * claims[index].speed;
        } else if (share > 0) {
          wanted += share;
          users |= 1U << index;
        }
      }
      if (users == 0 || left / wanted >= level) return;
      level = left / wanted;
      stopping = users;
    });
    for_each_bit(stopping, [&](std::size_t index) { claims[index].speed = level; });
    rising &= ~stopping;
  }
}

}  // namespace

Demand Demand::of(std::span<const Seconds> busy, Seconds time, double cores) {
  Demand demand{{}, cores};
  constexpr double negligible = 1e-3;
  for (std::size_t resource = 0; resource < busy.size(); ++resource) {
    if (busy[resource] <= time * negligible) continue;
    const Use use{static_cast<std::uint8_t>(resource),
                  static_cast<float>(std::min(1.0, busy[resource] / time))};
    if (demand.uses.size() < demand.uses.capacity()) {
      demand.uses.push_back(use);
    } else if (Use& least = *std::ranges::min_element(demand.uses, {}, &Use::share);
               least.share < use.share) {
      least = use;
    }
  }
  return demand;
}

void Timeline::merge(Ticket& into, const Ticket& other) {
  for (std::size_t stream = 0; stream < streams; ++stream)
    into[stream] = std::max(into[stream], other[stream]);
}

bool Timeline::reached(const Ticket& ticket) const {
  bool all_done = true;
  for (std::size_t stream = 0; stream < streams; ++stream)
    all_done &= finished_[stream] >= ticket[stream];
  return all_done;
}

Timeline::Ticket Timeline::all_on(std::size_t stream) const {
  Ticket ticket{};
  ticket[stream] = issued_[stream];
  return ticket;
}

Timeline::Ticket Timeline::start(std::size_t stream, Seconds work, const Demand& demand,
                                 std::uint32_t label, const Ticket& after) {
  Stream& own = streams_[stream];
  own.queue.push_back({work, &demand, label, after});
  own.backlog += work;
  ++issued_[stream];
  if (own.queue.size() == 1) {
    own.started = now_;
    (reached(after) ? running_ : blocked_) |= 1U << stream;
  }
  return all_on(stream);
}

void Timeline::begin_ready_transfers() {
  for_each_bit(blocked_, [&](std::size_t index) {
    Stream& stream = streams_[index];
    if (!reached(stream.queue[stream.head].after)) return;
    stream.started = now_;
    blocked_ &= ~(1U << index);
    running_ |= 1U << index;
  });
}

double Timeline::share(const Demand* compute) {
  // Most often there is one transfer, which takes only cores from the compute beside it.
  if (std::has_single_bit(running_)) {
    Stream& only = streams_[static_cast<std::size_t>(std::countr_zero(running_))];
    const Demand& demand = *only.queue[only.head].demand;
    only.speed = 1;
    if (compute == nullptr || fit_together(demand, *compute)) return 1 - demand.cores;
  }
  std::array<Claim, streams + 1> claims;  // NOLINT: only those counted are read.
  std::size_t count = 0;
  double free_cores = 1;
  for_each_bit(running_, [&](std::size_t index) {
    const Demand* demand = streams_[index].queue[streams_[index].head].demand;
    claims[count++] = {demand, 1};
    free_cores *= 1 - demand->cores;
  });
  if (compute != nullptr) claims[count++] = {compute, free_cores};
  if (const unsigned resources = count > 1 ? contested({claims.data(), count}) : 0)
    fill_max_min({claims.data(), count}, resources);

  std::size_t next = 0;
  for_each_bit(running_, [&](std::size_t index) { streams_[index].speed = claims[next++].speed; });
  return compute != nullptr ? claims[next].speed : 0;
}

Seconds Timeline::advance(Seconds most) {
  Seconds step = most;
  for_each_bit(running_, [&](std::size_t index) {
    const Stream& stream = streams_[index];
    step = std::min(step, stream.queue[stream.head].left / stream.speed);
  });
  now_ += step;
  for_each_bit(running_, [&](std::size_t index) {
    Stream& stream = streams_[index];
    Transfer& transfer = stream.queue[stream.head];
    const Seconds done = step * stream.speed;
    stream.backlog -= done;
    constexpr double rounding = 1e-12;
    if (done < transfer.left * (1 - rounding)) {
      transfer.left -= done;
      return;
    }
    if (log_ != nullptr) log_->push_back({index, transfer.label, stream.started, now_});
    ++finished_[index];
    running_ &= ~(1U << index);
    if (++stream.head < stream.queue.size()) {
      blocked_ |= 1U << index;
      return;
    }
    stream.queue.clear();
    stream.head = 0;
    stream.backlog = {};
  });
  if (blocked_ != 0) begin_ready_transfers();
  return step;
}

Seconds Timeline::compute_beside_transfers(Seconds work, const Demand& demand) {
  while (running_ != 0 && work.positive()) {
    const double speed = share(&demand);
    const unsigned beside = running_;
    // The loss is put down to the transfers by the cores that they take, or else evenly.
    constexpr double any = 1e-9;
    double total = 0;
    for_each_bit(beside, [&](std::size_t index) {
      Stream& stream = streams_[index];
      total += stream.blame = stream.queue[stream.head].demand->cores + any;
    });
    const Seconds needed = work / speed;
    const Seconds step = advance(needed);
    work = step < needed ? work - step * speed : Seconds{};
    const Seconds lost = step * ((1 - speed) / total);
    for_each_bit(beside, [&](std::size_t index) {
      streams_[index].slowdown += lost * streams_[index].blame;
    });
  }
  return work;
}

Seconds Timeline::wait(const Ticket& ticket) {
  const Seconds from = now_;
  while (!reached(ticket)) {
    if (running_ == 0) throw std::logic_error("a timeline waits for a transfer that cannot begin");
    share(nullptr);
    advance(Seconds{HUGE_VAL});
  }
  return now_ - from;
}

void Timeline::idle_until(Seconds moment) {
  while (running_ != 0) {
    share(nullptr);
    const Seconds left = moment - now_;
    if (!left.positive() || advance(left) == left) break;
  }
  now_ = std::max(now_, moment);
}

Seconds Timeline::forecast(std::size_t stream) {
  if (running_ == 1U << stream) return now_ + streams_[stream].backlog;
  share(nullptr);
  return now_ + streams_[stream].backlog / streams_[stream].speed;
}

}  // namespace ridgesim
