"""docs/by-hand.md, derived from the description's keys and set against the simulator.

Every time is in cycles. After a calibration, the failures give the page's new figures.
"""

import math
import re
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
import ridgesim

DOCS = Path(__file__).resolve().parents[2] / "docs"
PAGE = (DOCS / "by-hand.md").read_text()
KIB, MIB = 2**10, 2**20
SIDE, TILE_M, TILE_N = 4096, 256, 128
MATRIX = SIDE * SIDE * 2
PARAMETERS = 2 * SIDE * SIDE
UNITS = {"MHz": 1e6, "us": 1e-6, "ns": 1e-9, "MiB": MIB, "KiB": KIB, "Gb/s": 1e9}
UNITS |= {"cycles": 1, "B/cycle": 1, "bit": 1}


@pytest.fixture(autouse=True)
def the_pages_files(tmp_path):
    for name, body in re.findall(r"```yaml\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).write_text(body)


@pytest.fixture
def chip():
    machine = ridgesim.Machine("plain-h100.yaml")

    def key(name):
        number, *unit = str(machine[f"chip.{name}"]).split()
        return float(number) * (UNITS[unit[0]] if unit else 1)

    clock = key("clock")
    pins = key("memory.stacks") * key("memory.stack.width") * key("memory.stack.pin_rate") / 8
    refreshed = 1 - key("memory.refresh.stall") / key("memory.refresh.interval")
    return SimpleNamespace(
        key=key,
        text=lambda name: str(machine[f"chip.{name}"]),
        clock=clock,
        cores=key("cores.count"),
        macs=key("cores.tensor_units.count") * key("cores.tensor_units.macs_per_cycle.bf16"),
        pin_rate=pins / clock,
        stream_rate=pins / clock * refreshed * key("memory.efficiency"),
        latency=key("memory.latency") * clock,
        launch=(key("kernel_latency") + key("memory.latency")) * clock,
    )


def timed(chip, *, tiles, work, overhead, own, cache_bytes, dram, exposed_share):
    """`work`, `overhead` and `own` are one tile's; `cache_bytes` and `dram` are the kernel's."""

    def overlap(a, b):
        loss = chip.key("overlap_loss")
        return (a + b + math.sqrt((a - b) ** 2 + 4 * loss**2 * a * b)) / 2

    k = SimpleNamespace(tiles=tiles, work=work, own=own, dram=dram, exposed_share=exposed_share)
    k.full_count, k.left_over = divmod(tiles, chip.cores)
    k.cache = cache_bytes / chip.key("caches.l2.bandwidth")
    k.ends = dram * exposed_share
    k.shared = max(k.cache, dram - k.ends) / tiles
    k.full_loads = overlap(own, chip.cores * k.shared)
    k.full_wave = overlap(work + overhead, k.full_loads)
    k.last_loads = overlap(own, k.left_over * k.shared)
    k.last_wave = overlap(work, k.last_loads) + overhead
    k.full_waves = k.full_count * k.full_wave
    k.cycles = chip.launch + k.ends + k.full_waves + k.last_wave
    return k


def product(chip, *, old_bytes=0, new_bytes=2):
    """For each value of C, it reads `old_bytes` and writes `new_bytes`."""
    rows, columns = SIDE // TILE_M, SIDE // TILE_N
    tiles, outputs = rows * columns, TILE_M * TILE_N
    a_strip, b_strip = TILE_M * SIDE * 2, TILE_N * SIDE * 2
    loads = a_strip / chip.key("cores.cluster") + b_strip + outputs * old_bytes
    stores = outputs * new_bytes

    def lost(footprint):
        capacity = chip.key("caches.l2.capacity") / chip.key("caches.l2.slices")
        return 1 - 1 / (1 + (footprint / capacity) ** 4)

    band = math.floor(math.sqrt(chip.cores * TILE_N / TILE_M))
    across = chip.cores / band
    a_lost, b_lost = lost(band * a_strip + across * b_strip), lost(band * a_strip + MATRIX)
    a_read = MATRIX * (1 + (columns / across - 1) * a_lost)
    b_read = MATRIX * (1 + (rows / band - 1) * b_lost)
    dram_bytes = a_read + b_read + tiles * outputs * (old_bytes + new_bytes)
    first_load = (TILE_M + TILE_N) * chip.key("cores.tensor_units.tile.k") * 2
    k = timed(
        chip,
        tiles=tiles,
        work=outputs * SIDE / chip.macs,
        overhead=chip.key("cores.tile_overhead"),
        own=loads / chip.key("cores.port"),
        cache_bytes=tiles * (loads + stores),
        dram=dram_bytes / (chip.stream_rate * chip.key("memory.panel_efficiency")),
        exposed_share=chip.cores * (first_load + stores) / (tiles * (loads + stores)),
    )
    k.loads, k.stores, k.dram_bytes = loads, stores, dram_bytes
    k.a_lost, k.b_lost, k.a_read, k.b_read = a_lost, b_lost, a_read, b_read
    return k


def vector(chip, *, reads, writes, instructions):
    """One pass over the parameters, reading and writing so many fp32 values for each."""
    block = 2048
    tiles, loads, stores = PARAMETERS // block, block * reads * 4, block * writes * 4
    lanes = chip.key("cores.vector_units.lanes") * chip.key("cores.vector_units.clock_ratio")
    in_flight = chip.key("cores.vector_units.threads") * reads * 16
    # The mapper joins blocks until there are at most 64 waves.
    blocks = math.ceil(tiles / (64 * chip.cores))
    tiles, loads, stores = tiles // blocks, loads * blocks, stores * blocks
    dram_bytes = tiles * (loads + stores)
    k = timed(
        chip,
        tiles=tiles,
        work=max(blocks * block * instructions / lanes, loads / chip.key("cores.sram.bandwidth")),
        overhead=0,
        own=max(loads / chip.key("cores.port"), chip.latency * loads / in_flight),
        cache_bytes=dram_bytes,
        dram=dram_bytes / chip.stream_rate,
        exposed_share=chip.cores * (block * 4 + stores) / dram_bytes,
    )
    k.loads, k.stores, k.dram_bytes = loads, stores, dram_bytes
    return k


def step_kernels(chip):
    return [
        product(chip),
        product(chip, old_bytes=4, new_bytes=4),
        vector(chip, reads=1, writes=0, instructions=3),
        vector(chip, reads=4, writes=3.5, instructions=13),
    ]


def step_cycles(kernels):
    return sum(calls * k.cycles for calls, k in zip((3, 2, 1, 1), kernels, strict=True))


def ladder(chip):
    forward, weight_gradient, norm, adam = step_kernels(chip)
    at_peak = SIDE**3 / (chip.cores * chip.macs)
    busiest = (forward.full_count + 1) * (forward.work + chip.key("cores.tile_overhead"))
    products = 3 * forward.cycles + 2 * weight_gradient.cycles
    sparse = at_peak / chip.key("cores.tensor_units.sparsity")
    return {
        "marketed": 5 * sparse,
        "dense": 5 * (at_peak - sparse),
        "quantisation": 5 * (busiest - at_peak),
        "memory": products - 5 * (busiest + chip.launch),
        "launch": 5 * chip.launch,
        "optimizer": norm.cycles + adam.cycles,
    }


def whole(number):
    return f"{number:,.0f}"


def table_rows(chip):
    """The first cell of each of the page's rows, and its last cells."""
    kernels = step_kernels(chip)
    k = kernels[0]
    rows = {
        "Tiles": whole(k.tiles),
        "Full waves": f"{k.full_count:.0f}, and {k.left_over:.0f} tiles left over",
        "Tensor time": whole(k.work),
        "Core time": whole(k.work + chip.key("cores.tile_overhead")),
        "Loads": f"{whole(k.loads / KIB)} KiB",
        "Stores": f"{whole(k.stores / KIB)} KiB",
        "Port time": whole(k.own),
        "Cache time": f"{k.shared:.1f}",
        "Share of A lost": f"{k.a_lost:.4f}",
        "Share of B lost": f"{k.b_lost:.4f}",
        "Reads of A": f"{k.a_read / MIB:.2f} MiB",
        "Reads of B": f"{k.b_read / MIB:.2f} MiB",
        "DRAM traffic": f"{k.dram_bytes / MIB:.2f} MiB",
        "Pin rate": f"{chip.pin_rate:,.1f} B/cycle",
        "Streaming rate": f"{chip.stream_rate:,.1f} B/cycle",
        "DRAM time": whole(k.dram),
        "Loads of a full wave": whole(k.full_loads),
        "A full wave": whole(k.full_wave),
        "Loads of the last wave": whole(k.last_loads),
        "The last wave": whole(k.last_wave),
        "Launch": whole(chip.launch),
        "Ends": whole(k.ends),
        "**The kernel**": f"**{whole(k.cycles)}**",
    }
    rows = {name: [cell] for name, cell in rows.items()}
    for name, cell in {
        "Tiles in all": lambda k: whole(k.tiles),
        "Loads of a tile, KiB": lambda k: whole(k.loads / KIB),
        "Stores of a tile, KiB": lambda k: whole(k.stores / KIB),
        "Work of a tile": lambda k: whole(k.work),
        "A core's own wait for a tile": lambda k: whole(k.own),
        "DRAM traffic in all, MiB": lambda k: f"{k.dram_bytes / MIB:.2f}",
        "DRAM time in all": lambda k: whole(k.dram),
        "A tile's share of the cache or the DRAM": lambda k: f"{k.shared:.2f}",
        "Launch and ends": lambda k: whole(chip.launch + k.ends),
        "All the full waves": lambda k: whole(k.full_waves),
        "The wave left over": lambda k: whole(k.last_wave),
        "**Cycles**": lambda k: f"**{whole(k.cycles)}**",
    }.items():
        rows[name] = [cell(k) for k in kernels]
    for cause, cycles in ladder(chip).items():
        rows[f"`{cause}`"] = [whole(cycles), f"{cycles / step_cycles(kernels):.1%}"]
    return rows


def phrases(chip):
    kernels = step_kernels(chip)
    kernel, step = kernels[0].cycles, step_cycles(kernels)
    at_peak = SIDE**3 / (chip.cores * chip.macs)
    return {
        "kernel": f"**{kernel / chip.clock * 1e6:.1f} us**",
        "peak": f"{whole(at_peak)} cycles",
        "share": f"{at_peak / kernel:.1%} of the dense peak",
        "step": f"{whole(step)} cycles, or **{step / chip.clock * 1e3:.3f} ms**",
        "mfu": f"MFU is {5 * at_peak / step:.1%}",
    }


def page_rows():
    lines = (line.strip("| ").split(" | ") for line in PAGE.splitlines() if line.startswith("| "))
    return {name: cells for name, *cells in lines}


def test_the_page_quotes_the_descriptions_keys(chip):
    quoted = {name: cells[0] for name, cells in page_rows().items() if name.startswith("`chip.")}
    assert quoted
    assert quoted == {name: chip.text(name.strip("`").removeprefix("chip.")) for name in quoted}


def test_the_pages_figures_follow_from_the_keys(chip):
    derived, page = table_rows(chip), page_rows()
    assert {name: page[name][-len(cells) :] for name, cells in derived.items()} == derived
    text = " ".join(PAGE.split())
    assert [phrase for phrase in phrases(chip).values() if phrase not in text] == []


def test_the_picture_has_the_same_figures(chip):
    k = product(chip)
    text = " ".join(ElementTree.parse(DOCS / "by-hand.svg").getroot().itertext())
    for cycles in (k.full_wave, k.last_wave, k.cycles, chip.launch + k.ends):
        assert whole(cycles) in text


def test_the_kernel_agrees_with_the_simulator(chip):
    simulated = ridgesim.kernel("plain-h100.yaml", "gemm", m=SIDE, n=SIDE, k=SIDE).to_dict()
    (kernel,) = simulated["kernels"]
    k = product(chip)
    assert (kernel["mapping"]["tile_m"], kernel["mapping"]["tile_n"]) == (TILE_M, TILE_N)
    assert kernel["dram_bytes"] == pytest.approx(k.dram_bytes, rel=1e-5)
    assert simulated["cycles"] == pytest.approx(k.cycles, abs=0.5)


def test_the_step_agrees_with_the_simulator(chip):
    result = ridgesim.run("plain-h100.yaml", "two-layers.yaml", quick=True)
    kernels = step_kernels(chip)
    forward, weight_gradient, norm, adam = (k.cycles for k in kernels)
    expected = {"h": forward, "y": forward, "y_dgrad": forward}
    expected |= {"y_wgrad": weight_gradient, "h_wgrad": weight_gradient}
    expected |= {"gradient_norm": norm, "adam": adam}
    assert dict(result.ops[["name", "cycles"]].values) == pytest.approx(expected, abs=0.5)
    assert result.time_s * chip.clock == pytest.approx(step_cycles(kernels), abs=0.5)
    rungs = {rung["cause"]: rung["time_s"] * chip.clock for rung in result.to_dict()["gap"]}
    assert rungs == pytest.approx({**ladder(chip), "achieved": 0}, abs=0.5)


def test_only_the_power_limit_matters_of_what_was_switched_off():
    plain = ridgesim.run("plain-h100.yaml", "two-layers.yaml", quick=True).time_s
    ideal = {"software": "ideal"}
    limited = ridgesim.run("h100-sxm", "two-layers.yaml", ideal, quick=True).time_s
    unlimited = {**ideal, "chip.power.limit": "0 W"}
    free = ridgesim.run("h100-sxm", "two-layers.yaml", unlimited, quick=True).time_s
    assert free == pytest.approx(plain, rel=1e-3)
    assert f"takes {limited * 1e3:.2f} ms" in " ".join(PAGE.split())
