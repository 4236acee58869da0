"""Writes results/accuracy.md, and the errors that each run quotes, from a folder of measurements.

Usage: python tools/accuracy.py MEASUREMENTS
"""

import os
import re
import sys
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import ridgesim
from claims import RESULTS, markdown_table

ROOT = RESULTS.parent
TARGETS = {
    "gemm": 7,
    "attention": 10,
    "mla": 10,
    "moe": 14,
    "vector": 10,
    "collectives": 9,
    "training": 8,
    "inference": 10,
}
KERNELS = ["gemm", "attention", "mla", "moe", "vector"]
LINKS = "nccl vllm nvlink3 nvlink4 nvlink5 xgmi infiniband-hdr infiniband-ndr roce efa slingshot"
TRAINING_KEYS = (
    "kernels.product_duty kernels.grouped_duty kernels.attention_duty "
    "kernels.legacy_attention_duty fusion.glue jitter fail_slow.loss host.step "
    "overlap.core_share"
)
INFERENCE_KEYS = "launch.dispatch host.step host.sequence fusion.glue"

INTRODUCTION = """# Accuracy

Mean absolute error against real hardware, written by `./dev results`. Grade A rows are the best
documented; grade B rows are noisy or rest on assumptions. Every row gets a prediction. "Roofline"
is the error, on the same rows, of the larger of FLOPs over the peak and bytes over the bandwidth,
for each kernel or link. The data belong to
[those who measured them](../docs/validation.md#the-measurements)."""

FITTED = """## On the rows that were fitted

The constants were fitted (`tools/refit`) to four fifths of the grade A kernels and collectives, and
to all of the grade A whole runs. Grade B rows were used only where nothing else shows a constant:
fp32, AMD's and Google's chips, network hops, and the vllm, torch-compile and neuron profiles."""

LEFT_OUT = """## On rows left out of the fit

Expect these on a new chip or stack. The constants start again from their defaults and are fitted
without the rows that are then scored. Links start from their shipped values, which flatters a
source that is the only one on its kind of link. An inference source that is the only one with its
stack is scored with another stack's profile: vllm's, or for vLLM itself trtllm's."""


def mean_error(rows: pd.DataFrame, column: str = "predicted") -> float:
    return float((rows[column] / rows["measured"] - 1).abs().mean())


def percent(share: float) -> str:
    return "-" if share != share else f"{share:.1%}"


def validated(data: Path) -> dict[str, pd.DataFrame]:
    return {kind: ridgesim.validate(data / f"{kind}.csv") for kind in TARGETS}


def group_rows(rows: pd.DataFrame) -> Iterator[list[str]]:
    """All the rows, and then each chip and source: the count and both errors, for each grade."""
    groups = [
        ("all", rows),
        *((f"{by} {name}", own) for by in ("chip", "source") for name, own in rows.groupby(by)),
    ]
    for name, own in groups:
        grades = (own[own["grade"] == grade] for grade in "AB")
        yield [
            name,
            *(
                cell
                for part in grades
                for cell in (
                    str(len(part) or "-"),
                    percent(mean_error(part)),
                    percent(mean_error(part, "roofline")),
                )
            ),
        ]


def summary(tables: dict[str, pd.DataFrame]) -> str:
    lines = []
    for kind, rows in tables.items():
        a, b = rows[rows["grade"] == "A"], rows[rows["grade"] == "B"]
        errors = a["error"].abs()
        target = f"{TARGETS[kind]}%" + (", missed" if errors.mean() > TARGETS[kind] / 100 else "")
        lines.append(
            [
                kind,
                f"{len(a):,}",
                percent(errors.mean()),
                target,
                percent(errors.median()),
                percent(float(errors.quantile(0.9))),
                percent(mean_error(a[~a["assumed"]])),
                percent(mean_error(a, "roofline")),
                percent(mean_error(b)),
            ]
        )
    unfit = " and ".join(
        f"{(~tables[kind]['fits']).sum()} of the {len(tables[kind])} {kind} runs"
        for kind in ("training", "inference")
    )
    table = markdown_table(
        [
            "Kind",
            "Grade A rows",
            "Mean",
            "Target",
            "Median",
            "90th",
            "None assumed",
            "Roofline",
            "Grade B",
        ],
        lines,
    )
    return f"{table}\n\nThey all did fit, and {unfit} are judged not to."


def details(kind: str, rows: pd.DataFrame) -> str:
    a = rows[rows["grade"] == "A"]
    worst = a.loc[a["error"].abs().nlargest(3).index].to_dict("records")
    cases = ", ".join(f"{row['id']} on {row['chip']} ({row['error']:+.0%})" for row in worst)
    table = markdown_table(
        ["Rows", "Grade A", "Error", "Roofline", "Grade B", "Error", "Roofline"], group_rows(rows)
    )
    worst_line = textwrap.fill(f"The worst of grade A: {cases}.", 100, break_on_hyphens=False)
    return f"### {kind}\n\n{table}\n\n{worst_line}"


