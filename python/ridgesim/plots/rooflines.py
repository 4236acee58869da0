"""The roofline."""

import math
from typing import Any

import altair as alt

from .._tables import shown
from ..results import Result
from ._picture import Picture
from ._style import BOUNDS, GREY, INK, WIDTH, Chart, caveat_of, colours, decades, titled

HEIGHT = 400
TERA = 1e12
LEVELS = {"noc": "on-chip network", "die_links": "die links"}
Rows = list[dict[str, Any]]
Mark = tuple[float, float, float]  # Its middle and half of its width, in pixels.


class _Plane:
    """Logarithmic axes, and the pixels that they give, so that labels can be kept apart."""

    def __init__(self, xs: list[float], ys: list[float], width: int):
        self.left, self.right = 10.0 ** math.floor(math.log10(min(xs))), max(xs) * 3
        self.bottom, self.top = min(ys) / 2, max(ys) * 1.8
        self.x_decade = width / math.log10(self.right / self.left)
        self.y_decade = HEIGHT / math.log10(self.top / self.bottom)

    def pixels(self, x: float, y: float) -> tuple[float, float]:
        return math.log10(x / self.left) * self.x_decade, math.log10(
            y / self.bottom
        ) * self.y_decade

    @property
    def slope(self) -> float:
        """Of a line of constant bandwidth, in radians."""
        return math.atan2(self.y_decade, self.x_decade)


def _compute_ceilings(
    result: Result, plane: _Plane, peaks: dict[float, list[str]]
) -> tuple[Rows, Rows]:
    fastest = max(result.roofline["bandwidth"].values())
    lines, labels = [], []
    last = -math.inf
    for peak, types in sorted(peaks.items()):
        y, own = peak / TERA, result.dtype in types
        lines += [
            {"x": x, "y": y, "line": peak, "own": own}
            for x in (max(plane.left, peak / fastest), plane.right)
        ]
        # A label that would sit on the one below it moves up.
        last = max(plane.pixels(plane.right, y)[1], last + 12)
        labels.append(
            {
                "x": plane.right,
                "y": plane.bottom * 10 ** (last / plane.y_decade),
                "text": f"{', '.join(types)}: {shown('peak_flops', peak)}",
            }
        )
    return lines, labels


def _own_level(result: Result) -> str:
    """The chip's memory, or the level that stands in for it where there is no DRAM."""
    levels: dict[str, float] = result.roofline["bandwidth"]
    own = result.roofline["peak_flops"] / result.roofline["ridge"]
    return "memory" if "memory" in levels else min(levels, key=lambda at: abs(levels[at] - own))


def _memory_ceilings(
    result: Result, plane: _Plane, peak: float, marks: list[Mark]
) -> tuple[Rows, Rows]:
    slope = plane.slope

    def turned(right: float, up: float) -> tuple[float, float]:
        """Pixels across the slope, and along it."""
        cos, sin = math.cos(slope), math.sin(slope)
        return up * cos - right * sin, right * cos + up * sin

    own = _own_level(result)
    lines, labels = [], []
    taken = []
    for right, up, half in marks:
        across, along = turned(right, up)
        taken.append((across, along - half - 8, along + half + 8))
    for level, bandwidth in sorted(result.roofline["bandwidth"].items(), key=lambda at: -at[1]):
        first = max(plane.left, plane.bottom * TERA / bandwidth)
        lines += [
            {"x": x, "y": x * bandwidth / TERA, "line": level, "own": level == own}
            for x in (first, max(first, peak / bandwidth))
        ]
        text = f"{LEVELS.get(level, level)} {shown('memory_bandwidth', bandwidth)}"
        across, origin = turned(*plane.pixels(first, first * bandwidth / TERA))
        # Lines may run close together, so a label slides along its own until it is clear.
        start, length = origin + 16, 5.2 * len(text) + 10
        for other, begin, end in sorted(taken, key=lambda label: label[1]):
            if abs(other - across) < 14 and start < end and begin < start + length:
                start = end
        last = turned(*plane.pixels(peak / bandwidth, peak / TERA))[1] - length
        start = max(origin + 16, min(start, last))
        taken.append((across, start, start + length))
        x = first * 10 ** ((start - origin) * math.cos(slope) / plane.x_decade)
        labels.append({"x": x, "y": x * bandwidth / TERA, "text": text})
    return lines, labels


def _labels(points: Rows, plane: _Plane, taken: list[Mark]) -> tuple[Rows, Rows]:
    """The heaviest operators' names, each below its mark at the first height not yet `taken`."""
    labels = []
    for point in points[:7]:
        x, y = plane.pixels(point["x"], point["y"])
        half = 3 * len(point["name"]) + 4
        for drop in range(22, 120, 7):
            if y - drop > 8 and all(
                abs(x - other) > half + width or abs(y - drop - height) > 12
                for other, height, width in taken
            ):
                taken.append((x, y - drop, half))
                labels.append(
                    {
                        **point,
                        "y": point["y"] / 10 ** (drop / plane.y_decade),
                        "y2": point["y"],
                        "under": point["y"] / 10 ** ((drop - 6) / plane.y_decade),
                    }
                )
                break
    return [{**label, "y": label["under"]} for label in labels], labels


