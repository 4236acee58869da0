#pragma once

#include <cstdint>
#include <queue>
#include <tuple>
#include <vector>

#include "base/quantity.hpp"

namespace ridgesim {

/// Events in order of time. Ties keep the order in which they were pushed, so runs repeat exactly.
template <class Event>
class EventQueue {
 public:
  struct Entry {
    Seconds time;
    std::uint64_t sequence = 0;
    Event event;

    bool operator<(const Entry& other) const {
      return std::tie(other.time.value, other.sequence) < std::tie(time.value, sequence);
    }
  };

  void push(Seconds time, Event event) { heap_.push({time, pushed_++, event}); }
  [[nodiscard]] bool empty() const { return heap_.empty(); }
  Entry pop() {
    Entry first = heap_.top();
    heap_.pop();
    return first;
  }

 private:
  std::priority_queue<Entry> heap_;
  std::uint64_t pushed_ = 0;
};

/// A resource that serves requests one at a time, first come first served.
struct FifoResource {
  Seconds free_at;
  Seconds busy;

  /// Returns when the request is done. Requests must come in order of arrival.
  Seconds serve(Seconds arrival, Seconds duration) {
    free_at = (free_at < arrival ? arrival : free_at) + duration;
    busy += duration;
    return free_at;
  }
};

}  // namespace ridgesim
