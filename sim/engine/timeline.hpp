#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/quantity.hpp"

namespace ridgesim {

/// What an activity takes of the resources that it shares, when it runs at its full speed.
struct Demand {
  static constexpr std::size_t most_resources = 32;
  struct Use {
    std::uint8_t resource = 0;
    float share = 0;
  };
  boost::container::static_vector<Use, 8> uses;
  double cores = 0;  ///< A transfer's share of the cores, which it takes before compute has any.

  /// From the time for which something that lasts `time` keeps each resource busy.
  static Demand of(std::span<const Seconds> busy, Seconds time, double cores = 0);
};

/// One chip's time: a compute stream, and streams of transfers that run beside it.
///
/// The caller is the compute stream. It starts transfers, computes and waits, and time passes only
/// in the last two. Each stream runs its transfers in turn. Whatever runs at one moment shares the
/// resources max-min: every speed x rises from 0 until it reaches 1 or until, for some resource
/// that it uses, the sum of x times the share is 1. The speeds are found again whenever something
/// starts or ends.
class Timeline {
 public:
  static constexpr std::size_t streams = 6;
  /// Stands for transfers that have been started: so many on each stream.
  using Ticket = std::array<std::uint32_t, streams>;
  struct Span {
    std::size_t stream;
    std::uint32_t label;
    Seconds start;
    Seconds finish;
  };

  /// Finished transfers are added to `log`.
  explicit Timeline(std::vector<Span>* log = nullptr) : log_(log) {}

  [[nodiscard]] Seconds now() const { return now_; }
  /// Whether any transfer is under way.
  [[nodiscard]] bool busy() const { return running_ != 0; }

  /// Queues a transfer that takes `work` when it is alone. Its demand must outlive it.
  Ticket start(std::size_t stream, Seconds work, const Demand& demand, std::uint32_t label = 0,
               const Ticket& after = {});
  void compute(Seconds work, const Demand& demand) {
    now_ += running_ == 0 ? work : compute_beside_transfers(work, demand);
  }
  /// Returns how long that took.
  Seconds wait(const Ticket& ticket);
  void idle_until(Seconds moment);

  /// Every transfer that has been started on a stream.
  [[nodiscard]] Ticket all_on(std::size_t stream) const;
  /// When those would end, at the speed that the stream has now.
  [[nodiscard]] Seconds forecast(std::size_t stream);
  /// The compute time that a stream's transfers have cost since this was last asked.
  Seconds take_slowdown(std::size_t stream) { return std::exchange(streams_[stream].slowdown, {}); }

  static void merge(Ticket& into, const Ticket& other);

 private:
  struct Transfer {
    Seconds left;
    const Demand* demand;
    std::uint32_t label;
    Ticket after;
  };
  struct Stream {
    boost::container::small_vector<Transfer, 2> queue;
    std::size_t head = 0;
    Seconds backlog;
    Seconds started;
    Seconds slowdown;
    double speed = 1;
    double blame = 0;
  };

  /// Returns the work that is left once no transfer is running.
  Seconds compute_beside_transfers(Seconds work, const Demand& demand);
  /// Sets the streams' speeds, and returns that of the compute beside them.
  double share(const Demand* compute);
  /// Moves on by `most`, or until a transfer ends if that is sooner, and returns by how much.
  Seconds advance(Seconds most);
  /// The same for a transfer that runs alone at its full speed.
  Seconds advance_lone(std::size_t index, Seconds most);
  /// The same with no compute beside the transfers.
  Seconds advance_idle(Seconds most);
  /// Takes `done` off a stream's present transfer, and ends it if that was all.
  void progress(std::size_t index, Seconds done);
  void begin_ready_transfers();
  [[nodiscard]] bool reached(const Ticket& ticket) const;

  Seconds now_;
  unsigned running_ = 0;  ///< A bit for each stream.
  unsigned blocked_ = 0;  ///< Those whose next transfer has not begun.
  Ticket issued_{};
  Ticket finished_{};
  std::array<Stream, streams> streams_;
  std::vector<Span>* log_;
};

// These are inline so that the tickets that most callers neither give nor keep cost nothing.

inline bool Timeline::reached(const Ticket& ticket) const {
  bool all_done = true;
  for (std::size_t stream = 0; stream < streams; ++stream)
    all_done &= finished_[stream] >= ticket[stream];
  return all_done;
}

inline Timeline::Ticket Timeline::all_on(std::size_t stream) const {
  Ticket ticket{};
  ticket[stream] = issued_[stream];
  return ticket;
}

inline Timeline::Ticket Timeline::start(std::size_t stream, Seconds work, const Demand& demand,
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

}  // namespace ridgesim
