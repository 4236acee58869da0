"""The table of accuracy targets, each with the figure that was measured for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd
import ridgesim
from claims import markdown_table
from measured import grade_a, is_verdict, mean_error, percent

NODE = "simumax"  # The source that timed one node's kernels and its steps.
SERIES = "nvidia-dgxc"  # The source that scaled one model.
SHIPPED = {"gemm": 0.07, "attention": 0.1, "mla": 0.1, "moe": 0.13, "collectives": 0.09}
NAMES = {"gemm": "Matrix products", "mla": "Latent attention", "moe": "Experts"}

TRAIN = {"job.kind": "train", "chips": 256, "job.batch": 512, "job.seq_len": 4096}
PREFILL = {"job.batch": 4, "job.input_len": 4096, "job.output_len": 1, "plan.tp": 8}
LADDERS: list[tuple[str, str, dict[str, Any]]] = [
    ("llama3-cluster", "llama-3.1-405b-pretrain", {"software": "megatron"}),
    *(
        ("h100-sxm", model, {**TRAIN, "software": "megatron"})
        for model in ("llama-3.1-70b", "mixtral-8x22b", "qwen3-30b-a3b")
    ),
    *(
        ("dgx-h100", model, {**PREFILL, "software": stack})
        for model in ("llama-3.1-70b", "mixtral-8x7b", "qwen3-30b-a3b")
        for stack in ("vllm", "trtllm")
    ),
]


@dataclass
class Target:
    name: str
    rows: int
    figure: str
    target: str
    met: bool


def at_most(name: str, rows: int, share: float, limit: float) -> Target:
    return Target(name, rows, percent(share), f"{limit:.0%}", share <= limit)


def error_of(name: str, rows: pd.DataFrame, limit: float) -> Target:
    return at_most(name, len(rows), mean_error(rows), limit)


def unexplained_shares() -> Iterator[float]:
    for machine, workload, settings in LADDERS:
        result = ridgesim.run(machine, workload, settings, quick=True)
        rungs = result.gap
        yield float(rungs["time_s"][rungs["cause"] == "unexplained"].sum()) / result.time_s


def efficiency_misses(steps: pd.DataFrame) -> "pd.Series[float]":
    """Under weak scaling, the efficiency is the smallest size's step time over each size's."""
    series = steps.sort_values("chips").groupby(["model", "dtype"])
    times = series[["predicted", "measured"]]
    efficiency = times.transform("first") / times.transform(lambda own: own)
    misses = (efficiency["predicted"] - efficiency["measured"]).abs()
    return misses[series.cumcount() > 0]


def of_table(rows: pd.DataFrame, table: str, metric: str = "") -> pd.DataFrame:
    return rows[(rows["table"] == table) & ((rows["metric"] == metric) | (not metric))]


def _training(left: pd.DataFrame) -> Iterator[Target]:
    steps = left[left["subject"] == "step"]
    yield error_of("Training, each source left out", steps[steps["source"] != NODE], 0.09)
    misses = efficiency_misses(steps[steps["source"] == SERIES])
    figure = f"{100 * misses.mean():.1f} points, at worst {100 * misses.max():.1f}"
    name = f"Scaling efficiency over the `{SERIES}` series"
    yield Target(name, len(misses), figure, "2 points", misses.mean() <= 0.02)
    node = steps[steps["source"] == NODE]
    yield error_of(f"Steps of the `{NODE}` node, with only its kernels calibrated", node, 0.05)
    yield error_of("Peak memory of those steps", of_table(left, "steps", "peak_bytes"), 0.02)


def _memory(left: pd.DataFrame) -> Iterator[Target]:
    verdicts = left[is_verdict(left)]
    for name, fitted, limit in (
        ("Runs that ran out of memory, but are predicted to fit", 0, 0.1),
        ("Runs that did fit, but are predicted to run out of memory", 1, 0.03),
    ):
        own = verdicts[verdicts["measured"] == fitted]
        yield at_most(name, len(own), float((own["predicted"] != fitted).mean()), limit)
    yield error_of(
        "Tokens that a server's KV cache holds", of_table(left, "memory-kv", "kv_tokens"), 0.03
    )


def _other_makers(left: pd.DataFrame) -> Target:
    runs = of_table(left, "inference")
    own = runs[runs["chip"].str.startswith(("tpu", "gaudi"))]
    error, roofline = mean_error(own), mean_error(own, "roofline")
    return Target(
        "Inference on TPUs and Gaudi (grade B)",
        len(own),
        f"{percent(error)}; a roofline {percent(roofline)}",
        "25%, and better than a roofline",
        error <= 0.25 and error < roofline,
    )


def _intervals(scored: pd.DataFrame) -> Iterator[Target]:
    runs = scored[scored["domain"].isin(["training", "inference"])]
    for name, own in (("whole runs' times", runs), ("rows of every kind", scored)):
        inside, spread = own["inside"].mean(), (own["high"] / own["low"]).median()
        name = f"Left-out {name} inside their interval"
        yield Target(name, len(own), percent(inside), "85 to 95%", 0.85 <= inside <= 0.95)
        yield Target(
            "Those intervals' high end over low end (median)",
            len(own),
            f"{spread:.2f}",
            "1.6",
            spread <= 1.6,
        )


def left_out_targets(left: pd.DataFrame, scored: pd.DataFrame) -> Iterator[Target]:
    best = grade_a(left)
    yield from _training(best)
    yield error_of("Watts, each model left out", of_table(best, "power-inference", "power_w"), 0.1)
    yield from _memory(best)
    products = of_table(best[best["left_out"].isin(["chip", "family"])], "gemm")
    yield error_of("Products, with the constants of the maker's other chips", products, 0.12)
    yield _other_makers(left)
    yield from _intervals(grade_a(scored))


def shipped_targets(rows: pd.DataFrame) -> Iterator[Target]:
    best = grade_a(rows)
    shares = list(unexplained_shares())
    name = "The largest `unexplained` share in training and prefill"
    yield at_most(name, len(shares), max(shares), 0.05)
    yield error_of(f"Products of the `{NODE}` node", of_table(best, "train-gemm"), 0.09)
    yield error_of("Attention on that node", of_table(best, "train-attention"), 0.11)
    for table, limit in SHIPPED.items():
        yield error_of(NAMES.get(table, table.capitalize()), of_table(best, table), limit)


def targets_table(targets: Iterator[Target]) -> str:
    return markdown_table(
        ["", "Rows", "Measured", "Target"],
        (
            [own.name, f"{own.rows:,}", own.figure, own.target + ("" if own.met else ", missed")]
            for own in targets
            if own.rows
        ),
    )
