"""The best way to serve a model."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import _core
from ._progress import bar
from ._settings import FilePath, Settings, arguments, database_of, is_list, warn
from ._tables import frame, point_row, shown, tidy
from ._words import label_of
from .descriptions import Machine, MachineLike, Workload, WorkloadLike, distinct_sources
from .results import Record

if TYPE_CHECKING:
    import pandas as pd


class Deployments(Record):
    """What `deploy` found. It has every key of `ridgesim deploy --json`.

    `best` is one point as a dict, or None if nothing meets the target. Its `settings`, given to
    `run`, reproduce it. `launch` has its commands, if `emit` named a stack.
    """

    best: dict[str, Any] | None
    launch: str

    def _points(self, points: list[dict[str, Any]]) -> pd.DataFrame:
        rows = ({**point_row(point), "settings": point["settings"]} for point in points)
        return tidy(frame(rows), {"kind": "deploy", "name": self.name})

    @property
    def frontier(self) -> pd.DataFrame:
        """For each machine, the deployments that no other beats both for a chip and for a user."""
        return self._points(self._data["frontier"])

    @property
    def machines(self) -> pd.DataFrame:
        """The best on each machine. One that has none has only its name and a `reason`."""
        return self._points(
            [
                own["best"] or {"machine": own["machine"], "settings": {}, "reason": own["reason"]}
                for own in self._data["machines"]
            ]
        )

    @property
    def finding(self) -> str:
        """The answer, in a sentence."""
        if not (best := self.best):
            reasons = dict.fromkeys(own["reason"] for own in self._data["machines"])
            return f"{self.name} has no best deployment: {'; '.join(reasons)}."
        chip, user = (shown(key, best[key]) for key in _SPEEDS)
        return (
            f"{self.name}: the best is {best['label']} on {best['chips']:,} chips of "
            f"{best['machine']}, at {chip} tokens a second for a chip and {user} for a user."
        )

    def _title(self) -> str:
        return self.finding

    def _rows(self) -> list[tuple[str, str]]:
        best = self.best or {}
        keys = ["clients", "requests_per_s", "ttft_s", "ttft_p90_s", "tpot_s", "tpot_p90_s"]
        keys += ["usd_per_million_tokens", "joules_per_token"]
        return [(label_of(key), shown(key, best[key])) for key in keys if best.get(key) is not None]


_SPEEDS = ("tokens_per_s_per_chip", "tokens_per_s_per_user")


def deploy(
    arch: MachineLike | Sequence[MachineLike],
    workload: WorkloadLike,
    settings: Settings | None = None,
    *,
    emit: str | None = None,
    checkpoint: str | None = None,
    db: FilePath | None = None,
    progress: bool = True,
) -> Deployments:
    """Searches one pool and two, their sizes and plans, the batch limits, the draft and the load.

    With `job.rate` or `job.trace` it finds the fewest chips, or the cheapest of several machines.
    Otherwise it finds the most tokens a second on the machine's chips. Keys in `settings` are held.
    `emit` is "vllm", "sglang" or "trtllm", and `checkpoint` is what its commands load.
    """
    listed: Any = arch if is_list(arch) else [arch]
    machines = distinct_sources(Machine, listed)
    steps = 100
    with bar("deploy", steps, progress) as shown_steps:
        answer = _core.deploy(
            machines,
            Workload._source_of(workload),
            arguments(settings),
            emit or "",
            checkpoint or "",
            database_of(db),
            lambda share: shown_steps.update(max(0, int(share * steps) - shown_steps.n)),
        )
    warn(json.loads(answer)["warnings"])
    return Deployments(answer)
