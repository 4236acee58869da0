#include <fmt/format.h>

#include "input/csv.hpp"
#include "kernel/tile_cache.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

double systolic_cycles(const std::string& array, const std::string& shape) {
  std::string keys = shape + " chip.cores.count=1";
  for (const std::string& key : words_of("count=1 double_buffered=false " + array))
    keys += " chip.cores.tensor_units." + key;
  return std::round(ask("tpu-v4", "gemm", keys).tensor_cycles.value);
}

}  // namespace

TEST_CASE("A systolic array pays fill and drain for every fold") {
  // One fold: 4 values stream through a wavefront that takes 4 + 4 - 2 cycles to cross.
  CHECK(systolic_cycles("rows=4 cols=4 dataflow=os", "m=4 n=4 k=4") == 10);
  // 3 x 2 folds, each loading for 8 cycles, crossing in 8 + 16 - 2 and streaming 100 rows.
  CHECK(systolic_cycles("rows=8 cols=16 dataflow=ws", "m=100 n=17 k=20") == 6 * (8 + 22 + 100));
  CHECK(systolic_cycles("rows=8 cols=16 dataflow=is", "m=17 n=100 k=20") == 6 * (8 + 22 + 100));
}

TEST_CASE("Systolic cycles equal SCALE-Sim's") {
  const auto path = shared("measurements/systolic-cycles.csv");
  if (path.empty()) return;
  const Table table = read_csv(read_file(path), path.string(), {"dataflow"});
  REQUIRE_FALSE(table.rows.empty());
  for (const Table::Row& row : table.rows) {
    const auto& c = row.cells;
    CHECK(systolic_cycles(fmt::format("rows={} cols={} dataflow={}", c[0], c[1], c[2]),
                          fmt::format("m={} n={} k={}", c[3], c[4], c[5])) == std::stod(c[6]) + 1);
  }
}

TEST_CASE("A tile past a full wave costs a whole wave") {
  // Four cores whose registers hold one 64 x 64 tile, with too short a sum to split.
  const std::string chip =
      " n=64 k=64 m=64 chip.cores.count=4 chip.cores.tensor_units.tile.m=64 "
      "chip.cores.tensor_units.tile.n=64 chip.cores.accumulators=16KiB";
  const double tile = 64.0 * 64 * 64 / (4 * 256);
  CHECK(ask("a100-sxm-80gb", "gemm", "batch=4" + chip).tensor_cycles.value == tile);
  CHECK(ask("a100-sxm-80gb", "gemm", "batch=5" + chip).tensor_cycles.value == 2 * tile);
}

TEST_CASE("The power limit lowers the clock of long products and not of short ones") {
  const KernelTime large = ask("h100-sxm", "gemm", "m=32768 n=32768 k=32768").kernels.front().timed;
  const Chip chip = api::load_machine("h100-sxm").chip;
  CHECK(large.clock < chip.clock);
  CHECK((static_power(chip) + large.energy.sum() / large.time).value == within(700, 0.03));
  CHECK(ask("h100-sxm", "gemm", "m=2048 n=2048 k=2048").kernels.front().timed.clock == chip.clock);
  // Energy goes with the square of the voltage, so more cores at a lower clock do more.
  CHECK(ask("h100-sxm", "gemm",
            "m=32768 n=32768 k=32768 chip.cores.count=176 chip.power.static.core=0.3W")
            .time < large.time);
}

TEST_CASE("Small operands stay in cache and cannot fill the memory when cold") {
  CHECK(ask("l40s", "gemm", "m=8 n=2048 k=4096 weight_copies=1").time <
        ask("l40s", "gemm", "m=8 n=2048 k=4096").time * 0.7);
  const auto rate = [](const char* shape) {
    const Answer answer = ask("h100-sxm", "gemm", shape);
    return answer.bytes / answer.time;
  };
  CHECK(rate("m=1 n=1024 k=4096") < rate("m=1 n=65536 k=8192") * 0.6);
}

