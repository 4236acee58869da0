"""Bands and whiskers for 90% intervals. A row that has one holds its ends as `low` and `high`."""

from collections.abc import Iterable, Mapping
from typing import Any

import altair as alt

from .._tables import interval_of
from ._style import INK, Chart, chart

Rows = Iterable[Mapping[str, Any]]
BANDS = "Shaded: 90% interval."
WHISKERS = "Whiskers: 90% interval."


def ends_around(drawn: float, point: Mapping[Any, Any], metric: str) -> dict[str, float]:
    """A point's interval in the unit in which its metric is `drawn`; empty if it has none."""
    ends = interval_of(point, metric)
    if not ends or not point[metric]:
        return {}
    return {"low": drawn * ends[0] / point[metric], "high": drawn * ends[1] / point[metric]}


def all_ends(rows: Rows) -> list[float]:
    return [row[end] for row in rows for end in ("low", "high") if end in row]


def with_ends(rows: Rows) -> Chart:
    return chart(row for row in rows if "low" in row)


def band(rows: Rows, x: Any, y: Any, colour: Any) -> Chart:
    """On the axes `x` and `y` of the line that it lies behind."""
    low = y.copy()
    low.shorthand = "low:Q"
    return with_ends(rows).mark_area(opacity=0.15).encode(x=x, y=low, y2="high:Q", color=colour)


def whiskers(ends: Chart) -> Chart:
    """Along the bars of a chart whose rows are told apart by `name`."""
    base = ends.encode(y=alt.Y("name:N", sort=None, title=None))
    cap = base.mark_tick(color=INK, size=8, opacity=1)
    line = base.mark_rule(color=INK).encode(x="low:Q", x2="high:Q")
    return line + cap.encode(x="low:Q") + cap.encode(x="high:Q")


def noted(caveat: str, note: str, rows: Rows) -> str:
    """The subtitle, with the note if any of the rows has an interval."""
    return f"{caveat} {note}".strip() if all_ends(rows) else caveat
