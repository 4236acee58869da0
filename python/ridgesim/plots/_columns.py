"""A study's columns, as a chart reads them."""

import re
from typing import Any

import pandas as pd

from .. import _core
from ._style import measure, require_columns

MOST_MARKS = 4000


def _column(table: pd.DataFrame, name: str) -> "pd.Series[Any]":
    require_columns(table, name)
    return table[name]


def numbers_of(table: pd.DataFrame, name: str) -> tuple[list[float], str] | None:
    """A column as numbers, with an axis title; None if it is names, or is in mixed units."""
    column = _column(table, name)
    if pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column):
        scale, title = measure(name, column)
        return [float(value) / scale for value in column], title
    parts = [
        re.fullmatch(r"([0-9.]+(?:e[+-]?[0-9]+)?) ?([A-Za-z/]*)", str(value)) for value in column
    ]
    matched = [part for part in parts if part]
    if len(matched) < len(parts) or len({part[2] for part in matched}) != 1:
        return None
    return [float(part[1]) for part in matched], f"{name} ({matched[0][2]})" if matched[0][
        2
    ] else name


def figures_of(table: pd.DataFrame, name: str) -> tuple[list[float], str]:
    if (numbers := numbers_of(table, name)) is None:
        raise _core.InputError(
            f"'{name}' is not numeric; name a result, or a key with numbers in one unit"
        )
    return numbers


def feasible_points(table: pd.DataFrame, *needed: str) -> pd.DataFrame:
    require_columns(table, "reason", *needed)
    kept = table[table["reason"] == ""].dropna(subset=list(needed))
    if kept.empty:
        raise _core.InputError(
            "no point is feasible, so there is nothing to draw; the `reason` column says why"
        )
    return kept


def level_text(value: Any) -> str:
    return (
        f"{value:,.10g}"
        if isinstance(value, float | int) and not isinstance(value, bool)
        else str(value)
    )


def naming_columns(table: pd.DataFrame) -> list[str]:
    """The columns that tell a sweep's points apart."""
    if "label" in table and table["label"].nunique() > 1:
        names = ["label"] + [
            key
            for key in ("machine", "workload")
            if (table.groupby("label")[key].nunique() > 1).any()
        ]
    else:
        names = [
            key for key in ("machine", "workload") if key in table and table[key].nunique() > 1
        ]
    if table.attrs.get("kind") in ("search", "scale"):
        keys = [
            "chips",
            *(
                f"plan.{key}"
                for key in (
                    "tp",
                    "cp",
                    "pp",
                    "vpp",
                    "dp",
                    "ep",
                    "micro_batch",
                    "zero",
                    "recompute",
                    "schedule",
                )
            ),
        ]
        return [key for key in keys if key in table and table[key].nunique() > 1]
    return names + [key for key in table.attrs.get("keys", []) if key in table]
