#include "engine/timeline.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <stdexcept>

namespace ridgesim {
namespace {

/// Calls `visit` with the place of each bit that is set.
template <class Visit>
[[gnu::always_inline]] inline void for_each_bit(unsigned bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

/// The place of the only bit that is set, if there is just one.
std::optional<std::size_t> lone_bit(unsigned bits) {
  if (bits == 0 || (bits & (bits - 1)) != 0) return std::nullopt;
  return static_cast<std::size_t>(std::countr_zero(bits));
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
  for (const Demand::Use& own : a.uses) {
    for (const Demand::Use& other : b.uses) {
      if (own.resource == other.resource && own.share + other.share > 1) return false;
    }
  }
  return true;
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

inline void Timeline::progress(std::size_t index, Seconds done) {
  Stream& stream = streams_[index];
  Transfer& transfer = stream.queue[stream.head];
  stream.backlog -= done;
  constexpr double rounding = 1e-12;
  if (done < transfer.left * (1 - rounding)) {
    transfer.left -= done;
    return;
  }
  if (log_ != nullptr) [[unlikely]]
    log_->push_back({index, transfer.label, stream.started, now_});
  ++finished_[index];
  running_ &= ~(1U << index);
  if (++stream.head < stream.queue.size()) {
    blocked_ |= 1U << index;
    return;
  }
  stream.queue.clear();
  stream.head = 0;
  stream.backlog = {};
}

inline Seconds Timeline::advance_lone(std::size_t index, Seconds most) {
  const Stream& stream = streams_[index];
  const Seconds step = std::min(most, stream.queue[stream.head].left);
  now_ += step;
  progress(index, step);
  if (blocked_ != 0) begin_ready_transfers();
  return step;
}

Seconds Timeline::advance(Seconds most) {
  Seconds step = most;
  for_each_bit(running_, [&](std::size_t index) {
    const Stream& stream = streams_[index];
    step = std::min(step, stream.queue[stream.head].left / stream.speed);
  });
  now_ += step;
  for_each_bit(running_, [&](std::size_t index) { progress(index, step * streams_[index].speed); });
  if (blocked_ != 0) begin_ready_transfers();
  return step;
}

Seconds Timeline::advance_idle(Seconds most) {
  if (const auto lone = lone_bit(running_)) return advance_lone(*lone, most);
  share(nullptr);
  return advance(most);
}

Seconds Timeline::compute_beside_transfers(Seconds work, const Demand& demand) {
  while (running_ != 0 && work.positive()) {
    // Most often there is one transfer, which takes only cores from the compute beside it.
    if (const auto lone = lone_bit(running_)) {
      Stream& only = streams_[*lone];
      if (const Demand& beside = *only.queue[only.head].demand; fit_together(beside, demand)) {
        const double cores = beside.cores;
        const Seconds needed = work / (1 - cores);
        const Seconds step = advance_lone(*lone, needed);
        only.slowdown += step * cores;
        work = step < needed ? work - step * (1 - cores) : Seconds{};
        continue;
      }
    }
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
    advance_idle(Seconds{HUGE_VAL});
  }
  return now_ - from;
}

void Timeline::idle_until(Seconds moment) {
  while (running_ != 0) {
    const Seconds left = moment - now_;
    if (!left.positive() || advance_idle(left) == left) break;
  }
  now_ = std::max(now_, moment);
}

Seconds Timeline::forecast(std::size_t stream) {
  if (running_ == 1U << stream) return now_ + streams_[stream].backlog;
  share(nullptr);
  return now_ + streams_[stream].backlog / streams_[stream].speed;
}

}  // namespace ridgesim
