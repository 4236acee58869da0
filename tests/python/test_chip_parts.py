"""Memory tiers, the on-chip network and lost mappings, in tables, charts and reports."""

import pytest
import ridgesim
from ridgesim import plots, report

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
FLASH = {
    "chip.memory.stacks": 6,
    "chip.memory_tiers.flash.kind": "hbf",
    "chip.memory_tiers.flash.capacity": "1024 GiB",
}


@pytest.fixture(scope="module")
def tiered():
    return ridgesim.run("b200", "deepseek-v3", {**FLASH, "job.dtype": "fp8"}, quick=True)


def rows_with(chart, field):
    tables = chart.to_dict()["datasets"].values()
    return [row for table in tables for row in table if field in row]


def product(settings, fidelity="detailed"):
    return ridgesim.kernel("h100-sxm", "gemm", settings, m=512, n=512, k=512, fidelity=fidelity)


@pytest.mark.parametrize(
    ("topology", "links"),
    # A mesh of 3 x 3 has 12 pairs of neighbours, a ring of 9 has 9, and a crossbar has 9 spokes.
    [("mesh", 24), ("ring", 18), ("crossbar", 18)],
)
def test_each_direction_of_a_link_has_its_own_lane(topology, links):
    kernel = product(
        {"chip.cores.count": 9, "chip.noc.topology": topology, "chip.noc.link_width": "64 B/cycle"}
    )
    chart = plots.noc(kernel)
    lanes = {(lane["from"], lane["to"]): lane for lane in rows_with(chart, "busy")}
    assert len(lanes) == len(kernel.noc_links) == links
    for (start, end), lane in lanes.items():
        back = lanes[end, start]
        apart = complex(lane["middle_x"] - back["middle_x"], lane["middle_y"] - back["middle_y"])
        assert abs(apart) > lane["width"]
        assert abs(lane["heading"] - back["heading"]) == pytest.approx(180)
    assert f"{kernel.noc_links['utilisation'].max():.0%} of the time" in plots.to_svg(chart)


def test_a_kernel_without_links_names_the_cure():
    fast = product({"chip.noc.link_width": "64 B/cycle"}, "fast")
    assert fast.noc_links.empty
    with pytest.raises(ridgesim.InputError, match='fidelity="detailed"'):
        plots.noc(fast)
    with pytest.raises(ridgesim.InputError, match=r"set chip\.noc\.link_width"):
        plots.noc(product({}))
    with pytest.raises(ridgesim.InputError, match="it has product"):
        plots.noc(fast, "softmax")


def test_a_lost_mapping_takes_its_listed_time_when_it_is_forced():
    lost = product({}, "fast").other_mappings.dropna().iloc[-1]
    forced = product(lost[["tile_m", "tile_n", "splits"]].to_dict(), "fast")
    assert forced.time_s == pytest.approx(lost["time_s"], rel=0.01)


def test_placement_lists_what_is_outside_the_memory(tiered):
    assert tiered.placement[["data", "home"]].values.tolist() == [["experts", "flash"]]
    # The model has 671 billion weights of one byte, here or there.
    held = tiered.placement["bytes"].sum() + tiered.memory_bytes["weights"]
    assert held == pytest.approx(671e9, rel=0.01)
    assert "<td>in flash</td>" in report.to_html(tiered)
    assert ridgesim.run("h100-sxm", "llama-3.1-8b", quick=True).placement["bytes"].sum() == 0


def test_the_roofline_stresses_the_chips_own_memory(tiered):
    no_dram = ridgesim.run("graphcore-gc200", "llama-3.2-1b", {"chips": 8}, quick=True)
    for run, level in [(tiered, "memory"), (no_dram, "sram")]:
        stressed = {row["line"] for row in rows_with(plots.roofline(run), "own") if row["own"]}
        assert stressed & set(run.roofline["bandwidth"]) == {level}


def test_the_energy_and_the_ladder_name_the_new_parts(tiered):
    where = {row["name"]: row["kind"] for row in rows_with(plots.energy(tiered), "kind")}
    inside = {where[part] for part in ("on-chip network", "die links", "memory tiers")}
    assert inside == {where["tensor"]} != {where["host"]}
    assert "waiting for memory tiers" in plots.to_svg(plots.waterfall(tiered))


def test_a_report_says_why_a_chip_cannot_be_built():
    # Twice the H100's cores are far past one reticle.
    run = ridgesim.run("h100-sxm", "llama-3.1-8b", {"chip.cores.count": 264}, quick=True)
    assert run.finding.endswith("cannot be built.")
    assert "past the reticle" in report.to_html(run)


def test_a_machine_with_a_tier_is_made_again_from_its_keys():
    keys = ridgesim.Machine("b200", FLASH).to_dict()
    assert ridgesim.Machine(keys).to_dict() == keys
