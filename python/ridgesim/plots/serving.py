"""A server's requests over time, and the frontier of deployments."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from .. import _core
from ..deployments import Deployments
from ..results import Result
from ._style import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    PALETTE,
    RED,
    WIDTH,
    Chart,
    axis,
    chart,
    finished,
    measure,
)

_MOST_STEPS = 200
_HEIGHT = 380


def latency(result: Result, metric: str = "ttft_s") -> Chart:
    """The median and the worst `ttft_s`, `tpot_s` or `latency_s` of the requests over time."""
    names = {
        "ttft_s": "time to the first token",
        "tpot_s": "time for each later token",
        "latency_s": "time for a whole request",
    }
    if metric not in names:
        raise _core.InputError(f"metric: there is no '{metric}'; give one of {', '.join(names)}")
    requests = result.requests.dropna(subset=[metric])
    if requests.empty:
        raise _core.InputError("no request has a second token; draw ttft_s or latency_s")
    steps = min(_MOST_STEPS // 2, max(1, len(requests) // 10))
    groups = requests.groupby(pd.cut(requests["arrival_s"], steps), observed=True)
    table = groups.agg(time=("arrival_s", "mean"), median=(metric, "median"), worst=(metric, "max"))
    divisor, title = measure("time_s", table["worst"])
    rows = [
        {"time": row["time"], "value": row[line] / divisor, "line": line}
        for row in table.to_dict("records")
        for line in ("median", "worst")
    ]
    drawn = (
        chart(rows)
        .mark_line(point=len(table) < 30)
        .encode(
            x=axis(alt.X, "time", "arrival (s)", [], log=False),
            y=axis(alt.Y, "value", title, [row["value"] for row in rows]),
            color=alt.Color("line:N", title=None, scale=alt.Scale(range=[BLUE, ORANGE])),
        )
    )
    return finished(drawn, f"{names[metric]}, by when the requests arrived", 260)


def _mean_between(starts: Any, ends: Any, edges: Any) -> Any:
    """The mean count, in each step of time, of the spans that have started and not ended."""

    def seconds_since(times: Any) -> Any:
        times = np.sort(times)
        passed = np.searchsorted(times, edges)
        return passed * edges - np.concatenate([[0], np.cumsum(times)])[passed]

    return np.maximum(0, np.diff(seconds_since(starts) - seconds_since(ends)) / np.diff(edges))


def queue(result: Result) -> Chart:
    """The requests that wait to be let in, and those that are being served, over the run."""
    requests = result.requests
    edges = np.linspace(0, requests["finish_s"].max(), _MOST_STEPS + 1)
    states = {
        "being served": _mean_between(requests["admitted_s"], requests["finish_s"], edges),
        "waiting": _mean_between(requests["arrival_s"], requests["admitted_s"], edges),
    }
    rows = [
        {"time": float(time), "requests": float(count), "state": state}
        for state, counts in states.items()
        for time, count in zip((edges[:-1] + edges[1:]) / 2, counts, strict=True)
    ]
    drawn = (
        chart(rows)
        .mark_area()
        .encode(
            x=axis(alt.X, "time", "time (s)", [], log=False),
            y=axis(alt.Y, "requests", "requests", [], log=False),
            color=alt.Color("state:N", title=None, scale=alt.Scale(range=[BLUE, ORANGE])),
            order="state:N",
        )
    )
    return finished(drawn, "Requests in the system", 260)


def _labelled(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The best points first, and then each change of deployment whose label has room."""
    widest, tallest = (max(row[key] for row in rows) for key in ("x", "y"))
    letter, line = 6 * widest / WIDTH, 14 * tallest / _HEIGHT

    def covers(row: dict[str, Any], other: dict[str, Any]) -> bool:
        """Whether one's label, which is above it and to its right, reaches the other point."""
        across = (other["x"] - row["x"]) / letter
        return bool(
            0 < across < len(row["label"]) + 2 and -0.5 < (other["y"] - row["y"]) / line < 1.3
        )

    placed: list[dict[str, Any]] = []
    for row in sorted(rows, key=lambda row: (not row["best"], -row["y"])):
        clashes = any(
            (other["label"], other["machine"]) == (row["label"], row["machine"])
            or covers(row, other)
            or covers(other, row)
            for other in placed
        )
        hides_a_point = any(
            covers(row, other) for other in rows if other["best"] or not row["best"]
        )
        if not clashes and not hides_a_point:
            placed.append(row)
    return placed


def frontier(found: Deployments) -> Chart:
    """Tokens a second for a chip against those for a user, with each deployment named."""
    data = found.to_dict()
    if not data["frontier"]:
        raise _core.InputError("no deployment was found, so there is no frontier")
    bests = {own["best"]["point"] for own in data["machines"] if own["best"]}
    rows = [
        {
            "x": point["tokens_per_s_per_user"],
            "y": point["tokens_per_s_per_chip"],
            "machine": point["machine"],
            "label": point["label"],
            "best": point["point"] in bests,
            "fill": 1 if point["meets_target"] else 0,
        }
        for point in data["frontier"]
    ]
    machines = list(dict.fromkeys(row["machine"] for row in rows))
    colour = alt.Color(
        "machine:N",
        title=None,
        scale=alt.Scale(domain=machines, range=PALETTE),
        legend=alt.Legend(orient="bottom"),
    )
    base = chart(rows).encode(
        x=axis(alt.X, "x", "tokens/s a user", [], log=False),
        y=axis(alt.Y, "y", "tokens/s a chip", [], log=False),
    )
    names = chart(_labelled(rows)).encode(x="x:Q", y="y:Q", text="label:N")
    beside: dict[str, Any] = {"align": "left", "dx": 9, "dy": -7, "fontSize": 10}
    drawn = (
        base.mark_line().encode(color=colour)
        + base.mark_point(size=50, opacity=1).encode(color=colour)
        + base.transform_filter(alt.datum.fill == 1)
        .mark_circle(size=50, opacity=1)
        .encode(color=colour)
        + base.transform_filter(alt.datum.best).mark_point(size=220, color=RED, opacity=1)
        + names.mark_text(stroke="white", strokeWidth=3, **beside)
        + names.mark_text(color=INK, **beside)
    )
    notes = ["A ring marks each machine's best." if bests else ""]
    if tpot := data["target"]["tpot_s"]:
        drawn += chart([{"x": 1 / tpot}]).mark_rule(color=GREY, strokeDash=[5, 4]).encode(x="x:Q")
        notes.append("The dashed line is the target for a later token.")
    if not all(row["fill"] for row in rows):
        notes.append("Hollow points miss a target.")
    return finished(drawn, "The frontier of deployments", _HEIGHT, " ".join(notes).strip())
