"""A chart's numbers apart from its layout, so that a live page can change the numbers alone."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import altair as alt

from ._style import Chart, chart

Layout = Callable[..., Chart]


@dataclass(frozen=True)
class Picture:
    """`layout` takes `words`, then an empty chart of each table and each value, by their names.

    It must not read the tables or the values, since on a live page they are only references.
    """

    layout: Layout
    words: tuple[Hashable, ...]
    tables: Mapping[str, Sequence[Mapping[str, Any]]]
    values: Mapping[str, Any] = field(default_factory=dict)

    def chart(self) -> Chart:
        tables = {name: chart(rows) for name, rows in self.tables.items()}
        return self.layout(*self.words, **tables, **self.values)

    def template(self) -> dict[str, Any]:
        """Vega-Lite in which each table is a named dataset, and each value a parameter."""
        return _template(self.layout, self.words, tuple(self.tables), tuple(self.values))


@lru_cache(maxsize=64)
def _template(
    layout: Layout, words: tuple[Hashable, ...], tables: tuple[str, ...], values: tuple[str, ...]
) -> dict[str, Any]:
    references = {name: alt.Chart(alt.NamedData(name)) for name in tables}
    drawn = layout(*words, **references, **{name: alt.ExprRef(name) for name in values})
    return dict(drawn.to_dict(validate=False))
