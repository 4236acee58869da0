"""Writes results/open-models.md, the study of the best chip for today's open models."""

import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ridgesim
from claims import RESULTS, markdown_table, paragraph
from ridgesim._tables import shown
from ridgesim._words import label_of

STUDY = RESULTS / "open-models-chip.yaml"
SEARCHES = {"Any memory": {}, "The B200's kind of memory": {"chip.memory.kind": "hbm3e"}}
FIGURES = [
    "tokens_per_s",
    "ttft_s",
    "tpot_s",
    "area_mm2",
    "peak_flops",
    "memory_bandwidth",
    "memory_capacity_bytes",
    "chip_power_w",
    "joules_per_token",
    "chip_cost_usd",
    "usd_per_million_tokens",
]
INTRODUCTION = """\
`./dev results` writes this page from [open-models-chip.yaml](open-models-chip.yaml). Eight chips
answer a batch of 64 prompts of 4,096 tokens with 512 tokens each, in fp8, for each of six open
models. The design has one die of at most 858 mm2 and a power limit of at most 1,000 W. A B200 has
two dies and the same power limit. Each design gets its own best plan for each model, and the
objective is the geometric mean of the models' tokens a second.

    ridgesim design results/open-models-chip.yaml
    ridgesim design results/open-models-chip.yaml chip.memory.kind=hbm3e"""
CAVEAT = """\
These are predictions, and no measurement checks them. A design inherits the B200's constants, as if
its kernels were tuned as well as the B200's. Several of the overheads that it inherits are
counted in cycles, so a faster clock shortens them too, and the search takes the fastest in its
range. No measured chip runs that fast. A key at the end of its range might have gone further."""


def verdict(name: str, about: dict[Any, Any]) -> str:
    start = about["start"]
    low, high = start["interval"]
    return paragraph(
        f"- **{name}:** the design gives {start['ratio']:.2f} times the B200's throughput, with a "
        f"90% interval of {low:.2f} to {high:.2f}. The difference is "
        f"{'larger than' if start['lead_survives'] else 'within'} the prediction's error."
    ).replace("\n", "\n  ")


def key_rows(found: list[dict[Any, Any]]) -> Iterator[list[str]]:
    for key, value in found[0]["start"]["values"].items():
        cells = [f"`{key}`", str(value)]
        for about in found:
            reach = {own["key"]: own for own in about["explanation"]["keys"]}.get(key, {})
            chosen = about["best"]["machine_settings"][key]
            wide = reach.get("low") != reach.get("high")
            cells.append(f"{chosen} ({reach['low']} to {reach['high']})" if wide else str(chosen))
        yield cells


def page(found: list[dict[Any, Any]]) -> str:
    points = [found[0]["start"]["point"], *(about["best"] for about in found)]
    header = ["", "B200", *SEARCHES]
    figures = ([label_of(key), *(shown(key, own[key]) for own in points)] for key in FIGURES)
    models = (
        [
            member["workload"],
            *(shown("tokens_per_s", own["runs"][place]["tokens_per_s"]) for own in points),
        ]
        for place, member in enumerate(found[0]["mix"])
    )
    parts = [
        f"# {found[0]['description']}",
        INTRODUCTION,
        "\n".join(map(verdict, SEARCHES, found)),
        markdown_table(header, figures),
        "## The designs",
        "In brackets is how far a key can move alone before it loses 1% or meets a limit.",
        markdown_table(header, key_rows(found)),
        "![The best design with any memory](charts/open-models-chip.svg)",
        "## Tokens a second for each model",
        markdown_table(header, models),
        "## How far to trust it",
        CAVEAT,
    ]
    return "\n\n".join(parts) + "\n"


def main() -> None:
    warnings.simplefilter("ignore", ridgesim.SimulationWarning)
    found: list[dict[Any, Any]] = []
    with tempfile.TemporaryDirectory() as folder:
        for place, settings in enumerate(SEARCHES.values()):
            out = Path(folder, f"design-{place + 1}.yaml")
            found.append(ridgesim.design(STUDY, None, settings, out=out, progress=False).attrs)
        drawing = ridgesim.Machine(Path(folder, "design-1.yaml")).to_svg()
    (RESULTS / "charts" / "open-models-chip.svg").write_text(drawing)
    (RESULTS / "open-models.md").write_text(page(found))


if __name__ == "__main__":
    main()
