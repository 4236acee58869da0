#include "machine/chip.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "machine/area.hpp"

namespace ridgesim {
namespace {

void declare(const Fields& f, Power& power) {
  f.quantity("limit", power.limit, 0, 1e6, "W", "Board power limit; 0 for none").inferable();
  f.quantity("static.base", power.base, 0, 1e5, "W",
             "Drawn whatever the work, by all but the cores and stacks")
      .inferable();
  f.quantity("static.core", power.per_core, 0, 1e4, "W",
             "Drawn by one core at rest, besides its leakage");
  f.quantity("static.stack", power.per_stack, 0, 1e3, "W",
             "Standby and refresh of one stack, with its interface");
  f.number("warm_leakage", power.warm_leakage, 0, 3,
           "Share by which the cores' static power and the leakage grow once a long run has heated "
           "the die");
  f.quantity(
       "clock_energy", power.clock_energy, 0, 20, "pJ",
       "To clock a core for a cycle while a kernel runs, stalled or not, for each vector lane")
      .calibrated();
  f.number("spread", power.spread, 0, 0.15,
           "Standard deviation of the energy that chips take for the same work, and so of the "
           "clocks that they hold under the limit")
      .calibrated();
  f.quantity("reference_clock", power.reference_clock, 0, 2e4, "MHz",
             "Clock at whose voltage the energies hold; 0 for the process's nominal clock");
  f.quantity("locked_clock", power.locked_clock, 0, 2e4, "MHz",
             "The clock is held at or under this, and the voltage follows it; 0 for no lock");
  f.number("reference_switching_energy", power.reference_switching_energy, 0, 20,
           "That of the process for which the energies hold; 0 for 5 nm's");
  f.number("voltage_floor", power.voltage_floor, 0.4, 1,
           "Lowest core voltage over the reference voltage")
      .calibrated();
  f.quantity("window", power.window, 0, 20, "ms",
             "The limit binds on an average over this long, so a lone short kernel may exceed it")
      .calibrated();
  f.quantity("tensor_energy", power.tensor_energy, 0.05, 4, "pJ/FLOP",
             "Of a 16-bit product on random data, besides moving its operands")
      .calibrated();
  f.number("narrowing", power.narrowing, 0.3, 0.8,
           "Factor on that energy each time the operands halve in width")
      .calibrated();
  f.quantity("vector_energy", power.vector_energy, 0.2, 12, "pJ/FLOP",
             "Of fp32 arithmetic on the vector lanes")
      .calibrated();
  f.quantity("sram_energy", power.sram_energy, 0, 4, "pJ/bit",
             "To read the scratchpad, besides its wires' energy");
}

void declare(const Fields& f, Datasheet& sheet) {
  for (const DType type : all<DType>()) {
    f.quantity(name(type), sheet.peak[type], 0, 1e9, "TFLOP/s", "Published dense peak");
  }
  f.quantity("bandwidth", sheet.bandwidth, 0, 1e9, "GB/s", "Published memory bandwidth");
  f.number("area_mm2", sheet.area_mm2, 0, 1e6, "Published area of the logic dies");
  f.number("rent_usd_per_hour", sheet.rent_usd_per_hour, 0, 1e6, "A published rent for one chip");
  f.value("deviation", sheet.deviation,
          "Why the parts do not give the published figures, where they do not");
  f.value("source", sheet.source, "Where the description's facts come from");
}

void check_tensor_units(const TensorUnits& units) {
  if (units.count == 0 || units.kind != TensorKind::mma) return;
  const TensorUnits usual;
  if ((units.rows != usual.rows || units.cols != usual.cols) && units.macs_per_cell.sum() == 0) {
    throw InputError(
        "chip.cores.tensor_units.kind",
        "is mma, which has no rows or cols; set it to systolic, or change tile and macs_per_cycle");
  }
  if (units.macs_per_cycle.sum() == 0) {
    throw InputError("chip.cores.tensor_units.macs_per_cycle",
                     "the units have no data type; give one, such as {bf16: 512}");
  }
}

void check_memory(const Memory& memory) {
  if (memory.stacks == 0) return;
  const auto require = [](bool given, const char* key, const char* example) {
    if (given) return;
    throw InputError(fmt::format("chip.memory.stack.{}", key),
                     fmt::format("must be above 0; give it (such as {}) or set "
                                 "chip.memory.stacks to 0",
                                 example));
  };
  require(memory.stack.capacity.positive(), "capacity", "16 GiB");
  require(memory.stack.width.positive(), "width", "1024 bit");
  require(memory.stack.pin_rate.positive(), "pin_rate", "5.2 Gb/s");
}

void check_tiers(const Chip& chip) {
  constexpr std::size_t most = 4;
  if (chip.memory_tiers.size() > most || chip.caches.size() > 2 * most)
    throw InputError(chip.memory_tiers.size() > most ? "chip.memory_tiers" : "chip.caches",
                     "a chip may have 4 memory tiers and 8 caches; merge some");
  for (const MemoryTier& tier : chip.memory_tiers) {
    const std::string key = "chip.memory_tiers." + tier.name;
    if (tier.name == "sram" || tier.name == "memory" || tier.name == "auto" ||
        std::ranges::count(chip.caches, tier.name, &Cache::name) > 0)
      throw InputError(
          key + ".capacity",
          fmt::format("plan.place already gives '{}' another meaning; rename the tier", tier.name));
    if (tier.parts.kind.empty() && !tier.bandwidth.positive())
      throw InputError(key + ".bandwidth",
                       fmt::format("must be above 0; give it (such as 50 GB/s), or {}.kind", key));
    if (!tier.parts.stack.width.positive() || !tier.parts.stack.pin_rate.positive())
      throw InputError(
          key + (tier.parts.stack.width.positive() ? ".stack.pin_rate" : ".stack.width"),
          "must be above 0; raise it, or leave it to the tier's kind");
  }
}

void check_layout(const Chip& chip) {
  const Count cores = chip.cores.count;
  if (chip.noc.columns > 0 && chip.noc.topology != NocTopology::mesh)
    throw InputError("chip.noc.columns",
                     fmt::format("a {} has no columns; set it to 0, or chip.noc.topology to mesh",
                                 name(chip.noc.topology)));
  if (chip.noc.columns > cores)
    throw InputError("chip.noc.columns",
                     fmt::format("{} is more than the {}; lower it, or set 0 for a square",
                                 chip.noc.columns, counted(cores, "core")));
  const Count dies = chip.silicon.dies;
  if (chip.die_link.devices == Devices::several &&
      (cores % dies != 0 || chip.memory.stacks % dies != 0))
    throw InputError(
        "chip.silicon.dies",
        fmt::format("{} devices cannot share {} and {} evenly; change a count, or set "
                    "chip.die_link.devices to one",
                    dies, counted(cores, "core"), counted(chip.memory.stacks, "stack")));
}

}  // namespace

void declare(const Fields& f, Chip& chip) {
  f.value("name", chip.name, "Name to show");
  f.value("family", chip.family,
          "The family whose constants it shares; it labels, and times nothing");
  f.value("evidence", chip.evidence,
          "What the chip's constants rest on: measured, inherited or datasheet only");
  f.quantity("clock", chip.clock, 1e-6, 2e4, "MHz",
             "Rated clock of the tensor units; other domains are ratios of it")
      .required();
  declare(f / "cores", chip.cores);
  f.list("caches", chip.caches, "Shared cache levels, from the cores outward");
  declare(f / "memory", chip.memory);
  f.list("memory_tiers", chip.memory_tiers, "Further memories, in which plan.place can put data");
  f.quantity("host_link", chip.host_link, 0.001, 1e6, "GB/s",
             "To the host's memory, one way, for software.offload where no tier is the host's");
  declare(f / "noc", chip.noc);
  declare(f / "die_link", chip.die_link);
  declare(f / "power", chip.power);
  f.quantity("kernel_latency", chip.kernel_latency, 0, 100, "us",
             "To start and retire an empty kernel on the device")
      .calibrated();
  f.quantity("merge_latency", chip.merge_latency, 0, 30, "us",
             "To synchronise the cores that split one sum")
      .calibrated();
  f.number("overlap_loss", chip.overlap_loss, 0, 1,
           "Slowdown when arithmetic and data movement are equally long")
      .calibrated();
  f.number("driver_factor", chip.driver_factor, 0.2, 5,
           "Host time of a dispatch through this chip's driver, over the software profile's")
      .calibrated();
  f.value("software.train", chip.training_software, "Default software profile for training");
  f.value("software.infer", chip.inference_software,
          "Default software profile for inference and single kernels");
  f.number(
      "software.pass_tokens", chip.pass_tokens, 0, 1e8,
      "Tokens in a pass, for servers that size their limits by the chip; 0 to go by its memory");
  f.value(
      "software.compiles_graphs", chip.compiles_graphs,
      "Its driver compiles a framework's operators into graphs, so every stack's vector work is "
      "fused and replayed");
  declare(f / "silicon", chip.silicon);
  declare(f / "price", chip.price);
  declare(f / "datasheet", chip.datasheet);
}

void check(const Chip& chip) {
  check_tensor_units(chip.cores.tensor_units);
  check_memory(chip.memory);
  check_tiers(chip);
  check_layout(chip);
  if (!has_headroom(chip)) {
    throw InputError("chip.power.limit",
                     fmt::format("{} is no more than the {} that the chip draws at rest; raise it, "
                                 "or lower chip.power.static",
                                 pretty(chip.power.limit), pretty(warm_static_power(chip))));
  }
}

FlopsPerSecond peak_flops(const Chip& chip, DType type) {
  return real(chip.cores.count) * product_rate(chip.cores, type) * chip.clock;
}

FlopsPerSecond marketed_flops(const Chip& chip, DType type) {
  const TensorUnits& units = chip.cores.tensor_units;
  return peak_flops(chip, type) * (unit_macs(units, type) > 0 ? sparsity_of(units, type) : 1);
}

DType half_type(const Chip& chip) {
  const TensorUnits& units = chip.cores.tensor_units;
  return unit_macs(units, DType::fp16) > 0 && unit_macs(units, DType::bf16) == 0 ? DType::fp16
                                                                                 : DType::bf16;
}

void require_dtype(const Chip& chip, DType type, const std::string& key) {
  if (peak_flops(chip, type).positive()) return;
  std::vector<std::string_view> available;
  for (const DType other : all<DType>()) {
    if (peak_flops(chip, other).positive()) available.push_back(name(other));
  }
  throw InputError(key, fmt::format("{} cannot compute in {}; choose one of {}", chip.name,
                                    name(type), join(available)));
}

Bytes memory_capacity(const Chip& chip) {
  if (chip.memory.stacks > 0)
    return real(chip.memory.stacks) * chip.memory.stack.capacity * (1 - chip.memory.withheld);
  if (!chip.caches.empty()) return chip.caches.back().capacity;
  return real(chip.cores.count) * chip.cores.sram.capacity;
}

BytesPerSecond sram_bandwidth(const Chip& chip) {
  return real(chip.cores.count) * chip.cores.sram.bandwidth * chip.clock;
}

BytesPerSecond memory_bandwidth(const Chip& chip) {
  if (chip.memory.stacks > 0) return pin_bandwidth(chip.memory);
  return chip.caches.empty() ? sram_bandwidth(chip) : chip.caches.back().bandwidth * chip.clock;
}

Count slices_of(const Chip& chip, std::size_t level) {
  const Count stated = chip.caches[level].slices;
  return level == 0 && stated > 1 ? std::max(stated, chip.silicon.dies) : stated;
}

// Every load from memory may cross, twice over where dies share an operand, and so does every load
// from a slice of cache on another die. Without a cache, cores also feed one another, and a die's
// edge then carries what one row of its cores can take.
BytesPerSecond die_link_bandwidth(const Chip& chip) {
  if (chip.die_link.bandwidth.positive()) return chip.die_link.bandwidth;
  const double dies = real(chip.silicon.dies);
  BytesPerSecond crossing = 2 * pin_bandwidth(chip.memory) * (1 - 1 / dies);
  if (chip.caches.empty()) {
    const double row = std::sqrt(real(chip.cores.count) / dies) * dies / real(chip.cores.count);
    crossing = std::max(crossing, sram_bandwidth(chip) * std::min(row, 1.0 / 8) /
                                      die_hops(chip.die_link, chip.silicon.dies));
  } else {
    const Cache& first = chip.caches.front();
    const double far = std::max(1 - real(slices_of(chip, 0)) / dies, 0.25);
    crossing = std::max(crossing, first.bandwidth * chip.clock * far);
  }
  return crossing * die_hops(chip.die_link, chip.silicon.dies) / dies;
}

Hertz reference_clock(const Chip& chip) {
  return chip.power.reference_clock.positive() ? chip.power.reference_clock
                                               : chip.silicon.process.nominal_clock;
}

Watts leakage_of(const Chip& chip) {
  const Watts density = chip.silicon.process.leakage;
  if (!density.positive()) return {};
  const Area area = area_of(chip);
  return density * (area.cores_and_caches() + area.mm2[AreaPart::noc]);
}

namespace {

Watts static_power_at(const Chip& chip, double warmth, Watts leakage) {
  const Power& power = chip.power;
  const Watts cores = real(chip.cores.count) * power.per_core + leakage;
  return power.base + cores * warmth + real(chip.memory.stacks) * power.per_stack;
}

}  // namespace

Watts static_power(const Chip& chip) { return static_power_at(chip, 1, leakage_of(chip)); }

Watts warm_static_power(const Chip& chip) {
  return static_power_at(chip, 1 + chip.power.warm_leakage, leakage_of(chip));
}

bool has_headroom(const Chip& chip) {
  const Watts limit = chip.power.limit;
  return !limit.positive() || limit > static_power_at(chip, 1 + chip.power.warm_leakage, {});
}

// A cache's latency is a count of cycles, and a load from the memory passes through the last cache.
std::optional<Chip> at_locked_clock(const Chip& chip) {
  if (!chip.power.locked_clock.positive() || chip.power.locked_clock >= chip.clock)
    return std::nullopt;
  Chip locked = chip;
  locked.clock = chip.power.locked_clock;
  const double slower = chip.clock / locked.clock;
  for (Cache& cache : locked.caches) cache.latency *= slower;
  if (!chip.caches.empty()) locked.memory.latency += chip.caches.back().latency * (slower - 1);
  return locked;
}

}  // namespace ridgesim
