"""Sweeps, on this machine's cores or on a Dask cluster."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeGuard

from . import _core
from ._cluster import remote_of
from ._progress import bar
from ._settings import FilePath, Settings, arguments, database_of, is_list, texts, warn, whole
from ._tables import METRICS, frame, point_row, tidy
from .descriptions import Machine, MachineLike, Workload, WorkloadLike, distinct_sources

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

Names = str | Iterable[str] | None


def _plan(arch: Any, workload: Any, options: _core.SweepOptions) -> _core.Sweep:
    if workload is None:
        return _core.plan_study(os.fspath(arch), options)
    machines = distinct_sources(Machine, arch if is_list(arch) else [arch])
    workloads = distinct_sources(Workload, workload if is_list(workload) else [workload])
    return _core.plan_sweep(machines, workloads, options)


def is_study_settings(workload: Any) -> TypeGuard[Settings]:
    """No workload lacks all of these keys, so such a dict in its place is a study's settings."""
    return isinstance(workload, Mapping) and not any(
        key.split(".")[0] in ("model", "extends", "graph", "model_type") for key in workload
    )


def _announce(plan: _core.Sweep) -> None:
    if plan.size > 10_000 and (seconds := plan.estimate()) > 600:
        warn(
            [
                f"{plan.size:,} points will take about "
                f"{_core.figure_text('time_s', seconds)} on this machine"
            ]
        )


def _with_figures(points: pd.DataFrame, figures: pd.DataFrame) -> pd.DataFrame:
    """As in the JSON, a point that could not be simulated has every metric, with no value."""
    import pandas as pd

    failed = "bound" not in points or points["bound"].isna().any()
    kept = [
        name
        for name, present in figures.notna().any().items()
        if present or name == "tpot_s" or (failed and name in METRICS)
    ]
    place = list(points.columns).index("bound") if "bound" in points else len(points.columns)
    parts = [points.iloc[:, :place], figures[kept], points.iloc[:, place:]]
    return pd.concat(parts, axis="columns")


def sweep(
    arch: MachineLike | Sequence[MachineLike],
    workload: WorkloadLike | Sequence[WorkloadLike] | None = None,
    settings: Settings | None = None,
    *,
    samples: int | None = None,
    seed: int | None = None,
    require: Names = None,
    maximize: Names = None,
    minimize: Names = None,
    sensitivity: bool = False,
    detail: bool = False,
    fidelity: str = "fast",
    db: FilePath | None = None,
    client: Client | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """A row for every combination of the `settings`, on every machine and workload.

    A setting is one value, a list, or a range such as "4..8" or "8..1024:x2". With no workload,
    `arch` names a study (a preset or a file), and the settings change it.

    `samples` draws a Latin hypercube in place of the grid. `require` takes constraints such as
    "area_mm2<=800"; a point that breaks one, or cannot run, has `feasible` False and a `reason`.
    `pareto` marks the points that are best for `maximize` and `minimize`. With `db`, points are
    stored as they finish, and the same call resumes. With a Dask `client`, its workers simulate.
    A swept key with a unit also has a numeric column `KEY.value`, in base units.
    """
    import numpy as np
    import pandas as pd

    if settings is None and is_study_settings(workload):
        workload, settings = None, workload
    options = _core.SweepOptions(
        arguments(settings, lists=True),
        whole("samples", samples),
        whole("seed", seed),
        texts(require),
        texts(maximize),
        texts(minimize),
        fidelity,
        detail,
        sensitivity,
    )
    plan = _plan(arch, workload, options)
    _announce(plan)
    remote = remote_of(client, plan)

    pieces: list[pd.DataFrame] = []
    rows: list[dict[str, Any]] = []
    blocks: list[pd.DataFrame] = []
    with bar("sweep", plan.size, progress) as shown:

        def take(text: str, columns: list[str], figures: list[float]) -> None:
            points = json.loads(text)
            rows.extend(map(point_row, points))
            blocks.append(pd.DataFrame(np.reshape(figures, (len(points), -1)), columns=columns))
            shown.update(len(points))
            if len(rows) >= 20_000:  # Columns take a tenth of the memory that dicts do.
                pieces.append(frame(rows))
                rows.clear()

        text, store_error = plan.run(database_of(db), take, remote)
    about = json.loads(text)
    table = _with_figures(
        pd.concat([*pieces, frame(rows)], ignore_index=True), pd.concat(blocks, ignore_index=True)
    )
    table = table.assign(pareto=table["point"].isin(about.pop("pareto")))
    warn(
        about["warnings"] + ([f"the points were not stored: {store_error}"] if store_error else [])
    )
    return tidy(table, {**about, "kind": "sweep"})