TEST_CASE("Narrow and sparse weights move fewer bytes") {
  const auto bytes = [](const std::string& keys) {
    return ask("b200", "gemm", "m=1 n=16384 k=16384 " + keys).bytes.value / (16384.0 * 16384);
  };
  CHECK(bytes("") == within(2, 0.01));
  CHECK(bytes("weight_dtype=int4") == within(4.25 / 8, 0.01));
  CHECK(bytes("dtype=fp4") == within(4.5 / 8, 0.01));
  CHECK(bytes("sparse=true") == within(1 + 1.0 / 8, 0.01));
  const std::string large = "m=8192 n=8192 k=8192 ";
  CHECK(ask("h100-sxm", "gemm", large + "sparse=true").time <
        ask("h100-sxm", "gemm", large).time * 0.75);
  CHECK(ask("h100-sxm", "gemm", large + "dtype=fp8 input_dtype=bf16").time >
        ask("h100-sxm", "gemm", large + "dtype=fp8").time);
  CHECK(mentions(error_of([] { ask("a100-sxm-80gb", "gemm", "m=1 n=1 k=1 dtype=fp8"); }),
                 "fp32, tf32, bf16, fp16, int8"));
}

TEST_CASE("Attention skips what the mask hides") {
  // The first 512 queries see 1 to 512 keys, and the other 1,536 see 512.
  CHECK(attended_pairs({.q_len = 2048, .kv_len = 2048, .window = 512}) == 917'760);
  const auto time = [](const std::string& keys) {
    return ask("h100-sxm", "attention", "heads=32 kv_len=16384 " + keys).time.value;
  };
  CHECK(time("causal=false") / time("") == within(2, 0.1));
  CHECK(time("window=1024") < time("") / 4);
  CHECK(time("phase=backward") > 2 * time(""));
  CHECK(time("fused=false") > 2 * time(""));
}

TEST_CASE("Decode splits a long cache over the cores and reads each KV head once") {
  const Answer answer =
      ask("h100-sxm", "attention", "phase=decode heads=8 kv_heads=1 kv_len=1048576");
  CHECK(answer.kernels.back().timed.mapping.splits > 100);
  CHECK(answer.bytes.value == within(1048576.0 * 2 * 128 * 2, 0.01));
  CHECK(answer.bound == Bound::memory);
  CHECK(ask("h100-sxm", "mla", "phase=decode heads=16 kv_len=1048576").bytes.value ==
        within(1048576.0 * 576 * 2, 0.01));
}

TEST_CASE("Only the experts that are touched are read") {
  const std::string layer = " hidden=4096 expert_ffn=14336 experts=8 top_k=2";
  const double expert = 3.0 * 4096 * 14336 * 2;
  CHECK(ask("h100-sxm", "moe", "tokens=1" + layer).bytes.value == within(2 * expert, 0.01));
  CHECK(ask("h100-sxm", "moe", "tokens=3 routing=uniform" + layer).bytes.value ==
        within(4.625 * expert, 0.01));
}

TEST_CASE("A chip may lack tensor units or a cache or DRAM") {
  const Scratch scratch;
  const std::string bare = scratch.write("bare.yaml",
                                         "chip: {clock: 1 GHz, cores: {count: 8, vector_units: "
                                         "{lanes: 64}, sram: {capacity: 8 MiB}}}");
  const std::string uncached =
      scratch.write("uncached.yaml", "extends: h100-sxm\nchip: {caches: []}");
  for (const Fidelity fidelity : all<Fidelity>()) {
    const Answer lanes = ask(bare, "gemm", "m=512 n=512 k=512", fidelity);
    CHECK(lanes.tensor_cycles.value == within(512.0 * 512 * 512 / (8 * 64), 0.01));
    CHECK(lanes.kernels.front().timed.dram_bytes.value == 0);
    CHECK(ask(uncached, "gemm", "m=4096 n=4096 k=4096", fidelity).bytes >
          ask("h100-sxm", "gemm", "m=4096 n=4096 k=4096", fidelity).bytes * 3);
  }
}

TEST_CASE("A tiny cache is no better than none") {
  const std::string product = "m=4096 n=4096 k=4096";
  for (const Fidelity fidelity : all<Fidelity>()) {
    CHECK(ask("h100-sxm", "gemm", product + " chip.caches.l2.capacity=0.01MiB", fidelity).time >
          2 * ask("h100-sxm", "gemm", product, fidelity).time);
  }
}

TEST_CASE("The tile cache evicts what was used longest ago") {
  TileCache cache(Bytes{10}, 4);
  for (const std::size_t block : {0, 1, 0, 2}) cache.touch(block, Bytes{4});
  CHECK(cache.holds(0));
  CHECK_FALSE(cache.holds(1));
  CHECK(cache.holds(2));
}

}  // namespace ridgesim
