"""Horizontal bars, each with its figure beside it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import altair as alt

from ._intervals import WHISKERS, noted, whiskers
from ._picture import Picture
from ._style import BLUE, INK, WIDTH, Chart, titled

ROW = 22
Rows = Sequence[Mapping[str, Any]]


class Key(NamedTuple):
    """The colour of each `kind` of row."""

    colours: tuple[tuple[str, str], ...]
    title: str | None
    shown: bool


def key_of(
    named: Mapping[str, str], rows: Rows, title: str | None = None, shown: bool = True
) -> Key:
    """A kind keeps its colour from chart to chart, and only those present are in the legend."""
    present = {row["kind"] for row in rows} if shown else named
    return Key(tuple(pair for pair in named.items() if pair[0] in present), title, shown)


def _panel_contents(number: int, rows: Rows, width: int) -> tuple[dict[str, Rows], dict[str, Any]]:
    drawn = [
        {"start": 0, **row, "right": max(row.get("start", 0), row.get("high", row["end"]))}
        for row in rows
    ]
    low = min([0, *(row["end"] for row in drawn)])
    # The axis is just long enough for each row's text to end inside the panel.
    spans = (
        (row["right"] - low) / max(0.3, 1 - (10 + 6 * len(row["text"])) / width) for row in drawn
    )
    tables: dict[str, Rows] = {
        f"rows{number}": drawn,
        f"ends{number}": [row for row in drawn if "low" in row],
    }
    return tables, {
        f"domain{number}": [low, low + (max(spans, default=0) or 1)],
        f"names{number}": list(dict.fromkeys(row["name"] for row in rows)),
    }


def _layout(
    title: str, caveat: str, axis_titles: tuple[str, ...], key: Key | None, width: int, **parts: Any
) -> Chart:
    colour = {}
    if key:
        names, shades = zip(*key.colours, strict=True) if key.colours else ((), ())
        colour["color"] = alt.Color(
            "kind:N",
            scale=alt.Scale(domain=list(names), range=list(shades)),
            legend=alt.Legend(title=key.title) if key.shown else None,
        )
    panels = []
    for number, axis_title in enumerate(axis_titles):
        names_axis = alt.Axis(ticks=False, domain=False, labelPadding=6, labels=number == 0)
        order = alt.Scale(domain=parts[f"names{number}"])
        base = parts[f"rows{number}"].encode(
            y=alt.Y("name:N", scale=order, title=None, axis=names_axis)
        )
        across = alt.X(
            "start:Q",
            title=axis_title,
            scale=alt.Scale(domain=parts[f"domain{number}"], nice=False),
            axis=alt.Axis(tickCount=width // 80),
        )
        layers = alt.layer(
            base.mark_bar(color=BLUE).encode(x=across, x2="end:Q", **colour),
            base.mark_text(align="left", dx=5, color=INK).encode(x="right:Q", text="text:N"),
            whiskers(parts[f"ends{number}"]),
        )
        panels.append(layers.properties(width=width, height=alt.Step(ROW)))
    return titled(panels[0] if len(panels) == 1 else alt.hconcat(*panels), title, caveat)


def labelled_bars(
    title: str,
    panels: Mapping[str, Rows],
    key: Key | None = None,
    caveat: str = "",
    width: int = WIDTH,
) -> Picture:
    """Bars from `start` (or 0) to `end`, in the order given, each with its `name` and `text`.

    `panels` has the rows under each axis title. Several stand side by side, with the same names.
    """
    each = width // len(panels)
    tables: dict[str, Rows] = {}
    values: dict[str, Any] = {}
    for number, rows in enumerate(panels.values()):
        own_tables, own_values = _panel_contents(number, rows, each)
        tables |= own_tables
        values |= own_values
    caveat = noted(caveat, WHISKERS, (row for rows in panels.values() for row in rows))
    return Picture(_layout, (title, caveat, tuple(panels), key, each), tables, values)
