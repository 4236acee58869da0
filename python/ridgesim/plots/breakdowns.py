"""Where a run's time, memory and energy go, and its chip's area and cost."""

from typing import Any

from .. import _core
from .._tables import shown
from ..results import Comparison, Result
from ._bars import key_of, labelled_bars
from ._intervals import ends_around
from ._picture import Picture
from ._style import (
    BLUE,
    BOUNDS,
    GREY,
    ORANGE,
    RED,
    SKY,
    WIDTH,
    Chart,
    caveat_of,
    measure,
)

_BLOCKS = {
    "tensor": "tensor units",
    "vector": "vector units",
    "sram": "scratchpads",
    "control": "cores' control",
    "cache": "caches",
    "memory_interface": "memory interfaces",
    "links": "links to other chips",
    "uncore": "host interface",
    "noc": "on-chip network",
    "die_links": "links between dies",
}


def _account(result: Result, phase: str | None) -> dict[str, Any]:
    data = result._data
    if phase is not None and phase not in data.get("phases", {}):
        raise _core.InputError(
            f"phase: this run has no '{phase}'; it has "
            f"{', '.join(data.get('phases', [])) or 'none'}"
        )
    return dict(data["phases"][phase]) if phase else data


def waterfall_picture(result: Result, phase: str | None = None, width: int = WIDTH) -> Picture:
    account = _account(result, phase)
    rate_unit, rate_title = measure("flops_per_chip", [account["gap"][0]["flops_per_chip"]])
    time_unit, time_title = measure("time_s", [account["time_s"]])
    rates: list[dict[str, Any]] = []
    times: list[dict[str, Any]] = []
    before = {"rate": 0.0, "time": 0.0}
    for rung in account["gap"]:
        cause = rung["cause"]
        whole = cause in ("marketed", "dense", "achieved")
        rate = rung["flops_per_chip"] / rate_unit
        time = account["time_s"] if cause == "achieved" else before["time"] + rung["time_s"]
        if cause != "dense" or rate != before["rate"]:
            row = {"name": _core.explain(cause), "kind": "rate" if whole else "loss"}
            share = rung["time_s"] / account["time_s"]
            rates.append(
                row
                | {
                    "start": 0 if whole else before["rate"],
                    "end": rate,
                    "text": shown("tokens_per_s", rate)
                    if whole
                    else f"{rate - before['rate']:+.3g}",
                }
            )
            times.append(
                row
                | {
                    "start": 0 if whole else before["time"] / time_unit,
                    "end": time / time_unit,
                    "text": shown("time_s", time) if whole else f"{share:.1%}",
                }
            )
        before = {"rate": rate, "time": time}
    rates[-1].update(ends_around(rates[-1]["end"], account, "flops_per_chip"))
    times[-1].update(ends_around(times[-1]["end"], account, "time_s"))
    return labelled_bars(
        "From the spec sheet to the achieved rate and time" + (f": {phase}" if phase else ""),
        {rate_title.replace("achieved,", "rate of"): rates, time_title: times},
        key_of({"rate": BLUE, "loss": ORANGE}, rates, shown=False),
        caveat_of(result)
        or "Judge a cause by its time, since its loss of rate depends on its place.",
        width,
    )


def waterfall(result: Result, phase: str | None = None) -> Chart:
    """The ladder from the marketed peak to what is achieved, in rate and in time.

    It is of "prefill" or "decode" alone if `phase` says so.
    """
    return waterfall_picture(result, phase).chart()


def operators(result: Result, top: int = 14) -> Chart:
    """The operators that take the most time, coloured by what bounds them."""
    ops = result.to_dict()["ops"][:top]
    scale, title = measure("time_s", [op["time_s"] * op["count"] for op in ops])
    rows = [
        {
            "name": f"{op['name']} ({op['phase']})",
            "end": op["time_s"] * op["count"] / scale,
            "kind": op["bound"],
            "text": f"{op['time_s'] * op['count'] / result.time_s:.1%}, {op['bound']}",
        }
        for op in ops
    ]
    return labelled_bars(
        "Time by operator (collectives may run beside compute)",
        {title: rows},
        key_of(BOUNDS, rows, "bound by"),
        caveat_of(result),
    ).chart()


def memory_picture(result: Result, width: int = WIDTH) -> Picture:
    capacity = result.memory_capacity_bytes
    scale, title = measure("memory_total_bytes", [capacity, result.memory_bytes["total"]])
    rows: list[dict[str, Any]] = []
    so_far = 0.0
    for kind, size in result.memory_bytes.items():
        start = 0 if kind == "total" else so_far
        if size > 0:
            rows.append(
                {
                    "name": kind.replace("_", " "),
                    "start": start / scale,
                    "end": (start + size) / scale,
                    "text": shown("memory_total_bytes", size),
                    "kind": "fits" if result.fits else "overflows",
                }
            )
        so_far += size
    rows.append(
        {
            "name": "capacity",
            "end": capacity / scale,
            "text": shown("memory_total_bytes", capacity),
            "kind": "capacity",
        }
    )
    elsewhere = ", ".join(
        f"{shown('memory_total_bytes', placed['bytes'])} of {placed['data'].replace('_', ' ')} "
        f"in {placed['home']}"
        for placed in result._data.get("placement", [])
    )
    return labelled_bars(
        "Memory on the fullest chip",
        {title: rows},
        key_of({"fits": BLUE, "overflows": RED, "capacity": GREY}, rows, shown=False),
        f"It also keeps {elsewhere}." if elsewhere else "",
        width,
    )


