"""A folder of measurements as one table, with the shipped predictions and each stage's rows."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import pandas as pd
import ridgesim
from exposure import DOMAIN_OF
from stages import Stage

KERNEL_TABLES = ["gemm", "attention", "mla", "moe", "vector", "train-gemm", "train-attention"]
# Each table's measured columns.
TABLES = {
    **dict.fromkeys([*KERNEL_TABLES, "collectives"], "time_us"),
    "power-gemm": "time_us power_w",
    "training": "step_time_s",
    "steps": "step_time_s peak_bytes",
    "inference": "value",
    "power-inference": "value power_w",
    "memory": "fits peak_bytes",
    "memory-kv": "kv_tokens kv_bytes weight_bytes activation_bytes other_bytes",
}
# What tells one measured figure from all the others.
KEY = ["id", "metric"]


@cache
def cells_of(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def _table_rows(path: Path) -> Iterator[pd.DataFrame]:
    cells = cells_of(path).set_index("id")
    for metric in TABLES[path.stem].split():
        rows = ridgesim.validate(path, metric=metric)
        rows.attrs.clear()
        model = rows["id"].map(cells["model"]) if "model" in cells else ""
        yield rows.assign(table=path.stem, model=model).dropna(subset=["measured"])


def measured_rows(data: Path) -> pd.DataFrame:
    """A row for each measured figure of each table that the folder has."""
    paths = [path for table in TABLES if (path := data / f"{table}.csv").exists()]
    rows = pd.concat([own for path in paths for own in _table_rows(path)], ignore_index=True)
    if rows.duplicated(KEY).any():
        raise ValueError(f"{rows['id'][rows.duplicated(KEY)].iloc[0]} is the id of two rows")
    return rows.assign(domain=rows["subject"].map(DOMAIN_OF).mask(is_verdict(rows), "memory"))


def is_verdict(rows: pd.DataFrame) -> "pd.Series[bool]":
    """Whether a run fits is right or wrong, and has no error of any size."""
    return rows["metric"] == "fits"


def _ids_that_meet(cells: pd.DataFrame, conditions: Iterable[str]) -> "pd.Series[str]":
    for condition in conditions:
        column, values = condition.split("=")
        listed = cells[column.removesuffix("!")].isin(values.split(","))
        cells = cells[~listed if column.endswith("!") else listed]
    return cells["id"]


def in_stage(rows: pd.DataFrame, stage: Stage, data: Path) -> "pd.Series[bool]":
    """Which of the rows the stage is given, with any that it holds back."""
    tables = [table for table in stage.tables.split() if (data / f"{table}.csv").exists()]
    ids = {
        id
        for table in tables
        for id in _ids_that_meet(cells_of(data / f"{table}.csv"), stage.where)
    }
    given = rows["table"].isin(tables) & rows["id"].isin(ids)
    return given & rows["metric"].isin(stage.metrics.split()) if stage.metrics else given


def mean_error(rows: pd.DataFrame, column: str = "predicted") -> float:
    return float((rows[column] / rows["measured"] - 1).abs().mean())


def grade_a(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["grade"] == "A"]


def percent(share: float) -> str:
    return "-" if share != share else f"{share:.1%}"