def held_out(
    data: Path,
    kinds: list[str],
    presets: str,
    where: list[str],
    hold: str,
    keys: str = "",
    restart: bool = True,
) -> dict[str, Any]:
    files = [str(next(Path("arch").glob(f"*/{name}.yaml"))) for name in presets.split()]
    fit = ridgesim.calibrate(
        [data / f"{kind}.csv" for kind in kinds],
        where=["grade=A", *where],
        refit=files,
        keys=[f"software.{key}" for key in keys.split()],
        restart=restart,
        hold=hold,
    )
    return dict(fit.held_back)


def left_out_error(data: Path, kind: str, rows: pd.DataFrame, source: str) -> float:
    hold = f"source={source}"
    if kind == "collectives":
        return float(held_out(data, [kind], LINKS, [], hold, restart=False)["after"]["mean_error"])
    if kind == "training":
        return float(
            held_out(
                data, [kind], "fleet megatron megatron-2022 torch xla", [], hold, TRAINING_KEYS
            )["after"]["mean_error"]
        )
    stack = rows["software"][rows["source"] == source].iloc[0]
    if rows["source"][rows["software"] == stack].nunique() > 1:
        return float(
            held_out(data, [kind], stack, [f"software={stack}"], hold, INFERENCE_KEYS)["after"][
                "mean_error"
            ]
        )
    return mean_error(
        ridgesim.validate(
            data / f"{kind}.csv",
            {"software": "trtllm" if stack.startswith("vllm") else "vllm"},
            where=["grade=A", hold],
        )
    )


def left_out(data: Path, tables: dict[str, pd.DataFrame]) -> tuple[str, dict[str, float]]:
    chip = held_out(data, KERNELS[:4], "blackwell", ["chip=b200,gb200"], "chip=b200")
    lines = [
        [
            "b200's kernels, from gb200's alone",
            percent(chip["after"]["mean_error"]),
            (
                f"{chip['after']['rows']:,} rows; {percent(chip['before']['mean_error'])} with "
                "the shipped constants"
            ),
        ]
    ]
    means = {}
    for kind in ("collectives", "training", "inference"):
        a = tables[kind][tables[kind]["grade"] == "A"]
        errors = {
            source: left_out_error(data, kind, a, source) for source in sorted(set(a["source"]))
        }
        means[kind] = float(a["source"].map(errors).mean())
        lines.append(
            [
                f"{kind}, a source at a time",
                percent(means[kind]),
                ", ".join(f"{source} {percent(error)}" for source, error in errors.items()),
            ]
        )
    return markdown_table(["Left out", "Mean", "Detail"], lines), means


def fitted_constants() -> str:
    counts = {
        path.stem: len(re.findall(r"# fitted$", path.read_text(), re.MULTILINE))
        for path in sorted(Path("arch").glob("*/*.yaml"))
    }
    listed = ", ".join(f"{name} {count}" for name, count in counts.items() if count)
    return "## Fitted constants\n\n" + textwrap.fill(
        f"There are {sum(counts.values())}: {listed}.", 100, break_on_hyphens=False
    )


def quoted_errors(tables: dict[str, pd.DataFrame], means: dict[str, float]) -> str:
    """For each chip and family, its grade A rows where it has any."""
    rows = pd.concat([table for kind, table in tables.items() if kind != "collectives"]).dropna(
        subset=["error"]
    )
    rows["family"] = rows["chip"].map(
        {chip: ridgesim.Machine(chip)["chip.family"] for chip in set(rows["chip"])}
    )
    lines = [
        (
            "# Written by `./dev results`, for the line in which each run says how far to "
            "trust it. No prediction"
        ),
        (
            "# reads it. Each is the mean absolute error, the rows, their grade, and the most "
            "chips among them."
        ),
    ]
    for prefix, column in (("chips", "chip"), ("families", "family")):
        for (name, job), own in rows[rows[column] != ""].groupby([column, "job"]):
            best = own[own["grade"] == own["grade"].min()]
            lines.append(
                f"{prefix}.{name}.{job}: [{mean_error(best):.3f}, {len(best)}, "
                f"{best['grade'].iloc[0]}, {best['chips'].max()}]"
            )
    for job, kind in (("train", "training"), ("infer", "inference"), ("serve", "inference")):
        a = tables[kind][tables[kind]["grade"] == "A"]
        lines.append(f"left_out.{job}: [{means[kind]:.3f}, {len(a)}, A, {a['chips'].max()}]")
    return "\n".join(lines) + "\n"


def main(folder: str) -> None:
    data = Path(folder).resolve()
    os.chdir(ROOT)
    warnings.simplefilter("ignore", ridgesim.SimulationWarning)
    tables = validated(data)
    unseen, means = left_out(data, tables)
    parts = [
        INTRODUCTION,
        FITTED,
        summary(tables),
        LEFT_OUT,
        unseen,
        fitted_constants(),
        "## By chip and by source",
    ]
    parts += [details(kind, rows) for kind, rows in tables.items()]
    (RESULTS / "accuracy.md").write_text("\n\n".join(parts) + "\n")
    (ROOT / "arch" / "validation" / "errors.yaml").write_text(quoted_errors(tables, means))


if __name__ == "__main__":
    main(*sys.argv[1:])
