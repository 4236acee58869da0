"""What all the charts share: colours, axes and files."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import altair as alt
import vl_convert

from .. import _core
from .._settings import FilePath
from .._tables import METRICS
from .._words import name_of

Chart = Any
WIDTH = 620

# Okabe and Ito's palette, whose colours stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, PINK, SKY, GREY, INK = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#999999",
    "#222222",
)
PALETTE = [BLUE, ORANGE, GREEN, RED, SKY, PINK, INK, GREY]
BOUNDS = {"compute": BLUE, "memory": ORANGE, "network": GREEN, "latency": GREY}

_PREFIXES = {
    -12: "p",
    -9: "n",
    -6: "µ",
    -3: "m",
    0: "",
    3: "k",
    6: "M",
    9: "G",
    12: "T",
    15: "P",
    18: "E",
    21: "Z",
    24: "Y",
}


def chart(rows: Iterable[Mapping[str, Any]]) -> Chart:
    return alt.Chart(alt.InlineData(values=[dict(row) for row in rows]))


def finished(drawn: Chart, title: str, height: int = 320, caveat: str = "") -> Chart:
    return titled(drawn.properties(width=WIDTH, height=height), title, caveat)


def titled(drawn: Chart, title: str, caveat: str = "") -> Chart:
    """The heading and the style of a whole picture, whose panels have their sizes already."""
    heading = alt.Title(
        title[:1].upper() + title[1:] if title.split()[0].isalpha() else title,
        subtitle=caveat or alt.Undefined,
    )
    return (
        drawn.properties(title=heading, background="white", padding=14)
        # Labels are measured in Liberation Sans, and the next two have its widths.
        .configure(font="Liberation Sans, Arial, Helvetica, sans-serif")
        .configure_title(anchor="start", fontSize=14, color=INK, offset=12, limit=WIDTH + 180)
        .configure_axis(
            labelFontSize=11,
            titleFontSize=12,
            titleFontWeight="normal",
            gridColor="#ececec",
            labelLimit=280,
        )
        .configure_legend(labelFontSize=11, titleFontSize=11, labelLimit=220)
        .configure_view(stroke=None)
    )


def caveat_of(result: Any) -> str:
    if not result.fits:
        return "This run does not fit in memory, so its speeds could not be had."
    return "" if getattr(result, "buildable", True) else "This chip cannot be built."


def require_columns(table: Any, *names: str) -> None:
    for name in names:
        if name not in getattr(table, "columns", ()):
            raise _core.InputError(
                f"this chart needs a table with the column '{name}'; pass the whole of what "
                "the study returned, and name its keys or results"
            )


def colours(
    field: str, named: Mapping[str, str], present: Iterable[str], title: str | None = None
) -> alt.Color:
    """A name keeps its colour from chart to chart, and only those present are in the legend."""
    seen = set(present)
    used = [name for name in named if name in seen]
    return alt.Color(
        f"{field}:N",
        scale=alt.Scale(domain=used, range=[named[name] for name in used]),
        title=title,
    )


def measure(metric: str, values: Iterable[float]) -> tuple[float, str]:
    """What to divide a metric by, and an axis title with the unit that results."""
    if metric not in METRICS:
        return 1, metric
    largest = max((abs(value) for value in values if value == value), default=0)
    unit = _core.figure_unit(metric)
    name = name_of(metric)
    if _core.figure_text(metric, 0.5).endswith("%"):
        return 0.01, f"{name} (%)"
    if not unit or largest == 0:
        return 1, name
    if unit == "s" and largest >= 2:
        return (86400, f"{name} (days)") if largest > 2e5 else (1, f"{name} (s)")
    power = min(24, max(-12, 3 * math.floor(math.log10(largest / 2) / 3)))
    return 10.0**power, f"{name} ({_PREFIXES[power]}{unit})"


def is_wide(values: Sequence[float]) -> bool:
    """Whether a logarithmic axis suits them."""
    return bool(values) and min(values) > 0 and max(values) / min(values) > 30


def decades(low: float, high: float) -> list[float]:
    """Ticks for a logarithmic axis."""
    steps = (1, 2, 5) if high / low < 1000 else (1,)
    ticks = (
        step * 10.0**power
        for power in range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        for step in steps
    )
    return [tick for tick in ticks if low * 0.999 <= tick <= high * 1.001]


def axis(
    channel: Any,
    field: str,
    title: str,
    values: Sequence[float],
    log: bool | None = None,
    zero: bool = True,
) -> Any:
    """A quantitative position, logarithmic if `log` or if the values span a wide range."""
    if is_wide(values) if log is None else log:
        low, high = min(values) / 1.25, max(values) * 1.25
        return channel(
            f"{field}:Q",
            title=title,
            scale=alt.Scale(type="log", domain=[low, high], nice=False),
            axis=alt.Axis(values=decades(low, high), format=",~r", labelOverlap=True),
        )
    return channel(
        f"{field}:Q", title=title, scale=alt.Scale(zero=zero), axis=alt.Axis(tickCount=7)
    )


def to_svg(drawn: Chart) -> str:
    """The chart as an SVG document."""
    return vl_convert.vegalite_to_svg(drawn.to_dict(), allowed_base_urls=[])


def save(drawn: Chart, path: FilePath) -> None:
    """Writes SVG, PNG or PDF, by the file's name, replacing it in one step."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png", ".pdf"):
        raise _core.InputError(
            f"{os.fspath(path)}: is of no known kind; end it in .svg, .png or .pdf"
        )
    svg = to_svg(drawn)
    _core.write_file(
        os.fspath(path),
        svg
        if suffix == ".svg"
        else vl_convert.svg_to_png(svg, scale=2)
        if suffix == ".png"
        else vl_convert.svg_to_pdf(svg),
    )
