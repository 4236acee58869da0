"""The package's charts on a live page. Drawing one anew takes too long to follow a slider."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import param
from panel.custom import JSComponent

from ..plots._picture import Picture


class Contents(NamedTuple):
    template: str
    tables: Mapping[str, Any]
    values: Mapping[str, Any]


def contents_of(picture: Picture) -> Contents:
    return Contents(json.dumps(picture.template()), picture.tables, picture.values)


class LiveCharts(JSComponent):
    """Charts side by side. `on_click` gets the `row` of a mark that has one."""

    templates = param.Dict(default={})
    contents = param.String(default="{}")

    _esm = Path(__file__).with_name("charts.js").read_text(encoding="utf-8")
    _stylesheets: ClassVar[list[str]] = [
        ".charts { columns: 560px; column-gap: 0 } svg { max-width: 100%; height: auto }"
        ".charts > div { display: block; break-inside: avoid } .charts > :only-child { "
        "column-span: all } [data-chart=study] .mark-symbol.role-mark { cursor: pointer }"
    ]

    def __init__(self, on_click: Callable[[str], None] | None = None):
        super().__init__(sizing_mode="stretch_width", margin=0)  # type: ignore[no-untyped-call]
        self._on_click = on_click

    def _handle_msg(self, data: Any) -> None:
        if self._on_click:
            self._on_click(str(data))

    def draw(self, charts: Mapping[str, Contents | str]) -> None:
        """A string is a finished drawing, as SVG."""
        live = {name: own for name, own in charts.items() if isinstance(own, Contents)}
        contents = {
            name: own._replace(template=str(hash(own.template)))._asdict()
            for name, own in live.items()
        }
        self.param.update(
            templates={name: own.template for name, own in live.items()},
            contents=json.dumps({**charts, **contents}),
        )
