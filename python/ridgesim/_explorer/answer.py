"""All that the page shows about one design, worked out away from the page's own thread."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

from .. import _core
from .._tables import interval_of, shown, shown_range
from .._words import label_of
from ..plots import breakdowns, rooflines
from ..results import Result
from .charts import Contents, contents_of
from .shelf import Choice, Shelf

# The figures to show, and whether more of each is better.
_FIGURES = {
    "tokens_per_s": True,
    "time_s": False,
    "ttft_s": False,
    "tpot_s": False,
    "mfu": True,
    "usd_per_million_tokens": False,
    "joules_per_token": False,
    "chip_power_w": False,
    "memory_total_bytes": False,
    "area_mm2": False,
    "chip_cost_usd": False,
}
_SIZES = ("memory_total_bytes", "area_mm2", "chip_cost_usd")
_MOST_DIFFERENCES = 12
STYLE = """
.finding { font-size: 15px; margin: 0 0 8px; min-height: 2.8em }
.tiles { display: flex; flex-wrap: wrap; gap: 4px }
.tile { background: #f4f5f7; border-radius: 4px; padding: 5px 7px; font-size: 12px }
.tile b { display: block; font-size: 16px; font-variant-numeric: tabular-nums }
.tile small { display: block; color: #555 }
.tile .better { color: #00664b } .tile .worse { color: #a84300 }
.note { color: #555; margin: 6px 0 0 }
.error { color: #a84300; background: #fdf0e6; padding: 8px; margin: 0; white-space: pre-wrap }
"""


@dataclass(frozen=True)
class Answer:
    choice: Choice
    result: Result
    fields: dict[str, dict[str, Any]]
    charts: dict[str, Contents | str]

    def figure(self, metric: str) -> float | None:
        """A design that does not fit has sizes, but no speed."""
        return self.result[metric] if self.result.fits or metric in _SIZES else None


def answer_to(shelf: Shelf, choice: Choice, tick: Callable[[], None]) -> Answer:
    """An exception from `tick`, which is called during long work, stops it."""
    inputs = shelf.load(choice)
    result = Result(_core.run(inputs, "fast", True, tick), inputs)
    charts: dict[str, Contents | str] = {
        "ladder": contents_of(breakdowns.waterfall_picture(result, width=400)),
        "drawing": result.to_svg(),
        "area": contents_of(breakdowns.area_picture(result, 400)),
        "cost": contents_of(breakdowns.cost_picture(result, 400)),
        "roofline": contents_of(rooflines.roofline_picture(result, 380)),
        "memory": contents_of(breakdowns.memory_picture(result, 420)),
        "power": contents_of(breakdowns.energy_picture(result, 270)),
    }
    fields = {field["key"]: field for field in json.loads(inputs.fields())}
    return Answer(choice, result, fields, charts)


def _tile(metric: str, value: float, answer: Answer, pinned: Answer | None) -> str:
    data = answer.result._data
    below = (
        f"<small title='90% interval'>{shown_range(data, metric)}</small>"
        if interval_of(data, metric)
        else ""
    )
    if pinned and (before := pinned.figure(metric)):
        change = value / before - 1
        verdict = "better" if (change > 0) == _FIGURES[metric] else "worse"
        below = (
            f"<small class='{verdict if abs(change) >= 5e-4 else 'same'}'>"
            f"{change:+z.1%} on {shown(metric, before)}</small>"
        )
    return f"<div class='tile'>{label_of(metric)}<b>{shown(metric, value)}</b>{below}</div>"


def _differences(answer: Answer, pinned: Answer) -> str:
    sides = [(own.choice.machine, own.choice.workload) for own in (pinned, answer)]
    if sides[0] != sides[1]:
        return f"The pinned design is {sides[0][1]} on {sides[0][0]}."
    changed = [
        f"{key} {pinned.fields[key]['text']}"
        for key in {**pinned.choice.settings, **answer.choice.settings}
        if key in pinned.fields and pinned.fields[key] != answer.fields.get(key)
    ]
    if not changed:
        return "This is the pinned design."
    more = " and more" if len(changed) > _MOST_DIFFERENCES else ""
    return f"The pinned design has {', '.join(changed[:_MOST_DIFFERENCES])}{more}."


def summary_html(answer: Answer, pinned: Answer | None) -> str:
    """The finding, and each figure with its interval, or with its change from the pinned design."""
    result = answer.result
    tiles = (
        _tile(metric, value, answer, pinned)
        for metric in _FIGURES
        if (value := answer.figure(metric)) is not None
    )
    told = ("plan", "would fit with")
    notes = [
        *([_differences(answer, pinned)] if pinned else []),
        *(f"{name.capitalize()}: {text}." for name, text in result._rows() if name in told),
        *(f"Note: {warning.rstrip('.')}." for warning in result.warnings),
    ]
    return (
        f"<p class='finding'>{escape(result.finding)}</p><div class='tiles'>{''.join(tiles)}</div>"
        f"<p class='note'>{escape(' '.join(notes))}</p>"
    )


def error_html(error: Exception | str) -> str:
    return f"<p class='error'>{escape(str(error))}</p>"
