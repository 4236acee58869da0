"""The live page, in a notebook or in the browser."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._extras import require
from ._settings import FilePath, Settings
from .descriptions import MachineLike, WorkloadLike

if TYPE_CHECKING:
    from panel.viewable import Viewable


def explore(
    arch: MachineLike | None = None,
    workload: WorkloadLike | None = None,
    settings: Settings | None = None,
    *,
    db: FilePath | None = None,
) -> Viewable:
    """A page for a notebook's cell, on which sliders change a design and the answers follow.

    It offers the presets and what is given here. With `db`, it also opens that database's sweeps
    and designs. It needs the `explore` extra.
    """
    require("explore", "panel")
    import panel as pn

    from ._explorer.page import Page
    from ._explorer.shelf import Shelf

    shelf = Shelf(arch, workload, settings, db)
    pn.extension("vega", inline=True)
    return Page(shelf).open_now()
