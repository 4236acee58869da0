"""Writes results/accuracy.md, and the files of arch/validation, from a folder of measurements.

Usage: python tools/accuracy.py MEASUREMENTS
"""

import os
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import accuracy_tables as tables
import pandas as pd
import ridgesim
from evidence import errors_text, intervals_text
from exposure import left_out_exposures
from left_out import Calibrator, by_row, by_source
from measured import is_verdict, measured_rows
from other_chips import by_chip
from stages import ROOT
from targets import left_out_targets, shipped_targets, targets_table
from widths import cross_validated, estimate, prepared

INTRODUCTION = """# Accuracy

This page gives ridgesim's mean absolute error against measurements of real hardware, and
`./dev results` writes it. Each measurement is a row. Figures are for grade A rows, which are the
best documented, unless they say otherwise. Grade B rows are noisy or rest on assumptions. The data
belong to [those who measured them](../docs/validation.md#the-measurements), and the
[glossary](../docs/glossary.md) defines the terms.

"Roofline" is a baseline for comparison. It is the error, on the same rows, of a simple estimate
that gives each kernel or link the longer of two times: its FLOPs at the peak rate, and its bytes at
the full bandwidth.

## On rows left out of the calibration

Expect these errors on a run of your own. Each row is predicted with constants that were calibrated
without it. The model's mechanisms were chosen with all the rows in view, and calibrating again
cannot undo that. "Target" is the project's own goal for each figure."""

SHIPPED = """## With the shipped constants

These errors are with the constants that ridgesim ships. Most of these rows were used to calibrate
those constants (`tools/stages.py` lists which), so the errors are optimistic.

The `unexplained` share is the part of a predicted time that comes from
[flat factors](../docs/software.md#flat-factors) and not from a mechanism. The table gives the
largest share among training steps under `megatron` and prefills under `vllm` and `trtllm`. Those
runs cover dense models and models with experts, on NVIDIA's chips in 16 bits or fewer. Other
makers' chips, fp32 products and latent decode on Blackwell have flat factors of their own, so they
have an `unexplained` share under any software profile.

The second table gives the mean, the median and the 90th percentile of the error for each kind of
measurement. "None assumed" is the mean over only the rows for which no input had to be assumed."""

INTERVALS = """## Intervals

This section checks the [90% intervals](../docs/intervals.md). Each left-out row is compared with an
interval whose width was estimated without any row from the same source. "Inside" is the share of
rows that fall in their interval, and "High over low" is the median ratio of an interval's two ends.
An interval does not allow for the noise of a grade B row, so fewer of those rows tend to fall
inside."""

WIDTHS = """\
An interval reaches from the prediction divided by a factor to the prediction times that factor.
Each reason for doubt, such as a data type that has not been measured, widens it. The next table
gives the factor for each doubt alone. To combine doubts, take the root of the sum of the squares of
their factors' logarithms. The factors for design and scale hold at a distance of 1.6 doublings from
the nearest measurement. "Shared" is the part of the base variance that is common to runs with the
same chip, software profile, data type and kind of model."""

SOURCES = """## Each source left out

A source is the paper or repository that published a set of rows. This table scores each source with
constants that were calibrated without it, and "How" gives the method.

"Calibrated again" means that the calibration stages which use the source were run again without it,
starting from the keys' defaults. Links start from their shipped values instead, which flatters a
source that is the only one on its kind of link. If a software profile is calibrated to only one
source, that source is scored under another software profile. For watts, and for memory figures with
one source, the models are divided into three groups, and each group is left out in turn."""

CHIPS = """## Each chip left out

This table shows how well ridgesim predicts the kernels of a chip that it was not calibrated to. If
another chip of the same family has equally well documented timings of matrix products, the family
is calibrated again without the chip. Otherwise the chip takes every calibrated constant from the
most similar chip that its maker has in another family. A maker's only measured chip is not
listed."""


def left_out_rows(calibrator: Calibrator) -> Iterator[pd.DataFrame]:
    for method in (by_source, by_row, by_chip):
        start = time.monotonic()
        yield from method(calibrator)
        print(f"left out {method.__name__}: {time.monotonic() - start:.0f} s", file=sys.stderr)


def documents(rows: pd.DataFrame, left: pd.DataFrame) -> dict[str, str]:
    """Each file's text, by its path from the project's root."""
    left = left.rename_axis("place").reset_index()
    known = rows.dropna(subset=["subject"])
    sized = left[~is_verdict(left) & (left["predicted"] > 0) & (left["measured"] > 0)]
    evidence = prepared(sized.join(left_out_exposures(sized, known)))
    widths, scored = estimate(evidence), cross_validated(evidence)
    parts = [
        INTRODUCTION,
        targets_table(left_out_targets(left, scored)),
        SHIPPED,
        targets_table(shipped_targets(rows)),
        tables.summary(rows),
        INTERVALS,
        tables.coverage(scored),
        WIDTHS,
        tables.widths_table(widths),
        SOURCES,
        tables.left_out_sources(left),
        CHIPS,
        tables.left_out_chips(left.set_index("place"), rows),
        "## Calibrated constants",
        tables.calibrated_constants(),
        "## By chip and by source, with the shipped constants",
        *(tables.details(kind, own) for kind, own in tables.by_kind(rows).items()),
    ]
    return {
        "results/accuracy.md": "\n\n".join(parts) + "\n",
        "arch/validation/errors.yaml": errors_text(rows, left),
        "arch/validation/intervals.yaml": intervals_text(known, widths),
    }


def main(folder: str) -> None:
    data = Path(folder).resolve()
    os.chdir(ROOT)
    warnings.simplefilter("ignore", ridgesim.SimulationWarning)
    rows = measured_rows(data)
    left = pd.concat(left_out_rows(Calibrator(data, rows)))
    for path, text in documents(rows, left).items():
        (ROOT / path).write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
