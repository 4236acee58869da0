#pragma once

#include <optional>
#include <string>
#include <vector>

#include "machine/core.hpp"
#include "machine/interconnect.hpp"
#include "machine/memory.hpp"
#include "machine/silicon.hpp"

namespace ridgesim {

struct Power {
  Watts limit;
  Watts base{50};
  Watts per_core{0.4};
  Watts per_stack{4};
  Hertz reference_clock;
  double voltage_floor = 0.65;
  Seconds window{2e-3};
  JoulesPerFlop tensor_energy{0.55e-12};
  double narrowing = 0.5;
  JoulesPerFlop vector_energy{3e-12};
  JoulesPerByte sram_energy{0.2e-12 * 8};
  double reference_switching_energy = 0;
  Hertz locked_clock;
  Joules clock_energy;
  double warm_leakage = 0;
  double spread = 0;
};

/// The maker's figures. They are shown and tested against the parts, and never time anything.
struct Datasheet {
  EnumMap<DType, FlopsPerSecond> peak;
  BytesPerSecond bandwidth;
  std::string deviation;
  std::string source;
  double area_mm2 = 0;
  double rent_usd_per_hour = 0;
};

struct Chip {
  std::string name;
  std::string evidence;
  Hertz clock;
  Cores cores;
  std::vector<Cache> caches;
  Memory memory;
  Power power;
  Seconds kernel_latency = microseconds(1.5);
  Seconds merge_latency = microseconds(1.5);
  double overlap_loss = 0.15;
  double driver_factor = 1;
  std::string training_software = "megatron";
  std::string inference_software = "vllm";
  Datasheet datasheet;
  Silicon silicon;
  Price price;
  std::string family;
  bool compiles_graphs = false;
  DieLink die_link;
  Noc noc;
  std::vector<MemoryTier> memory_tiers;
  BytesPerSecond host_link{50e9};
  Count pass_tokens = 0;
};

void declare(const Fields& fields, Chip& chip);
/// Throws InputError for values that are each in range but impossible together.
void check(const Chip& chip);

/// Dense, at the rated clock; 0 if the chip lacks the type.
FlopsPerSecond peak_flops(const Chip& chip, DType type);
/// With structured sparsity, where the tensor units run the type.
FlopsPerSecond marketed_flops(const Chip& chip, DType type);
/// bf16, unless the tensor units have only fp16.
DType half_type(const Chip& chip);
/// Throws InputError under `key`, naming the types that the chip has.
void require_dtype(const Chip& chip, DType type, const std::string& key);

/// What a program can use of the place where a model lives: the DRAM, or without it the storage on
/// the chip.
Bytes memory_capacity(const Chip& chip);
BytesPerSecond memory_bandwidth(const Chip& chip);
BytesPerSecond sram_bandwidth(const Chip& chip);
/// The parts of a cache that each keep their own copy of shared data. If the first cache has such
/// parts at all, every die has at least one.
Count slices_of(const Chip& chip, std::size_t level);
/// Of one die's links to the others, one way: the stated rate, or enough for what crosses them.
BytesPerSecond die_link_bandwidth(const Chip& chip);
/// The clock at whose voltage the energies hold.
Hertz reference_clock(const Chip& chip);
/// Whether the limit is above the static power that is stated, which leaves out the leakage.
bool has_headroom(const Chip& chip);
Watts leakage_of(const Chip& chip);
/// In a burst, and once a long run has warmed the die.
Watts static_power(const Chip& chip);
Watts warm_static_power(const Chip& chip);
/// The chip as it runs, if its clock is locked under the rated one.
std::optional<Chip> at_locked_clock(const Chip& chip);

}  // namespace ridgesim