def memory(result: Result) -> Chart:
    """What fills the fullest chip, against its capacity."""
    return memory_picture(result).chart()


def energy_picture(result: Result, width: int = WIDTH) -> Picture:
    outside = ("host", "network", "idle_reserve", "facility")
    names = {"noc": "on-chip network", "links": "links to other chips"}
    rows = [
        {
            "name": names.get(part, part.replace("_", " ")),
            "end": joules / result.time_s / result.chips,
            "text": f"{joules / result.energy_j:.1%}",
            "kind": "around it" if part in outside else "the chip and its memories",
        }
        for part, joules in sorted(result.energy.items(), key=lambda own: own[0] in outside)
        if joules > 0
    ]
    where = {"the chip and its memories": BLUE, "around it": ORANGE}
    return labelled_bars(
        "Where the energy goes",
        {"mean power for each chip (W)": rows},
        key_of(where, rows),
        caveat_of(result),
        width,
    )


def energy(result: Result) -> Chart:
    """Mean power for each chip, from its tensor units out to the wall."""
    return energy_picture(result).chart()


def _parts_picture(
    title: str, axis_title: str, metric: str, parts: dict[str, float], width: int
) -> Picture:
    rows = [
        {
            "name": name,
            "end": size,
            "text": f"{shown(metric, size)} ({size / sum(parts.values()):.0%})",
        }
        for name, size in parts.items()
        if size > 0
    ]
    return labelled_bars(title, {axis_title: rows}, width=width)


def area_picture(result: Result, width: int = WIDTH) -> Picture:
    blocks = result.silicon["area_mm2"]
    parts = {_BLOCKS.get(block, block): size for block, size in blocks.items()}
    return _parts_picture("Where the area goes", "area (mm²)", "area_mm2", parts, width)


def area(result: Result) -> Chart:
    """The area of the logic dies, by block."""
    return area_picture(result).chart()


def cost_picture(result: Result, width: int = WIDTH) -> Picture:
    names = {"assembly": "losses in assembly", "module": "regulators and cooler"}
    parts = {
        names.get(part := key.removesuffix("_usd"), part): usd
        for key, usd in result.silicon.items()
        if key.endswith("_usd")
    }
    return _parts_picture("What a chip costs to make", "cost ($)", "chip_cost_usd", parts, width)


def cost(result: Result) -> Chart:
    """The cost of making one chip, by part."""
    return cost_picture(result).chart()


def sensitivity(result: Result) -> Chart:
    """What 10% more of each resource buys, ranked."""
    levers = result.to_dict()["sensitivity"]
    if not levers:
        raise _core.InputError(
            "this run has no sensitivities; it must fit, and be run without `quick`"
        )
    rows = [
        {"name": lever["resource"], "end": 100 * lever["gain"], "text": f"{lever['gain']:+z.1%}"}
        for lever in levers
    ]
    return labelled_bars("What 10% more of each resource buys", {"gain in speed (%)": rows}).chart()


def factors(comparison: Comparison) -> Chart:
    """The ratio growing from 1, one cause at a time."""
    rows: list[dict[str, Any]] = []
    if comparison.to_dict().get("ratio", {}).get("total") is None:
        raise _core.InputError(
            "there is no ratio to draw; it needs a comparison in which both sides run"
        )
    so_far = 1.0
    for factor in comparison.to_dict()["factors"]:
        if factor["ratio"] != 1:
            rows.append(
                {
                    "name": factor["name"].replace("_", " "),
                    "start": so_far,
                    "end": so_far * factor["ratio"],
                    "text": f"x {factor['ratio']:.2f}",
                    "kind": "gain" if factor["ratio"] > 1 else "loss",
                }
            )
            so_far *= factor["ratio"]
    rows.append({"name": "total", "end": so_far, "text": f"{so_far:.2f}", "kind": "total"})
    if interval := comparison.to_dict().get("interval"):
        low, high = interval["total"]
        rows[-1].update(low=low, high=high, text=f"{so_far:.2f} ({low:.2f} to {high:.2f})")
    return labelled_bars(
        f"{comparison.b['machine']} against {comparison.a['machine']}",
        {f"throughput over that of {comparison.a['machine']}": rows},
        key_of({"gain": SKY, "loss": ORANGE, "total": BLUE}, rows),
    ).chart()
