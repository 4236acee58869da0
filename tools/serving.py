"""Writes results/serving.md from the table of measured deployments.

Usage: python tools/serving.py MEASUREMENTS
"""

import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import ridgesim
from claims import markdown_table, paragraph
from left_out import Calibrator
from measured import cells_of, grade_a, mean_error, percent
from stages import ROOT, STAGES

# Each measured column's title, and its targets for one pool and for two.
FIGURES = {
    "tpot_ms": ("Time per token", 0.08, 0.12),
    "output_tokens_per_s": ("Throughput", 0.10, 0.12),
    "ttft_ms": ("First token", 0.22, 0.30),
    "ttft_p99_ms": ("First token, p99", 0.30, 0.35),
}
POOLS = ("one", "two")
APART = 1.1

INTRODUCTION = """# Accuracy in serving

This page gives ridgesim's mean absolute error on measured serving deployments, and `./dev results`
writes it. The rows are those of grade A, which are the best documented. Most run DeepSeek-V3 or
gpt-oss on random prompts in a closed loop, where each client waits for its answer before it asks
again. The data belong to [those who measured them](../docs/validation.md#the-measurements).
[Serving](../docs/serving.md#where-it-is-weak) says what is known about the causes of the errors.

Three constants are calibrated to these rows: the delivery time of `sglang`, the delivery time of
`trtllm`, and the host's time in `sglang`'s own code. For the columns that leave a chip or a model
out, those constants are calibrated again without its rows, starting from the shipped values. Only
one model ran under `sglang`, so the `sglang` rows have no figure with the model left out. The
mechanisms, and the default spread of the experts' popularity, were chosen with all the rows in
view.

"Pools" is one if the same chips run prefill and decode, and two if each has its own chips.

A few grade B servers had their prompts cached, which no column of the data records. ridgesim
predicts that they are overloaded, and that is why grade B's first-token errors for one pool are so
large."""


def serving_rows(data: Path) -> pd.DataFrame:
    """A row for each measured figure, with its prediction by the shipped constants."""
    path = data / "serving.csv"
    rows = ridgesim.validate(path, metric="all")
    rows.attrs.clear()
    cells = cells_of(path).set_index("id")
    cells["pools"] = cells["prefill_workers"].map(lambda workers: POOLS[bool(workers)])
    about = cells[["model", "pools", "input_len", "output_len"]]
    return rows.join(about, on="id").assign(table="serving").dropna(subset=["measured"])


def each_left_out(calibrator: Calibrator, column: str) -> Iterator[pd.DataFrame]:
    """A stack that has nothing calibrated to these rows has seen none of them."""
    for (stack, _), own in grade_a(calibrator.rows).groupby(["software", column]):
        stages = [stage for stage in STAGES["serving"] if stage.presets == stack]
        if not stages:
            yield own
            continue
        others = calibrator.rows_of(stages)
        others = others[~others["id"].isin(own["id"])]
        if others.empty:
            continue
        found = ridgesim.calibrate(
            calibrator.data / "serving.csv",
            where="id=" + ",".join(others["id"].unique()),
            refit=stages[0].files(),
            keys=stages[0].keys.split(),
            metric=stages[0].metrics.split(),
            hold=0,
        )
        constants = {
            one["key"]: f"{one['value']} {one['unit']}" for one in found.to_dict()["parameters"]
        }
        again = ridgesim.validate(
            calibrator.data / "serving.csv",
            constants,
            where="id=" + ",".join(own["id"].unique()),
            metric="all",
        )
        predicted = again.set_index(["id", "metric"])["predicted"]
        yield own.drop(columns="predicted").join(predicted, on=["id", "metric"])


def errors_table(kinds: dict[str, pd.DataFrame]) -> str:
    lines = []
    for place, pools in enumerate(POOLS):
        for metric, (title, *targets) in FIGURES.items():
            each = [
                own[(own["pools"] == pools) & (own["metric"] == metric)] for own in kinds.values()
            ]
            errors = [percent(mean_error(own)) for own in each]
            verdict = "" if mean_error(each[0]) <= targets[place] else ", missed"
            lines.append([pools, title, len(each[0]), *errors, f"{targets[place]:.0%}{verdict}"])
    return markdown_table(["Pools", "Figure", "Rows", *kinds, "Target"], lines)


def pairs_in_order(rows: pd.DataFrame) -> tuple[int, int]:
    """Of the pairs whose measured throughput for a chip is a tenth apart: those right, and all."""
    rates = rows[rows["metric"] == "output_tokens_per_s"]
    rates = rates.assign(
        **{side: rates[side] / rates["chips"] for side in ("measured", "predicted")}
    )
    pairs = rates.merge(
        rates, on=["model", "chip", "input_len", "output_len"], suffixes=("", "_slower")
    )
    pairs = pairs[pairs["measured"] >= APART * pairs["measured_slower"]]
    return int((pairs["predicted"] > pairs["predicted_slower"]).sum()), len(pairs)


def groups_table(rows: pd.DataFrame) -> str:
    keys = ["pools", "model", "chip", "software"]
    lines = []
    for names, own in rows.groupby(keys):
        bias = (own["predicted"] / own["measured"] - 1).groupby(own["metric"]).mean()
        cells = [f"{bias[metric]:+z.0%}" if metric in bias else "-" for metric in FIGURES]
        lines.append([*names, own["id"].nunique(), *cells])
    titles = [title for title, *_ in FIGURES.values()]
    return markdown_table([*(key.capitalize() for key in keys), "Rows", *titles], lines)


def main(folder: str) -> None:
    data = Path(folder).resolve()
    os.chdir(ROOT)
    warnings.simplefilter("ignore", ridgesim.SimulationWarning)
    rows = serving_rows(data)
    calibrator = Calibrator(data, rows, STAGES["serving"])
    by_chip, by_model = (
        pd.concat(each_left_out(calibrator, column)) for column in ("chip", "model")
    )
    right, pairs = pairs_in_order(by_chip)
    shipped = grade_a(rows)
    figures = shipped[shipped["metric"].isin(FIGURES)].dropna(subset=["low"])
    inside = figures["measured"].between(figures["low"], figures["high"]).mean()
    parts = [
        INTRODUCTION,
        errors_table(
            {
                "Chip left out": by_chip,
                "Model left out": by_model,
                "As shipped": shipped,
                "Grade B, not used to calibrate": rows[rows["grade"] == "B"],
            }
        ),
        paragraph(
            "A further test is whether ridgesim ranks deployments correctly. Among "
            f"deployments with the same model, chip, prompt length and answer length, {pairs:,} "
            "pairs differ by a tenth or more in measured throughput per chip. With the chip left "
            f"out, ridgesim puts {right / pairs:.1%} of those pairs in the right order; the target "
            "is 90%. Of the measured figures above that have a 90% interval, "
            f"{inside:.0%} are inside it."
        ),
        "## Where the errors are\n\nThese are the mean signed errors, with the chip left out. "
        "A positive error means that the\nprediction is above the measurement.",
        groups_table(by_chip),
    ]
    (ROOT / "results/serving.md").write_text("\n\n".join(parts) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
