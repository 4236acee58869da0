"""Reading a file of stored results."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, Unpack

from . import _core
from ._settings import FilePath, whole
from ._tables import frame, point_row, tidy
from .results import Result
from .studies import simulate

if TYPE_CHECKING:
    import pandas as pd


class Filter(TypedDict, total=False):
    """Which runs: `machine` and `workload` are parts of names, and `last` counts from the end."""

    id: int
    study: int
    last: int
    machine: str
    workload: str
    feasible: bool
    pareto: bool


def _native(given: Filter) -> _core.RunFilter:
    if unknown := given.keys() - Filter.__optional_keys__:
        raise TypeError(
            f"there is no filter '{min(unknown)}'; use "
            f"{', '.join(sorted(Filter.__optional_keys__))}"
        )
    if given.get("feasible") is False or given.get("pareto") is False:
        raise _core.InputError(
            "feasible and pareto can only be True; select the others from the table"
        )
    return _core.RunFilter(
        whole("id", given.get("id")),
        whole("study", given.get("study")),
        whole("last", given.get("last")),
        given.get("machine"),
        given.get("workload"),
        given.get("feasible", False),
        given.get("pareto", False),
    )


class Database:
    """A results file. Opening one of an older format upgrades it."""

    def __init__(self, path: FilePath = "ridgesim.db"):
        self.path = os.fspath(path)
        self._rows("results", {"last": 1})

    def _rows(self, table: str, chosen: Filter) -> list[dict[str, Any]]:
        (rows,) = json.loads(_core.read_table(self.path, table, _native(chosen))).values()
        return list(rows)

    def runs(self, **chosen: Unpack[Filter]) -> pd.DataFrame:
        """The `results` view, with a column for each setting and each key of the plan."""
        rows = (
            {**point_row(row), "feasible": not row["reason"]}
            for row in self._rows("results", chosen)
        )
        return tidy(frame(rows), {})

    def table(self, name: str, **chosen: Unpack[Filter]) -> pd.DataFrame:
        """operators, ladder, roofline, memory, bounds, energy, sensitivity or serving_curve."""
        return frame(self._rows(name, chosen))

    def studies(self) -> pd.DataFrame:
        """Each sweep, design, scale, search, compare, deploy and explain."""
        return frame(
            json.loads(_core.studies(self.path))["runs"],
            ["id", "kind", "name", "created", "runs", "about"],
        )

    def study(self, id: int) -> pd.DataFrame:
        """A study's points, as the function that made them returns them."""
        found = [
            study for study in self.studies().to_dict("records") if study["id"] == whole("id", id)
        ]
        if not found:
            raise _core.InputError(
                f"{self.path}: has no study {id}; `ridgesim runs --studies` lists them"
            )
        about = found[0]["about"] or {}
        table = self.runs(study=id)
        for resource, own in (
            self.table("sensitivity", study=id).groupby("resource")
            if about.get("keys") and self._rows("sensitivity", {"study": id, "last": 1})
            else []
        ):
            table[f"gain.{resource}"] = table["id"].map(own.set_index("run")["gain"])
        if "points" in about and found[0]["kind"] in ("scale", "design"):
            table = frame(map(point_row, about["points"]))
        return tidy(table, {**about, "kind": found[0]["kind"], "name": found[0]["name"]})

    def repeat(self, id: int) -> Result:
        """Simulates a stored run again, whatever has become of its files."""
        return simulate(*_core.stored_inputs(self.path, id), quick=False)

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> pd.DataFrame:
        """Any SELECT. The file is opened read-only."""
        import pandas as pd

        with closing(
            sqlite3.connect(f"{Path(self.path).resolve().as_uri()}?mode=ro", uri=True)
        ) as connection:
            return pd.read_sql_query(sql, connection, params=list(parameters))

    def export(self, path: FilePath, table: str = "results", **chosen: Unpack[Filter]) -> None:
        """Writes CSV, or JSON if the name ends in .json."""
        name = os.fspath(path)
        if not name.endswith((".csv", ".json")):
            raise _core.InputError(f"{name}: is of no known kind; end it in .csv or .json")
        _core.export(
            self.path, table, _native(chosen), "json" if name.endswith(".json") else "csv", name
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Nothing stays open between calls."""

    def __repr__(self) -> str:
        return f"<Database {self.path}>"


def open_database(path: FilePath = "ridgesim.db") -> Database:
    """Raises InputError if there is no such file, and StoreError if it is not ridgesim's."""
    return Database(path)
