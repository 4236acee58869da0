#include "engine/event_queue.hpp"
#include "engine/max_min.hpp"
#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("Events come in order of time and then of arrival") {
  EventQueue<int> queue;
  queue.push(Seconds{2}, 1);
  queue.push(Seconds{1}, 2);
  queue.push(Seconds{2}, 3);
  for (const int expected : {2, 1, 3}) CHECK(queue.pop().event == expected);
}

TEST_CASE("Max-min sharing gives what one flow cannot use to the others") {
  // A and B share a link of 10, and B and C one of 4. B and C get 2 each, which leaves A 8.
  const std::vector<BytesPerSecond> links{BytesPerSecond{10}, BytesPerSecond{4}};
  const std::vector<Flow> flows{{{{0}}, Bytes{28}}, {{{0}, {1}}, Bytes{2}}, {{{1}}, Bytes{6}}};
  const auto rates = max_min_rates(links, flows);
  CHECK(rates[0].value == Approx(8));
  CHECK(rates[1].value == Approx(2));
  CHECK(rates[2].value == Approx(2));
  // B ends at 1 s. A then has 20 left at 10 a second.
  CHECK(run_flows(links, flows).time.value == Approx(3));
}

TEST_CASE("Flows never exceed a link and bytes are conserved") {
  Draws draws(2);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<BytesPerSecond> links;
    for (int i = 0; i < 6; ++i) links.emplace_back(draws.size(1, 1000));
    std::vector<Flow> flows;
    std::vector<double> offered(links.size());
    for (std::size_t i = 0; i < 15; ++i) {
      const Flow& flow = flows.emplace_back(
          Flow{{{i % 3}, {draws.pick<std::size_t>({3, 4, 5})}}, Bytes{draws.size(1, 1e4)}});
      for (const Flow::Use& use : flow.uses) offered[use.resource] += flow.size.value;
    }
    const auto rates = max_min_rates(links, flows);
    std::vector<double> load(links.size());
    for (std::size_t i = 0; i < flows.size(); ++i) {
      for (const Flow::Use& use : flows[i].uses) load[use.resource] += rates[i].value;
    }
    const Transfer transfer = run_flows(links, flows);
    for (std::size_t link = 0; link < links.size(); ++link) {
      REQUIRE(load[link] <= links[link].value * (1 + 1e-9));
      REQUIRE(transfer.carried[link].value == Approx(offered[link]));
    }
  }
}

}  // namespace ridgesim
