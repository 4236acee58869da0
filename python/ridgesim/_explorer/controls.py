"""A control for any key, made from its row of the field tables."""

import math
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import panel as pn

from .shelf import Shelf, refers

Field = Mapping[str, Any]
WIDTH = 320
_STEPS = 100


def has_control(field: Field, shelf: Shelf) -> bool:
    return bool(shelf.presets_for(field["key"])) if refers(field) else field["kind"] != "list"


def slider_range(field: Field) -> tuple[float, float, float]:
    """From a quarter of the value to three times it, within the key's bounds, in round steps."""
    value = abs(field["number"] or 0)
    low, high = (value / 4, value * 3) if value else (0, 64 if field["kind"] == "whole" else 1000)
    low, high = max(low, field["least"]), min(high, field["most"])
    step = 10.0 ** math.floor(math.log10(max(high - low, 1e-9) / _STEPS))
    if field["kind"] == "whole":
        step, high = max(step, 1), min(max(high, 8), field["most"])
    low, high = math.ceil(low / step) * step, math.floor(high / step) * step
    return low, max(high, low + step), step


class Control:
    """A list to choose from, or a box to type in, which has a slider if the key is a number."""

    def __init__(self, field: Field, shelf: Shelf, change: Callable[[str, str | None], None]):
        self._key, self._unit, self._change = field["key"], field["unit"], change
        self._following = False
        self._label = pn.pane.HTML(sizing_mode="stretch_width", margin=(6, 4, 0, 0))
        box = {"width": 104, "margin": 0}
        choices = shelf.presets_for(self._key) if refers(field) else field.get("choices")
        self._box: Any = (
            pn.widgets.Select(options=list(choices), **box)
            if choices
            else pn.widgets.TextInput(**box)
        )
        self._box.param.watch(lambda event: self._take(event.new), "value")
        self._slider = None
        if field["kind"] in ("whole", "number"):
            low, high, step = slider_range(field)
            self._slider = pn.widgets.FloatSlider(
                start=low, end=high, step=step, show_value=False, width=WIDTH - 20, margin=(2, 10)
            )
            self._slider.param.watch(self._slide, "value")
        self.view = pn.Column(
            pn.Row(self._label, self._box, width=WIDTH),
            *filter(None, [self._slider]),
            margin=(3, 0),
            css_classes=["key-" + self._key.replace(".", "-")],
        )
        self.show(field, None)

    def _slide(self, event: Any) -> None:
        if not self._following:
            self._box.value = f"{event.new:.10g} {self._unit}".strip()

    def _take(self, text: str) -> None:
        if not self._following:
            self._change(self._key, text.strip() or None)

    def show(self, field: Field, typed: str | None) -> None:
        """Follows the description, which another key may have changed."""
        self._following = True
        try:
            self._label.object = (
                f'<span title="{escape(field["help"])}" style="overflow-wrap: anywhere; '
                f'font-weight: {400 if typed is None else 700}">{escape(self._key)}</span>'
            )
            chooses = isinstance(self._box, pn.widgets.Select)
            text = field["text"] if typed is None or chooses else typed
            if chooses and text not in self._box.options:
                self._box.options = [text, *self._box.options]
            self._box.value = text
            if self._slider is not None and (number := field["number"]) is not None:
                low, high = min(self._slider.start, number), max(self._slider.end, number)
                self._slider.param.update(start=low, end=high, value=number)
        finally:
            self._following = False
