"""The search for the best design, on this machine's cores or on a Dask cluster."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core
from ._cluster import remote_of
from ._progress import bar
from ._settings import (
    FilePath,
    Settings,
    arguments,
    database_of,
    is_list,
    text_of,
    texts,
    warn,
    whole,
)
from ._tables import points_frame
from .descriptions import Machine, MachineLike, Workload, WorkloadLike, distinct_sources
from .sweeps import Names, is_study_settings

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client


def _plan(arch: Any, workload: Any, options: _core.DesignOptions) -> _core.DesignPlan:
    if workload is None:
        return _core.plan_design_study(os.fspath(arch), options)
    if is_list(arch):
        raise _core.InputError(
            "a design starts from one machine; to choose among chips, set {'chip': [A, B]}"
        )
    workloads = distinct_sources(Workload, workload if is_list(workload) else [workload])
    return _core.plan_design(Machine._source_of(arch), workloads, options)


def _best_machine(plan: _core.DesignPlan, best: Mapping[str, Any], name: str) -> Machine:
    settings = [(key, text_of(value)) for key, value in best["machine_settings"].items()]
    source: Any = _core.redesigned(plan.machine, settings, name)
    return Machine(source)


def design(
    arch: MachineLike,
    workload: WorkloadLike | Sequence[WorkloadLike] | None = None,
    settings: Settings | None = None,
    *,
    require: Names = None,
    maximize: Names = None,
    minimize: Names = None,
    weights: Iterable[float] | None = None,
    evaluations: int | None = None,
    seed: int | None = None,
    replan: bool = False,
    quick: bool = False,
    out: FilePath | None = None,
    fidelity: str = "fast",
    db: FilePath | None = None,
    client: Client | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Searches for the best buildable design, and gives a row for each one that it evaluated.

    A setting is one value, a list, or a range such as "64..192" or "1..2 GHz". Several workloads
    are a mix with the given `weights`, and "2.job.kind" is a key of the second alone. With no
    workload, `arch` names a study, and the settings change it. `require`, `maximize`, `minimize`,
    `db` and `client` are as in `sweep`.

    `pareto` marks the best design, or the front. `attrs` has the rest of `ridgesim design --json`:
    `best`, the `explanation` of it and the chip at the `start`, which `quick` leaves out, and the
    `nearest` miss if no design is feasible. `out` writes the best design as a description.
    """
    if settings is None and is_study_settings(workload):
        workload, settings = None, workload
    options = _core.DesignOptions(
        arguments(settings, lists=True),
        texts(require),
        texts(maximize),
        texts(minimize),
        [] if weights is None else [float(weight) for weight in weights],
        whole("evaluations", evaluations),
        whole("seed", seed),
        replan,
        quick,
        fidelity,
    )
    plan = _plan(arch, workload, options)
    with bar("design", plan.size, progress) as shown:
        text, store_error = plan.run(database_of(db), shown.update, remote_of(client, plan))
    answer = json.loads(text)
    notes = answer["warnings"] + (
        [f"the points were not stored: {store_error}"] if store_error else []
    )
    if answer["best"] is None:
        notes.append(f"no design is feasible. {answer['nearest']['text']}")
    elif out is not None:
        _best_machine(plan, answer["best"], Path(out).stem).to_yaml(out)
    warn(notes)
    return points_frame(answer, "design")
