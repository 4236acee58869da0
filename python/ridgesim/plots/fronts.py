"""A study's points on two axes, with its Pareto front."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from .._words import name_of
from ._columns import MOST_MARKS, feasible_points, figures_of
from ._intervals import WHISKERS, all_ends, ends_around, noted, with_ends
from ._style import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    PALETTE,
    Chart,
    axis,
    chart,
    finished,
    is_wide,
    require_columns,
)

TWINS = 1e-3  # Points that differ by less than this share are the same to any buyer.
_SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "triangle-right"]
_INFEASIBLE, _OTHERS = "infeasible", "others"


def front_of(table: pd.DataFrame) -> pd.DataFrame:
    """The `pareto` points, less any that a cheaper one matches in every objective."""
    front = table[table["pareto"]]
    aims = [aim for aim in table.attrs.get("objectives", []) if aim["metric"] in table]
    prices = [name for name in ("system_cost_usd", "chip_cost_usd", "area_mm2") if name in table]
    if not aims:
        return front
    front = front.sort_values(prices, kind="stable")
    costs = np.column_stack([front[aim["metric"]] * (-1 if aim["maximize"] else 1) for aim in aims])
    kept: list[int] = []
    for place, own in enumerate(costs):
        if not (costs[kept] <= own + TWINS * abs(own)).all(axis=1).any():
            kept.append(place)
    return front.iloc[kept].sort_values(aims[0]["metric"], ascending=not aims[0]["maximize"])


def _plan_of(point: dict[Any, Any]) -> str:
    degrees = (
        f"{key} {point[f'plan.{key}']:.0f}"
        for key in ("tp", "cp", "pp", "dp", "ep")
        if point.get(f"plan.{key}", 1) > 1
    )
    return ", ".join(degrees) or "one chip"


def _families(points: pd.DataFrame) -> dict[str, list[str]]:
    """Each point's machine, workload, choices and plan, for those in which the points differ."""
    choices = [
        key
        for key in points.attrs.get("keys", [])
        if key in points and not points[key].astype(str).str.match(r"\d").any()
    ]
    named = {
        ("case" if key == "label" else key): list(points[key].astype(str))
        for key in ("label", "machine", "workload", *choices)
        if key in points
    }
    named["plan"] = list(map(_plan_of, points.filter(like="plan.").to_dict("records")))
    distinct: dict[str, list[str]] = {}
    for title, own in named.items():
        # One that only repeats an earlier one tells nothing more.
        if len(set(own)) > 1 and all(
            len(set(zip(own, other, strict=True))) > len(set(other)) for other in distinct.values()
        ):
            distinct[title] = own
    return distinct


def _commonest(names: list[str], on_front: list[bool], most: int) -> tuple[list[str], list[str]]:
    """The names, with the rarest merged if there are too many, and those that remain in order."""
    weights = pd.Series([len(names) if own else 1 for own in on_front]).groupby(names).sum()
    kept = set(weights.nlargest(most if len(weights) <= most else most - 1).index)
    merged = [name if name in kept else _OTHERS for name in names]
    return merged, sorted(set(merged), key=lambda name: (name == _OTHERS, len(name), name))


def pareto(table: pd.DataFrame, x: str | None = None, y: str | None = None) -> Chart:
    """Every point, and the Pareto front. The axes default to the first two objectives.

    Colour and shape tell machines, choices and plans apart. Of points on the front that are equal
    in every objective to 0.1%, only the cheapest is marked.
    """
    aims = [aim["metric"] for aim in table.attrs.get("objectives", [])]
    y = y or (aims[0] if aims else "tokens_per_s")
    x = x or (aims[1] if len(aims) > 1 else "area_mm2")
    feasible_points(table, x, y)
    require_columns(table, "fits", "pareto")
    ran = table[table["fits"]].dropna(subset=[x, y]).rename_axis("row").reset_index()
    front = front_of(ran)
    rest = ran.drop(front.index).sort_values("reason", ascending=False, kind="stable")
    ran = pd.concat([part.iloc[:: 1 + 2 * len(part) // MOST_MARKS] for part in (rest, front)])
    on_front = list(map(bool, ran.index.isin(front.index)))
    (xs, x_title), (ys, y_title) = figures_of(ran, x), figures_of(ran, y)
    is_front = sorted(aims) == sorted([x, y])
    best = "Pareto front" if is_front else "best for the study's objectives"
    rows = [
        {
            "x": a,
            "y": b,
            "row": str(point["row"]),
            "front": marked,
            "colour": best if marked else "feasible",
            **(ends_around(b, point, y) if marked else {}),
        }
        for a, b, marked, point in zip(xs, ys, on_front, ran.to_dict("records"), strict=True)
    ]
    named, colour_title, shape = {best: ORANGE, "feasible": BLUE}, None, {}
    families = list(_families(ran).items())
    for channel, (title, names) in zip(("colour", "shape"), families, strict=False):
        names, used = _commonest(names, on_front, len(_SHAPES))
        for row, name in zip(rows, names, strict=True):
            row[channel] = name
        if channel == "colour":
            named, colour_title = dict(zip(used, PALETTE, strict=False)), title
        else:
            scale = alt.Scale(domain=used, range=_SHAPES[: len(used)])
            legend = alt.Legend(title=title, symbolFillColor=GREY, symbolStrokeWidth=0)
            shape["shape"] = alt.Shape("shape:N", scale=scale, legend=legend)
    for row, reason in zip(rows, ran["reason"], strict=True):
        if reason:
            row["colour"], named[_INFEASIBLE] = _INFEASIBLE, "#c4c4c4"
    base = chart(rows).encode(
        x=axis(alt.X, "x", x_title, xs, zero=False),
        y=axis(alt.Y, "y", y_title, ys + all_ends(rows), log=is_wide(ys), zero=False),
    )
    drawn = base.mark_point(filled=True, stroke=INK).encode(
        color=alt.Color(
            "colour:N",
            scale=alt.Scale(domain=list(named), range=list(named.values())),
            legend=alt.Legend(title=colour_title, symbolStrokeWidth=0),
        ),
        size=alt.condition(alt.datum.front, alt.value(90), alt.value(24)),
        opacity=alt.condition(alt.datum.front, alt.value(1), alt.value(0.55)),
        strokeWidth=alt.condition(alt.datum.front, alt.value(0.8), alt.value(0)),
        **shape,
    )
    if is_front:
        drawn = base.transform_filter(alt.datum.front).mark_line(color=INK, strokeWidth=1) + drawn
    if all_ends(rows):
        rules = with_ends(rows).mark_rule(color=GREY, opacity=0.4)
        drawn = rules.encode(x="x:Q", y="low:Q", y2="high:Q") + drawn
    caveat = f"Large marks: the {best}." if families else ""
    return finished(drawn, f"{name_of(y)} against {name_of(x)}", 380, noted(caveat, WHISKERS, rows))
