"""Pictures of what `sweep` returns. A column is a swept key or a metric."""

from typing import Any

import altair as alt
import pandas as pd

from .._tables import METRICS, shown
from .._words import name_of
from ._bars import key_of, labelled_bars
from ._columns import (
    MOST_MARKS,
    feasible_points,
    figures_of,
    level_text,
    naming_columns,
    numbers_of,
)
from ._intervals import BANDS, WHISKERS, all_ends, band, ends_around, noted, whiskers, with_ends
from ._style import (
    BLUE,
    BOUNDS,
    INK,
    PALETTE,
    Chart,
    axis,
    chart,
    colours,
    finished,
    is_wide,
    require_columns,
)
from .fronts import pareto

MOST_BANDS = 5  # More would hide one another.


def _best_of_each(table: pd.DataFrame, keys: list[str], metric: str) -> pd.DataFrame:
    """Where other keys vary too, the point that the sweep's first objective prefers."""
    aim = table.attrs.get("objectives", [{"metric": metric, "maximize": True}])[0]
    aim = aim if aim["metric"] in table else {"metric": metric, "maximize": True}
    return (
        table.sort_values(aim["metric"], ascending=not aim["maximize"], kind="stable")
        .drop_duplicates(keys)
        .sort_index()
    )


def _caveat(table: pd.DataFrame, keys: list[str]) -> str:
    """What a chart over `keys` does not show."""
    hidden = [name for name in naming_columns(table) if name not in keys]
    aim = table.attrs.get("objectives", [{"metric": "tokens_per_s"}])[0]["metric"]
    return (
        f"Each point is the best for {name_of(aim)} over {', '.join(hidden)}."
        if hidden and table.duplicated(keys).any()
        else ""
    )


def _levels(table: pd.DataFrame, key: str) -> list[str]:
    """In the order of their values, where those are numbers."""
    known = table.dropna(subset=[key])
    labels = list(map(level_text, known[key]))
    numbers = numbers_of(known, key)
    return list(
        dict.fromkeys(
            [label for _, label in sorted(zip(numbers[0], labels, strict=True))]
            if numbers
            else labels
        )
    )