def _layout(title: str, caveat: str, bounds: frozenset[str], width: int, **parts: Any) -> Chart:
    def position(channel: Any, field: str, title: str) -> Any:
        return channel(
            f"{field}:Q",
            title=title,
            scale=alt.Scale(type="log", domain=parts[f"{field}_domain"], nice=False),
            axis=alt.Axis(values=parts[f"{field}_ticks"], format=",~r"),
        )

    def outlined(labels: Chart, field: str, outline: int, **style: Any) -> list[Chart]:
        halo = {"stroke": "white", "strokeWidth": outline, "strokeJoin": "round"}
        return [
            labels.mark_text(**style, **ink, fontSize=10).encode(text=f"{field}:N")
            for ink in (halo, {"color": INK})
        ]

    legend: dict[str, Any] = {"orient": "bottom", "direction": "horizontal", "padding": 8}
    marks = (
        parts["points"]
        .mark_point(filled=True, opacity=0.8, stroke="white", strokeWidth=0.6)
        .encode(
            color=colours("bound", BOUNDS, bounds, "bound by").legend(**legend, symbolSize=110),
            shape=alt.Shape(
                "phase:N",
                scale=alt.Scale(range=["circle", "diamond", "square"]),
                legend=alt.Legend(**legend, symbolFillColor=GREY, symbolSize=110),
            ),
            size=alt.Size(
                "share:Q",
                title="share of the time (%)",
                scale=alt.Scale(range=[25, 600], domainMin=0),
                legend=alt.Legend(**legend, tickCount=3, symbolFillColor=GREY),
            ),
            tooltip=["name:N", "phase:N", "bound:N", alt.Tooltip("share:Q", format=".1f")],
        )
    )
    layers = [
        parts["ceilings"]
        .mark_line(strokeWidth=1.2)
        .encode(
            detail="line:N",
            color=alt.condition(alt.datum.own, alt.value(INK), alt.value("#c4c4c4")),
        ),
        parts["peaks"].mark_text(align="left", dx=5, fontSize=10, color=INK).encode(text="text:N"),
        # A label lies on its line, which it breaks, so that it cannot be taken for a neighbour's.
        *outlined(parts["levels"], "text", 5, align="left", angle=parts["slant"]),
        parts["stems"].mark_rule(color=GREY, strokeWidth=0.5).encode(y2="y2:Q"),
        marks,
        *outlined(parts["names"], "name", 3),
    ]
    drawn = alt.layer(*layers).encode(
        x=position(alt.X, "x", "arithmetic intensity (FLOP/B)"),
        y=position(alt.Y, "y", "rate of one chip (TFLOP/s)"),
    )
    return titled(drawn.properties(width=width, height=HEIGHT), title, caveat)


def roofline_picture(result: Result, width: int = WIDTH) -> Picture:
    peaks: dict[float, list[str]] = {}
    for dtype, peak in result.machine_info["peak_flops"].items():
        peaks.setdefault(peak, []).append(dtype)
    timed = [op for op in result._data["ops"] if op["flops"] > 0 and op["intensity"] > 0]
    total = sum(op["time_s"] * op["count"] for op in timed)
    points = [
        {
            "name": op["name"],
            "phase": op["phase"],
            "bound": op["bound"],
            "x": op["intensity"],
            "y": op["flops"] / op["time_s"] / TERA,
            "share": 100 * op["time_s"] * op["count"] / total,
        }
        for op in timed
        if op["time_s"] * op["count"] > total / 500
    ]
    ridges = [max(peaks) / bandwidth for bandwidth in result.roofline["bandwidth"].values()]
    plane = _Plane(
        [1, min(ridges) / 5, max(ridges), *(point["x"] for point in points)],
        [
            *(peak / TERA for peak in peaks),
            min(peaks) / TERA / 10,
            *(point["y"] for point in points),
        ],
        width,
    )
    taken = [(*plane.pixels(point["x"], point["y"]), 8.0) for point in points]
    stems, names = _labels(points, plane, taken)
    flat, peak_labels = _compute_ceilings(result, plane, peaks)
    sloping, level_labels = _memory_ceilings(result, plane, max(peaks), taken)
    title = f"Roofline: {result.workload} on {result.machine}"
    return Picture(
        _layout,
        (title, caveat_of(result), frozenset(point["bound"] for point in points), width),
        {
            "ceilings": flat + sloping,
            "peaks": peak_labels,
            "levels": level_labels,
            "stems": stems,
            "points": points,
            "names": names,
        },
        {
            "x_domain": [plane.left, plane.right],
            "x_ticks": decades(plane.left, plane.right),
            "y_domain": [plane.bottom, plane.top],
            "y_ticks": decades(plane.bottom, plane.top),
            "slant": 360 - math.degrees(plane.slope),
        },
    )


def roofline(result: Result) -> Chart:
    """Ceilings by data type and memory level; operators sized by time and coloured by bound."""
    return roofline_picture(result).chart()
