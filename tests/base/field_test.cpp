#include "base/field.hpp"

#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("An unknown key is completed or explained from the table alone") {
  const auto error = [](const char* key) {
    Machine machine;
    machine.network = {{.name = "node"}};
    return error_of([&] { field_at(fields_of(machine), key); });
  };
  CHECK(mentions(error("chip.stacks"), "did you mean 'chip.memory.stacks'?"));
  CHECK(mentions(error("network.node.setup"), "did you mean 'network.node.link.setup'?"));
  CHECK_FALSE(mentions(error("latency"), "network.node"));
  CHECK(mentions(error("chip.memory.bandwidth"), "set chip.memory.stacks"));
  CHECK(mentions(error("memory.bandwidth"), "set chip.memory.stacks"));
}

}  // namespace ridgesim
