"""Predicts measured rows with constants that were calibrated without them.

Each function returns rows like those of `measured_rows`, with new predictions. `left_out` says what
was left out: the row's `source`, `model`, `chip` or `family`, or just the `row`. `how` says where
the constants came from.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import ridgesim
from measured import KEY, grade_a, in_stage
from stages import ROOT, STAGES, Stage

# A stack that only one source has measured is scored with the first other profile here.
STAND_INS = {"training": ["megatron", "torch"], "inference": ["vllm", "trtllm"]}
# Servers are slow to calibrate, so there is not a calibration for every model.
MODEL_GROUPS = 3


def _has_work(stage: Stage) -> bool:
    """Whether any of the constants that it names is marked as calibrated."""
    text = "".join((ROOT / file).read_text() for file in stage.files())
    marked = re.findall(r"(\S+):.*# fitted", text)
    return any(key.endswith(tuple(marked)) for key in stage.keys.split() or marked)


class Calibrator:
    """The shipped calibration stages, and the rows that each is given."""

    def __init__(self, data: Path, rows: pd.DataFrame, stages: Iterable[Stage] | None = None):
        self.data, self.rows = data, rows
        if stages is None:
            stages = (stage for group in STAGES.values() for stage in group)
        self.given = {stage: in_stage(rows, stage, data) for stage in stages if _has_work(stage)}

    def stages_with(self, rows: pd.DataFrame) -> list[Stage]:
        return [stage for stage, given in self.given.items() if given[rows.index].any()]

    def rows_of(self, stages: Iterable[Stage]) -> pd.DataFrame:
        given = pd.Series(False, self.rows.index)
        for stage in stages:
            given |= self.given[stage]
        return self.rows[given]

    def without(
        self, held: pd.DataFrame, stages: list[Stage], restart: bool = True
    ) -> pd.DataFrame | None:
        """Calibrates the stages again without `held`, from the defaults if `restart`.

        Several stages are calibrated as one, so that none hands on a constant that saw these rows.
        There is no answer if no row is left to calibrate.
        """
        given = self.rows_of(stages)
        if given["id"].isin(held["id"]).all():
            return None
        both = pd.concat([given, held])
        # A limit is a fact of one board, and its default is to have none.
        keys = {key for stage in stages for key in stage.keys.split()} - {"chip.power.limit"}
        every_metric = not all(stage.metrics for stage in stages)
        found = ridgesim.calibrate(
            self._paths(both),
            where=_with_ids(both),
            refit=sorted({file for stage in stages for file in stage.files()}),
            keys=sorted(keys) if all(stage.keys for stage in stages) else [],
            metric=[] if every_metric else sorted(set(given["metric"])),
            restart=restart,
            hold=_with_ids(held),
        )
        return _repredicted(held, found.held_rows)

    def held_back(self, stage: Stage) -> pd.DataFrame:
        """The rows that the shipped calibration itself held back, as they are predicted."""
        given = self.rows_of([stage])
        found = ridgesim.calibrate(
            self._paths(given),
            where=stage.where,
            refit=stage.files(),
            keys=stage.keys.split(),
            metric=stage.metrics.split(),
            hold=stage.hold,
        )
        return _repredicted(given, found.held_rows)

    def under(self, rows: pd.DataFrame, settings: Mapping[str, Any]) -> pd.DataFrame:
        """The rows with some keys changed, and nothing calibrated."""
        parts = [
            ridgesim.validate(self._paths(own)[0], settings, where=_with_ids(own), metric=metric)
            for (_, metric), own in rows.groupby(["table", "metric"])
            if isinstance(metric, str)
        ]
        return _repredicted(rows, pd.concat(part[[*KEY, "predicted"]] for part in parts))

    def _paths(self, rows: pd.DataFrame) -> list[Path]:
        return [self.data / f"{table}.csv" for table in rows["table"].unique()]


def _with_ids(rows: pd.DataFrame) -> str:
    return "id=" + ",".join(rows["id"].unique())


def _repredicted(rows: pd.DataFrame, predictions: pd.DataFrame) -> pd.DataFrame:
    new = predictions.set_index(KEY)["predicted"].astype(float)
    rows = rows.drop(columns=["predicted", "error", "low", "high"]).join(new, on=KEY)
    return rows.dropna(subset=["predicted"])


def _each_model(calibrator: Calibrator, rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """The models are dealt into groups, and each group is left out whole."""
    stages = calibrator.stages_with(rows)
    for _, own in rows.groupby(rows.groupby("model").ngroup() % MODEL_GROUPS):
        if (scored := calibrator.without(own, stages)) is not None:
            yield scored.assign(left_out="model", how="each model left out")


def _source_rows(calibrator: Calibrator, rows: pd.DataFrame, domain: str) -> Iterator[pd.DataFrame]:
    """One source's rows, each under the stages that are given its rows of that stack and column."""
    by_stages: dict[tuple[Stage, ...], list[pd.DataFrame]] = {}
    for _, own in rows.groupby(["software", "metric"]):
        by_stages.setdefault(tuple(calibrator.stages_with(own)), []).append(own)
    for stages, parts in by_stages.items():
        own = pd.concat(parts)
        if not stages:
            yield own.assign(left_out="source", how="in no calibration")
            continue
        given = calibrator.rows_of(stages)
        held = calibrator.rows.loc[
            own.index.union(given.index[given["source"].isin(own["source"])])
        ]
        # A link's defaults describe no real link, so they are not a fair start.
        scored = calibrator.without(held, list(stages), restart=domain != "collectives")
        if scored is not None:
            yield scored[scored.index.isin(own.index)].assign(
                left_out="source", how="calibrated again"
            )
        elif domain in STAND_INS:
            stack = own["software"].iloc[0]
            other = next(name for name in STAND_INS[domain] if not stack.startswith(name))
            scored = calibrator.under(own, {"software": other})
            yield scored.assign(left_out="source", how=f"under {other}'s profile")
        else:
            yield from _each_model(calibrator, own)


def by_source(calibrator: Calibrator) -> Iterator[pd.DataFrame]:
    """Everything but kernels, whose few sources are the only evidence for their chips.

    Each chip's watts have one source, so there a model is left out instead.
    """
    for (domain, _), rows in calibrator.rows.groupby(["domain", "source"]):
        if domain == "power" and calibrator.stages_with(rows):
            yield from _each_model(calibrator, grade_a(rows[rows["subject"] == "power"]))
        elif domain != "kernels":
            yield from _source_rows(calibrator, rows, str(domain))


def by_row(calibrator: Calibrator) -> Iterator[pd.DataFrame]:
    """Kernels, and their watts, that the last stage to be given them held back."""
    kernels = calibrator.rows[
        calibrator.rows["job"].eq("kernel") & calibrator.rows["subject"].ne("collective")
    ]
    for stage in reversed(calibrator.stages_with(kernels)):
        given = kernels.index.intersection(calibrator.rows_of([stage]).index)
        if stage.hold > 0 and not given.empty:
            kernels = kernels.drop(given)
            held = calibrator.held_back(stage)
            yield held[held.index.isin(given)].assign(left_out="row", how="held back")
