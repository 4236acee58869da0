#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "base/quantity.hpp"

namespace ridgesim {

/// A timeline. Spans on one track of one group do not overlap.
struct Trace {
  struct Span {
    std::string group;
    std::string track;
    std::string name;
    Seconds start;
    Seconds duration;
  };
  /// Past this many spans a viewer is of no use, so later ones are only counted.
  static constexpr std::size_t limit = 400'000;

  std::vector<Span> spans;
  std::size_t dropped = 0;

  /// Adds a span that shows where the whole begins and ends, whatever the limit.
  void frame(Span span) { spans.push_back(std::move(span)); }
  void add(Span span) {
    if (spans.size() < limit) {
      spans.push_back(std::move(span));
    } else {
      ++dropped;
    }
  }
};

}  // namespace ridgesim
