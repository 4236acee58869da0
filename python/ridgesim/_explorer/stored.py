"""A stored sweep or design, whose points can be clicked."""

import json
from collections.abc import Callable

import pandas as pd
import panel as pn

from .. import _core, plots
from .._tables import METRICS
from .._words import name_of
from ..database import Database
from ..plots._columns import numbers_of
from .charts import Contents, LiveCharts
from .work import Work


def run_of(database: Database, table: pd.DataFrame, row: int) -> int:
    """The stored run behind a point. For a design of a mix, it is that of the first workload."""
    if "id" in table:
        return int(table["id"].iloc[row])
    runs = database.runs(study=table.attrs["study"])
    runs = runs[runs["label"] == table.attrs["mix"][0]["label"]]
    for key in table.attrs["keys"]:
        if (own := key.removeprefix("1.")) in runs:
            runs = runs[runs[own] == table[key].iloc[row]]
    if runs.empty:
        raise _core.InputError("this design was refused before it ran; choose another")
    return int(runs["id"].iloc[0])


def _axes(table: pd.DataFrame) -> dict[str, str]:
    """The columns that can be drawn, by their names, with the objectives first."""
    aims = [aim["metric"] for aim in table.attrs.get("objectives", [])]
    keys = [key for key in table.attrs.get("keys", []) if key in table and numbers_of(table, key)]
    results = [name for name in METRICS if name in table and table[name].notna().any()]
    varying = [name for name in ("area_mm2", *keys) if name in table and table[name].nunique() > 1]
    return {name_of(name): name for name in [*aims, *varying, *keys, *results] if name in table}


class StoredStudies:
    """`open_run` gets a function that finds the id of the run that was clicked."""

    def __init__(self, database: Database, open_run: Callable[[Callable[[], int]], None]):
        self._database, self._open_run = database, open_run
        self._table = pd.DataFrame()
        self._work = Work("Reading")
        studies = database.studies()
        studies = studies[studies["kind"].isin(["sweep", "design"])].iloc[::-1]
        names = {f"{own['id']}. {own['name']}": own["id"] for own in studies.to_dict("records")}
        self._study = pn.widgets.Select(label="Study", options=names, width=360)
        self._y, self._x = (pn.widgets.Select(label=side, width=240) for side in ("Up", "Across"))
        self._chart = LiveCharts(self._click)
        self._following = False
        self._study.param.watch(lambda _: self._draw(read=True), "value")
        for axis in (self._x, self._y):
            axis.param.watch(lambda _: self._draw(read=False), "value")
        parts = [pn.Row(self._study, self._y, self._x), self._work.view, self._chart]
        self.view = pn.Card(
            *(parts if names else [pn.pane.Str("The database has no sweep or design.")]),
            title="Stored studies: click a point to open it below",
            sizing_mode="stretch_width",
        )
        if names:
            pn.state.onload(lambda: self._draw(read=True))

    def _draw(self, read: bool) -> None:
        if self._following:
            return
        study, chosen = self._study.value, (self._x.value, self._y.value)

        def make(_: Callable[[], None]) -> tuple[pd.DataFrame, dict[str, str], str, str, str]:
            fresh = read or self._table.attrs.get("study") != study
            table = self._database.study(study) if fresh else self._table
            table.attrs["study"] = study
            axes = _axes(table)
            if len(axes) < 2 or (table["reason"] != "").all():
                raise _core.InputError(f"study {study} has no feasible point; choose another")
            x, y = list(axes.values())[1::-1] if fresh else chosen
            return table, axes, x, y, json.dumps(plots.pareto(table, x, y).to_dict(validate=False))

        self._chart.visible = self._table.attrs.get("study") == study
        self._work.start(make, lambda made: self._show(*made))

    def _show(self, table: pd.DataFrame, axes: dict[str, str], x: str, y: str, spec: str) -> None:
        self._table, self._following = table, True
        self._x.param.update(options=axes, value=x)
        self._y.param.update(options=axes, value=y)
        self._following = False
        self._chart.visible = True
        self._chart.draw({"study": Contents(spec, {}, {})})

    def _click(self, row: str) -> None:
        table = self._table
        if row.isdecimal() and int(row) < len(table):
            self._open_run(lambda: run_of(self._database, table, int(row)))
