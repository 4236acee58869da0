"""The roofline."""

import math
from typing import Any

import altair as alt

from .._tables import shown
from ..results import Result
from ._style import BOUNDS, GREY, INK, WIDTH, Chart, caveat_of, chart, colours, decades, finished

HEIGHT = 400
TERA = 1e12


class _Plane:
    """Logarithmic axes, and the pixels that they give, so that labels can be kept apart."""

    def __init__(self, xs: list[float], ys: list[float]):
        self.left, self.right = 10.0 ** math.floor(math.log10(min(xs))), max(xs) * 3
        self.bottom, self.top = min(ys) / 2, max(ys) * 1.8
        self.x_decade = WIDTH / math.log10(self.right / self.left)
        self.y_decade = HEIGHT / math.log10(self.top / self.bottom)

    def pixels(self, x: float, y: float) -> tuple[float, float]:
        return math.log10(x / self.left) * self.x_decade, math.log10(
            y / self.bottom
        ) * self.y_decade

    def encodings(self) -> dict[str, Any]:
        def position(channel: Any, field: str, title: str, low: float, high: float) -> Any:
            return channel(
                f"{field}:Q",
                title=title,
                scale=alt.Scale(type="log", domain=[low, high], nice=False),
                axis=alt.Axis(values=decades(low, high), format=",~r"),
            )

        return {
            "x": position(alt.X, "x", "arithmetic intensity (FLOP/B)", self.left, self.right),
            "y": position(alt.Y, "y", "rate of one chip (TFLOP/s)", self.bottom, self.top),
        }


def _compute_ceilings(result: Result, plane: _Plane, peaks: dict[float, list[str]]) -> list[Chart]:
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
    return [
        chart(lines)
        .mark_line(strokeWidth=1.2)
        .encode(
            detail="line:N",
            color=alt.condition(alt.datum.own, alt.value(INK), alt.value("#c4c4c4")),
        ),
        chart(labels).mark_text(align="left", dx=5, fontSize=10, color=INK).encode(text="text:N"),
    ]


def _memory_ceilings(result: Result, plane: _Plane, peak: float) -> list[Chart]:
    lines, labels = [], []
    levels = result.roofline["bandwidth"]
    for index, (level, bandwidth) in enumerate(levels.items()):
        first = max(plane.left, plane.bottom * TERA / bandwidth)
        lines += [
            {"x": x, "y": x * bandwidth / TERA, "line": level, "own": level == list(levels)[-1]}
            for x in (first, max(first, peak / bandwidth))
        ]
        # Every other label starts further along, since the lines may run close together.
        x = first * 10 ** ((10 + 100 * (index % 2)) / plane.x_decade)
        labels.append(
            {
                "x": x,
                "y": x * bandwidth / TERA,
                "text": f"{level} {shown('memory_bandwidth', bandwidth)}",
            }
        )
    angle = 360 - math.degrees(math.atan2(plane.y_decade, plane.x_decade))
    return [
        chart(lines)
        .mark_line(strokeWidth=1.2)
        .encode(
            detail="line:N",
            color=alt.condition(alt.datum.own, alt.value(INK), alt.value("#c4c4c4")),
        ),
        chart(labels)
        .mark_text(align="left", baseline="bottom", dy=-3, angle=angle, fontSize=10, color=INK)
        .encode(text="text:N"),
    ]


def _labels(points: list[dict[str, Any]], plane: _Plane) -> list[Chart]:
    """The heaviest operators' names, each below its mark at the first height that is free."""
    taken = [(*plane.pixels(point["x"], point["y"]), 8.0) for point in points]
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
    stems = [{**label, "y": label["under"]} for label in labels]
    return [
        chart(stems).mark_rule(color=GREY, strokeWidth=0.5).encode(y2="y2:Q"),
        chart(labels).mark_text(fontSize=10, stroke="white", strokeWidth=3).encode(text="name:N"),
        chart(labels).mark_text(fontSize=10, color=INK).encode(text="name:N"),
    ]


def roofline(result: Result) -> Chart:
    """Ceilings by data type and memory level; operators sized by time and coloured by bound."""
    peaks: dict[float, list[str]] = {}
    for dtype, peak in result.machine_info["peak_flops"].items():
        peaks.setdefault(peak, []).append(dtype)
    timed = [op for op in result.to_dict()["ops"] if op["flops"] > 0 and op["intensity"] > 0]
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
    ridge = max(peaks) / min(result.roofline["bandwidth"].values())
    plane = _Plane(
        [1, ridge, *(point["x"] for point in points)],
        [
            *(peak / TERA for peak in peaks),
            min(peaks) / TERA / 10,
            *(point["y"] for point in points),
        ],
    )
    legend: dict[str, Any] = {"orient": "bottom", "direction": "horizontal", "padding": 8}
    marks = (
        chart(points)
        .mark_point(filled=True, opacity=0.8, stroke="white", strokeWidth=0.6)
        .encode(
            color=colours("bound", BOUNDS, (point["bound"] for point in points), "bound by").legend(
                **legend, symbolSize=110
            ),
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
    stems, *names = _labels(points, plane)
    layers = [
        *_compute_ceilings(result, plane, peaks),
        *_memory_ceilings(result, plane, max(peaks)),
        stems,
        marks,
        *names,
    ]
    return finished(
        alt.layer(*layers).encode(**plane.encodings()),
        f"Roofline: {result.workload} on {result.machine}",
        HEIGHT,
        caveat_of(result),
    )
