"""Measuring kernels, comparing with measured timings, and calibrating with them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _core
from ._extras import require
from ._progress import waiting
from ._settings import FilePath, Settings, arguments, texts, warn
from ._tables import frame
from .results import Record

if TYPE_CHECKING:
    import pandas as pd

Conditions = str | Iterable[str] | None


class Calibration(Record):
    """The calibrated constants, and the errors before and after."""

    @property
    def held_rows(self) -> pd.DataFrame:
        """The rows that were kept out of the calibration, predicted with the new constants."""
        return frame(self.to_dict()["held_rows"])


def measure(
    out: FilePath = "measured.csv",
    *,
    device: str | None = None,
    chip: FilePath | None = None,
    quick: bool = False,
) -> pd.DataFrame:
    """Times kernels on this computer through PyTorch, and writes the table that `calibrate` reads.

    `device` is PyTorch's name for it, and `chip` its description. By default they are the first GPU
    and its preset. For a CPU, a description to start from is written beside the table, and
    `attrs["description"]` names it. `quick` times fewer shapes, fewer times.
    """
    require("torch", "torch")
    from ._measuring.session import measure_device

    return measure_device(os.fspath(out), device, None if chip is None else os.fspath(chip), quick)


def validate(
    path: FilePath,
    settings: Settings | None = None,
    *,
    where: Conditions = None,
    fidelity: str = "fast",
    metric: str | None = None,
) -> pd.DataFrame:
    """A row for each of the file's, with its `predicted`, `measured` and `error`.

    `low` and `high` are the ends of its 90% interval, and `roofline` is what a plain roofline would
    predict. `where` takes conditions such as "chip=b200" or "grade!=B". `attrs["groups"]` has the
    errors by grade, chip and source. Where the table has several measured columns, `metric` picks
    the one that the rows are of, such as "power_w", and "all" gives the rows of each in turn.
    """
    with waiting("validate") as tick:
        summary, rows, notices = _core.validate(
            os.fspath(path), arguments(settings), texts(where), fidelity, metric or "", tick
        )
    warn(notices)
    table = frame(json.loads(rows)).astype(
        dict.fromkeys(["predicted", "measured", "error", "roofline", "low", "high"], float)
    )
    table.attrs.update(json.loads(summary))
    return table


def calibrate(
    paths: FilePath | Iterable[FilePath],
    settings: Settings | None = None,
    *,
    where: Conditions = None,
    keys: Conditions = None,
    refit: FilePath | Iterable[FilePath] | None = None,
    restart: bool = False,
    hold: float | Conditions = 0.2,
    metric: Conditions = None,
) -> Calibration:
    """Sets constants from the rows, and writes nothing. The answer's `yaml` extends the rows' chip.

    `keys` names the constants, or `refit` the files whose lines marked `# fitted` are meant.
    `hold` is the share of the rows to keep out of the calibration, or conditions that pick them.
    `metric` names the measured columns to use, if not all of them.
    """
    share, held = (float(hold), []) if isinstance(hold, int | float) else (0.0, texts(hold))
    if not 0 <= share < 1:
        raise _core.InputError(f"hold: {hold} is out of range; give a share from 0 to under 1")
    with waiting("calibrate") as tick:
        return Calibration(
            _core.calibrate(
                texts(paths),
                texts(where),
                arguments(settings),
                texts(keys),
                texts(refit),
                restart,
                share,
                held,
                texts(metric),
                tick,
            )
        )