def lines(table: pd.DataFrame, x: str, y: str = "tokens_per_s", by: str | None = None) -> Chart:
    """`y` against `x`, with a line for each value of `by`."""
    keys = [x, by] if by else [x]
    kept = _best_of_each(feasible_points(table, y, *keys), keys, y)
    kept = kept.iloc[:: 1 + len(kept) // MOST_MARKS]
    ys, y_title = figures_of(kept, y)
    numbers = numbers_of(kept, x)
    xs: list[Any] = numbers[0] if numbers else list(map(level_text, kept[x]))
    series = list(map(level_text, kept[by])) if by else [""] * len(kept)
    rows = [
        {"x": a, "y": b, "series": name, **ends_around(b, point, y)}
        for a, b, name, point in zip(xs, ys, series, kept.to_dict("records"), strict=True)
    ]
    banded = rows if len(set(series)) <= MOST_BANDS else []
    across = (
        axis(alt.X, "x", numbers[1], xs, zero=False)
        if numbers
        else alt.X("x:N", title=x, sort=None, axis=alt.Axis(labelAngle=0))
    )
    up = axis(alt.Y, "y", y_title, ys + all_ends(banded), log=is_wide(ys))
    base = chart(rows).encode(x=across, y=up)
    names = list(dict.fromkeys(series))
    scale = (
        alt.Scale(domain=names, range=PALETTE)
        if len(names) <= len(PALETTE)
        else alt.Scale(domain=names, scheme="viridis")
    )
    title = None if by in (None, "label") else by
    legend: dict[str, Any] = {"legend": alt.Legend(symbolOpacity=1) if by else None}
    colour = alt.Color("series:O", title=title, scale=scale, **legend)
    drawn = base.mark_line().encode(color=colour)
    if all_ends(banded):
        drawn += band(banded, across, up, colour)
    if len(set(xs)) <= 40:
        shape = (
            {"shape": alt.Shape("series:O", title=title, scale=alt.Scale(domain=names), **legend)}
            if len(names) <= len(PALETTE)
            else {}
        )
        drawn += base.mark_point(filled=True, size=45, opacity=1).encode(color=colour, **shape)
    return finished(
        drawn, f"{name_of(y)} by {name_of(x)}", caveat=noted(_caveat(table, keys), BANDS, banded)
    )


def heatmap(table: pd.DataFrame, x: str, y: str, value: str = "tokens_per_s") -> Chart:
    """`value` over two keys. Infeasible cells are blank. `value` may also be "bound"."""
    kept = _best_of_each(feasible_points(table, x, y, value), [x, y], value)
    columns, levels = _levels(table, x), _levels(table, y)
    rows: list[dict[str, Any]] = [
        {"x": level_text(a), "y": level_text(b)} for a, b in zip(kept[x], kept[y], strict=True)
    ]
    colour: Any
    if value == "bound":
        for row, bound in zip(rows, kept[value], strict=True):
            row.update(value=bound, text=bound, dark=bound == "compute")
        colour = colours("value", BOUNDS, kept[value], "bound by")
    else:
        values, title = figures_of(kept, value)
        for row, own in zip(rows, values, strict=True):
            row.update(
                value=own,
                text=shown("tokens_per_s", own),
                dark=own <= (min(values) + max(values)) / 2,
            )
        colour = alt.Color("value:Q", title=title, scale=alt.Scale(scheme="viridis"))
    base = chart(rows).encode(
        x=alt.X(
            "x:O",
            title=x,
            scale=alt.Scale(domain=columns),
            axis=alt.Axis(labelAngle=0, labelOverlap=True),
        ),
        y=alt.Y(
            "y:O", title=y, scale=alt.Scale(domain=levels[::-1]), axis=alt.Axis(labelOverlap=True)
        ),
    )
    drawn = base.mark_rect().encode(color=colour)
    if len(columns) <= 12 and len(levels) <= 20:
        drawn += base.mark_text(fontSize=10).encode(
            text="text:N", color=alt.condition(alt.datum.dark, alt.value("white"), alt.value(INK))
        )
    return finished(
        drawn,
        f"{name_of(value)} by {x} and {y}"
        + ("" if len(rows) == len(columns) * len(levels) else " (blank: infeasible or not run)"),
        min(420, 36 * len(levels)),
        _caveat(table, [x, y]),
    )


def _named(key: str, value: Any) -> str:
    """A name speaks for itself, and a number needs the end of its key."""
    path = key.split(".")
    vague = path[-1] in ("count", "capacity", "limit", "size", "bandwidth", "chips")
    short = ".".join(path[-2:]) if vague else path[-1]
    return (
        f"{short} {level_text(value)}"
        if level_text(value)[:1].isdigit() and key != "label"
        else level_text(value)
    )


def bars(table: pd.DataFrame, value: str = "tokens_per_s") -> Chart:
    """A bar for each point, or for an even sample of 48, coloured by what bounds it."""
    require_columns(table, value, "reason", "fits")
    kept = table.iloc[:: 1 + (len(table) - 1) // 48]
    names = naming_columns(table)
    caveat = f"{len(kept)} of the {len(table):,} points." if len(kept) < len(table) else ""
    values, title = figures_of(kept, value)
    sized = value.startswith(("memory_", "peak_", "marketed_", "area_"))
    rows: list[dict[str, Any]] = []
    for place, (point, own) in enumerate(zip(kept.to_dict("records"), values, strict=True)):
        known = own == own and (point["fits"] or sized)
        text = ", ".join(
            filter(None, [shown(value, point[value]) if known else "", point["reason"][:70]])
        )
        name = ", ".join(_named(key, point[key]) for key in names if not pd.isna(point[key]))
        rows.append(
            {
                "name": name or str(point.get("machine", place)),
                "end": own if known else 0,
                "text": text,
                "kind": "infeasible" if point["reason"] else point["bound"],
                **(ends_around(own, point, value) if known else {}),
            }
        )
    if is_wide([row["end"] for row in rows]) and not sized:
        return _dots(rows, value, title, caveat)
    colouring = None if sized else key_of({**BOUNDS, "infeasible": "#dddddd"}, rows, "bound by")
    return labelled_bars(name_of(value), {title: rows}, colouring, caveat).chart()


def _dots(rows: list[dict[str, Any]], value: str, title: str, caveat: str) -> Chart:
    """A bar's length means nothing on a logarithmic axis."""
    ends = [row["end"] for row in rows] + all_ends(rows)
    base = chart({**row, "right": row.get("high", row["end"])} for row in rows).encode(
        x=axis(alt.X, "end", title, [min(ends), 3 * max(ends)], log=True),
        y=alt.Y("name:N", sort=None, title=None, axis=alt.Axis(grid=True)),
    )
    return finished(
        base.mark_point(filled=True, size=90, opacity=1, color=BLUE)
        + base.mark_text(align="left", dx=9, color=INK).encode(x="right:Q", text="text:N")
        + whiskers(with_ends(rows)),
        name_of(value),
        22 * len(rows),
        noted(caveat, WHISKERS, rows),
    )


def overview(table: pd.DataFrame, value: str | None = None) -> Chart:
    """Whichever chart suits the sweep. `value` defaults to its first column or objective."""
    aims = [aim["metric"] for aim in table.attrs.get("objectives", [])]
    columns = [name for name in table.attrs.get("show", []) + aims if name in METRICS]
    if value is None and len(aims) > 1:
        return pareto(table)
    value = value or (columns[0] if columns else "tokens_per_s")
    names = naming_columns(table)
    ranges = [
        key
        for key in table.attrs.get("keys", [])
        if table[key].notna().all() and numbers_of(table, key) and table[key].nunique() > 2
    ]
    if table.attrs.get("kind") == "design":
        return pareto(table, "chip_cost_usd" if value == "area_mm2" else "area_mm2", value)
    if table.attrs.get("sampled") and ranges:
        return pareto(table, ranges[0], value)
    if not ranges:
        return bars(table, value)
    x = max(ranges, key=lambda key: table[key].nunique())
    others = [name for name in names if name != x]
    if others and others[0] in ranges and max(table[x].nunique(), table[others[0]].nunique()) <= 60:
        return heatmap(table, x, others[0], value)
    if len(others) > 1 and not set(others) & set(ranges):
        joined = table.assign(case=table[others].astype(str).agg(", ".join, axis="columns"))
        return lines(joined, x, value, "case")
    return lines(table, x, value, others[0] if others else None)
