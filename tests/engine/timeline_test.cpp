#include "engine/timeline.hpp"

#include "support/testing.hpp"

namespace ridgesim {
namespace {

Demand on_link(std::uint8_t link, float share = 1, double cores = 0) {
  return {{{link, share}}, cores};
}

}  // namespace

TEST_CASE("Transfers on one link share it until one of them ends") {
  const Demand link = on_link(0);
  Timeline line;
  const auto shorter = line.start(0, Seconds{1}, link);
  const auto longer = line.start(1, Seconds{3}, link);
  // Each has half of the link for 2 s, and the longer then has 2 s of work left.
  CHECK(line.wait(shorter).value == Approx(2));
  CHECK(line.wait(longer).value == Approx(2));
  CHECK_FALSE(line.busy());
}

TEST_CASE("A transfer that comes later slows one that is under way") {
  const Demand link = on_link(0);
  Timeline line;
  const auto first = line.start(0, Seconds{2}, link);
  line.idle_until(Seconds{1});
  line.start(1, Seconds{5}, link);
  CHECK(line.forecast(0).value == Approx(3));
  line.wait(first);
  CHECK(line.now().value == Approx(3));
}

TEST_CASE("Speeds are max-min fair") {
  // Three flows fill link 0, at a third each. The fourth shares only link 1 with one of them, and
  // takes the two thirds that are left.
  const Demand narrow = on_link(0);
  const Demand both{{{0, 1}, {1, 1}}};
  const Demand other = on_link(1);
  Timeline line;
  line.start(0, Seconds{10}, narrow);
  line.start(1, Seconds{10}, narrow);
  line.start(2, Seconds{10}, both);
  CHECK(line.wait(line.start(3, Seconds{2}, other)).value == Approx(3));
}

TEST_CASE("A stream runs its transfers in turn and after those that they name") {
  const Demand first = on_link(0);
  const Demand second = on_link(1);
  std::vector<Timeline::Span> log;
  Timeline line(&log);
  line.start(0, Seconds{1}, first);
  const auto queued = line.start(0, Seconds{2}, first);
  line.wait(line.start(1, Seconds{4}, second, 7, queued));
  REQUIRE(log.size() == 3);
  CHECK(log[2].label == 7);
  CHECK(log[2].start.value == Approx(3));
  CHECK(line.now().value == Approx(7));
}

TEST_CASE("Compute loses cores and bandwidth only while a transfer runs") {
  const Demand takes_cores = on_link(0, 1, 0.25);
  Timeline line;
  line.start(2, Seconds{2}, takes_cores);
  line.compute(Seconds{10}, {});
  CHECK(line.now().value == Approx(10.5));
  CHECK(line.take_slowdown(2).value == Approx(0.5));

  // Together they want 1.5 of the link, so both run at two thirds: 3 s for 2 s of each.
  const Demand half = on_link(0, 0.5);
  line.start(2, Seconds{2}, half);
  line.compute(Seconds{10}, on_link(0));
  CHECK(line.now().value == Approx(10.5 + 11));
  CHECK(line.take_slowdown(2).value == Approx(1));
}

}  // namespace ridgesim
