#include <fmt/format.h>

#include "network/placement.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

CollectiveTime collective(const std::string& machine, const std::string& keys,
                          Fidelity fidelity = Fidelity::fast) {
  return ask(machine, "collective", keys, fidelity).collective.value();
}

}  // namespace

TEST_CASE("Link rates are bytes one way") {
  // 1 GB over 400 Gb/s.
  CHECK(collective("dgx-h100", "op=send_recv bytes=1e9 ranks=2 stride=8").time.value >= 20e-3);
  // Each of 8 ranks sends 2 x 7/8 GB at 300 GB/s.
  CHECK(collective("dgx-a100", "op=all_reduce bytes=1e9").time.value >= 5.83e-3);
}

TEST_CASE("A group pays for the tiers that it spans") {
  const CollectiveTime across = collective("dgx-h100", "op=all_gather bytes=1e9 ranks=2 stride=8");
  CHECK(across.traffic[0].value == 0);
  CHECK(across.traffic[1].value == 0.5e9);
  // Eight rings leave a node, one by each port.
  CHECK(collective("dgx-h100", "op=all_gather bytes=1e9 ranks=16").traffic[1].value ==
        Approx(1e9 * 15 / 16 / 8));
  CHECK(
      collective("dgx-h100", "op=all_gather bytes=1e10 ranks=16 network.infiniband.nics_per_node=1")
          .bus_bandwidth.value < 50e9);
}

TEST_CASE("The cheapest algorithm and protocol is chosen and named") {
  CHECK(collective("dgx-h100", "op=all_reduce bytes=1024").protocol == "ll");
  CHECK(collective("dgx-h100", "op=all_reduce bytes=1e9").algorithm == "in-switch");
  CHECK(collective("dgx-a100", "op=all_reduce bytes=1e9").algorithm == "ring");
  CHECK(collective("dgx-a100", "op=all_reduce bytes=1e6 ranks=1024").algorithm == "tree");
  CHECK(collective("dgx-h100", "op=all_reduce bytes=1024 software=vllm").algorithm == "one-shot");
  CHECK(collective("tpu-v4-superpod", "op=all_reduce bytes=1e9").algorithm == "torus");
  CHECK(collective("tpu-v5e-pod", "op=all_reduce bytes=1e6 ranks=4096").algorithm ==
        "hierarchical");
}

TEST_CASE("A mesh gives a group only the links between its members") {
  const auto rate = [](int ranks) {
    return collective("mi300x-node", fmt::format("op=all_reduce bytes=1e11 ranks={}", ranks))
        .bus_bandwidth.value;
  };
  CHECK(rate(8) / rate(2) == within(7, 0.02));
}

TEST_CASE("A torus uses both directions of each axis that wraps") {
  const auto rate = [](const char* machine, const std::string& keys) {
    return collective(machine, "op=all_gather bytes=1e12 " + keys).bus_bandwidth.value;
  };
  const double link = 0.9 * 50e9;
  CHECK(rate("tpu-v5e-pod", "") == within(4 * link, 0.01));
  CHECK(rate("tpu-v5e-pod", "chips=64") == within(2 * link, 0.01));
  CHECK(rate("tpu-v5e-pod", "chips=64 network.ici.shape=4x16") == within(3 * link, 0.01));
  // Optical switches close a slice of whole cubes, and no other.
  CHECK(rate("tpu-v4-superpod", "chips=64") == within(6 * link, 0.01));
  CHECK(rate("tpu-v4-superpod", "chips=32") == within(3 * link, 0.01));
  CHECK(slice_shape(api::load_machine("tpu-v5p-pod").network.front(), 8960) ==
        std::vector<Count>{20, 16, 28});
}

TEST_CASE("Oversubscription slows an exchange between pods") {
  const std::string keys = "op=all_to_all bytes=1e10 ranks=6144";
  // Half of each buffer crosses at a seventh of the rate.
  CHECK(collective("llama3-cluster", keys).time /
            collective("llama3-cluster", keys + " network.core.oversubscription=1").time ==
        within(3.5, 0.03));
}

TEST_CASE("Routed flows agree with the closed form on healthy fabrics") {
  for (const auto& [name, ranks, stride] :
       std::vector<std::tuple<const char*, int, int>>{{"dgx-h100", 8, 1},
                                                      {"dgx-h100", 64, 1},
                                                      {"dgx-a100", 20, 1},
                                                      {"mi300x-node", 4, 1},
                                                      {"mi300x-node", 32, 1},
                                                      {"gb200-nvl72", 144, 1},
                                                      {"llama3-cluster", 128, 128},
                                                      {"llama3-cluster", 6144, 1},
                                                      {"tpu-v4-superpod", 512, 1},
                                                      {"tpu-v5e-pod", 8, 2},
                                                      {"tpu-v5e-pod", 512, 1},
                                                      {"trn2-ultraserver", 256, 1},
                                                      {"inferentia2", 12, 1}}) {
    for (const CollectiveOp op : all<CollectiveOp>()) {
      const std::string keys =
          fmt::format("op={} bytes=1e9 ranks={} stride={}", ridgesim::name(op), ranks, stride);
      INFO(name << " " << keys);
      const CollectiveTime routed = collective(name, keys, Fidelity::detailed);
      CHECK(routed.time.value == within(collective(name, keys).time.value, 0.05));
      CHECK(routed.busiest_link <= 1 + 1e-6);
      CHECK(routed.busiest_link > 0.9);
    }
  }
}

TEST_CASE("A degraded link or a slow chip holds up a routed collective") {
  const std::string keys = "op=all_gather bytes=1e11 ranks=8 stride=8";
  const Seconds healthy = collective("dgx-h100", keys, Fidelity::detailed).time;
  CHECK(collective("dgx-h100", keys + " network.infiniband.degraded_link=0.25", Fidelity::detailed)
                .time /
            healthy ==
        within(4, 0.02));
  CHECK(collective("dgx-h100", keys + " reliability.slow_chip=0.5", Fidelity::detailed).time /
            healthy ==
        within(2, 0.02));
}

}  // namespace ridgesim
