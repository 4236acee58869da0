"""The core's points as DataFrames, and small tables as HTML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

from . import _core

if TYPE_CHECKING:
    import pandas as pd

METRICS = dict(_core.metrics())
ENDS = {metric: (f"{metric}_low", f"{metric}_high") for metric in METRICS}
_FLOATS = {*METRICS, *(column for ends in ENDS.values() for column in ends)}


def frame(rows: Iterable[Mapping[str, Any]], columns: list[str] | None = None) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(list(rows), columns=columns)


def point_row(point: Mapping[str, Any]) -> dict[str, Any]:
    """A column for each setting, then the scalars, intervals, plan and any sensitivities."""
    row = {**point["settings"], **point}
    del row["settings"]
    row["reason"] = point.get("reason") or ""
    row.setdefault("feasible", not row["reason"])
    for metric, (low, high) in row.pop("interval", {}).items():
        low_column, high_column = ENDS[metric]
        row[low_column], row[high_column] = low, high
    for key, value in (row.pop("plan", None) or {}).items():
        row.setdefault(f"plan.{key}", value)
    for lever in row.pop("sensitivity", []):
        row[f"gain.{lever['resource']}"] = lever["gain"]
    return row


def _in_base_units(texts: Iterable[Any]) -> dict[Any, float]:
    """Each of them as a number, if all are quantities such as "1.5 GHz"."""
    values = {}
    for text in texts:
        if not (parts := re.fullmatch(r"([0-9.]+(?:e[+-]?[0-9]+)?) ?([^\d\s.].*)", str(text))):
            return {}
        try:
            values[text] = float(parts[1]) * _core.unit_scale(parts[2])
        except ValueError:
            return {}
    return values


def tidy(table: pd.DataFrame, about: Mapping[str, Any]) -> pd.DataFrame:
    """Metrics are floats, even where no point has one, and the rest of the answer is in `attrs`."""
    table = table.astype({column: float for column in table if column in _FLOATS}).copy()
    table = table.assign(
        **{name: float("nan") for name in ("goodput", "ttft_s", "tpot_s") if name not in table}
    )
    for key in about.get("keys", []):
        if key in table and (values := _in_base_units(table[key].dropna().unique())):
            table.insert(list(table).index(key) + 1, f"{key}.value", table[key].map(values))
    table.attrs.update({key: value for key, value in about.items() if key != "points"})
    return table


def points_frame(answer: Mapping[str, Any], kind: str) -> pd.DataFrame:
    return tidy(frame(map(point_row, answer["points"])), {**answer, "kind": kind})


def shown(key: str, value: Any) -> str:
    """A metric with its unit, or any other value as it is."""
    if value is None or value != value:
        return "-"
    if key == "efficiency":
        return f"{value:.1%}"
    if key in METRICS or key == "chips":
        return _core.figure_text(key, float(value))
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def interval_of(point: Mapping[Any, Any], metric: str) -> tuple[float, float] | None:
    """The 90% interval of a metric in a table's row or in a run's JSON, if it has one."""
    if "interval" in point:
        low, high = point["interval"].get(metric, (None, None))
    else:
        low, high = point.get(f"{metric}_low"), point.get(f"{metric}_high")
    return None if low is None or high is None or low != low else (low, high)


def shown_range(point: Mapping[Any, Any], metric: str) -> str:
    ends = interval_of(point, metric)
    return " to ".join(shown(metric, end) for end in ends) if ends else "-"


def html_table(rows: Iterable[Iterable[Any]], header: Iterable[str] = ()) -> str:
    def line(cells: Iterable[Any], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    top = line(header, "th") if header else ""
    return f"<table>{top}{''.join(line(row, 'td') for row in rows)}</table>"
