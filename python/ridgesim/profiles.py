"""Explaining a run that was profiled on real hardware."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from . import _core
from ._progress import waiting
from ._settings import FilePath, Settings, arguments, database_of, warn
from ._tables import frame, shown
from .descriptions import Machine, MachineLike, Workload, WorkloadLike
from .results import Record

if TYPE_CHECKING:
    import pandas as pd


class Diagnosis(Record):
    """Where a profiled run's time went. It has every key of `ridgesim explain --json`.

    `measured_s_by_class` is the kernels' time in the whole profile. Other times are those of one
    step. `ladder`, `findings`, `kernels`, `host_waits` and `unmatched` are DataFrames.
    """

    finding: str
    time_s: float
    steps: int
    measured_s_by_class: dict[str, float]
    ladder: pd.DataFrame
    findings: pd.DataFrame
    kernels: pd.DataFrame
    host_waits: pd.DataFrame
    unmatched: pd.DataFrame

    def __getitem__(self, key: str) -> Any:
        is_table = key in ("findings", "kernels", "host_waits", "unmatched")
        return frame(self._data[key]) if is_table else super().__getitem__(key)

    def _title(self) -> str:
        return self.finding

    def _rows(self) -> list[tuple[str, str]]:
        return [(own["title"], shown("time_s", own["measured_s"])) for own in self._data["ladder"]]


def explain(
    profile: FilePath,
    arch: MachineLike | None = None,
    workload: WorkloadLike | None = None,
    settings: Settings | None = None,
    *,
    fidelity: str = "fast",
    db: FilePath | None = None,
) -> Diagnosis:
    """Reads one rank's trace from torch.profiler, and says where it falls short of the machine.

    With no `arch`, its kernels are predicted on the preset that its device is. A `workload` is
    simulated, and set beside the measured step.
    """
    sources = (
        None if arch is None else Machine._source_of(arch),
        None if workload is None else Workload._source_of(workload),
    )
    with waiting("explain") as tick:
        found = Diagnosis(
            _core.diagnose(
                os.fspath(profile), *sources, arguments(settings), fidelity, database_of(db), tick
            )
        )
    warn(found.warnings)
    return found
