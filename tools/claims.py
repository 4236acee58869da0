"""Writes the pages of results/ on public claims and on designs, from the studies in workloads/."""

import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import altair as alt
import pandas as pd
import ridgesim
from ridgesim import plots, report

RESULTS = Path(__file__).resolve().parent.parent / "results"
Drawing = Callable[[pd.DataFrame], Any]


INTRODUCTION = """\
Each section of this page tests a public claim with a study, which is a sweep that you can run by
name and change with `KEY=VALUE`. Some of the published figures were used to calibrate ridgesim or
to choose one of its inputs, and agreeing with those confirms little. "What is independent" in each
section says which they are. `./dev results` writes this page, and the
[glossary](../docs/glossary.md) defines its terms."""
DESIGNS_INTRODUCTION = """\
Each section of this page compares chip designs in a study, which is a sweep that you can run by
name and change with `KEY=VALUE`. `./dev results` writes this page, and the
[glossary](../docs/glossary.md) defines its terms.

The results are predictions, and no published figure checks them. The designs in a study share many
of their errors, so the charts leave the intervals out. Trust the order of the designs more than
their figures, and take a difference of a few percent as a tie. The cost of a token comes from a
rent that is derived from the price of the parts, with the same margin for every design in a
study."""


@dataclass
class Section:
    study: str
    independence: str = ""  # Which of its published figures were calibrated on, or chose an input.
    draw: Drawing = plots.overview


def one_run(draw: Callable[[ridgesim.Result], Any], machine: str, workload: str) -> Drawing:
    def drawing(_: pd.DataFrame) -> Any:
        with warnings.catch_warnings(action="ignore", category=ridgesim.SimulationWarning):
            return draw(ridgesim.run(machine, workload))

    return drawing


def fewest_chips(table: pd.DataFrame) -> Any:
    fewest = table[table["feasible"]].drop_duplicates("label")
    fewest.attrs["keys"] = []
    return plots.bars(fewest, "chips")


def without_intervals(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns=[name for name in table if str(name).endswith(("_low", "_high"))])


def stacked(panels: dict[str, Any], height: int) -> Any:
    """One picture of several charts, each under its own title."""
    first = next(iter(panels.values()))
    shared = {key: first[key] for key in ("config", "background", "padding")}
    parts = [panel.properties(title=title, height=height) for title, panel in panels.items()]
    for part in parts:
        for key in shared:
            part[key] = alt.Undefined
    return alt.vconcat(*parts, **shared).resolve_scale(color="independent", shape="independent")


def speed_cost_and_energy(table: pd.DataFrame) -> Any:
    table = without_intervals(table)
    built = table[table["feasible"]]
    titles = {
        "tokens_per_s": "Speed",
        "usd_per_million_tokens": "Cost",
        "joules_per_token": "Energy",
    }
    return stacked({title: plots.bars(built, metric) for metric, title in titles.items()}, 150)


def price_of_speed(table: pd.DataFrame) -> Any:
    titles = {
        "usd_per_million_tokens": "Cost against each user's speed, as the batch changes",
        "joules_per_token": "Energy against each user's speed",
    }
    table = without_intervals(table)
    return stacked(
        {
            title: plots.lines(table, "tokens_per_s_per_user", metric, "label")
            for metric, title in titles.items()
        },
        240,
    )


def by_array(table: pd.DataFrame) -> Any:
    energy, array, prompt = "energy a prompt token (mJ)", "size of an array", "prompt tokens"
    table = without_intervals(table).rename(columns={"label": array, "job.input_len": prompt})
    table[energy] = 1000 * table["energy_j"] / table[prompt]
    panels = {
        "Speed, as a share of the same peak": plots.lines(table, array, "mfu", prompt),
        "Power of the chip": plots.lines(table, array, "chip_power_w", prompt),
        "Energy at the wall": plots.lines(table, array, energy, prompt),
        "Cost": plots.lines(table, array, "chip_cost_usd"),
    }
    return stacked(panels, 130)


PEAKS = [
    Section(
        "marketed-to-achieved",
        "The chip's clock was chosen to give the two published peaks. The three training runs were "
        "not used in calibration, and the MFU restates one of them. However, those runs were in "
        "view when the mechanisms were chosen, and their plans and their network are inputs.",
        one_run(plots.waterfall, "llama3-cluster", "llama-3.1-405b-pretrain"),
    ),
    Section(
        "many-tflops",
        "None of these figures is independent. The clocks of the tensor and the vector units, and "
        "the rate of each data type, were chosen to give the datasheet's peaks.",
    ),
    Section(
        "why-tensor-units",
        "The two published figures are counts for an instruction whose shape is an input, so they "
        "check only the arithmetic. The three ratios are predictions. The ratio of die areas uses "
        "area laws that are calibrated to real dies, including the H100's.",
        lambda table: plots.bars(table, "ttft_s"),
    ),
    Section(
        "matrix-products",
        "The published 99% was not used in calibration or to choose an input. It is a count of "
        "FLOPs over the same model's shape.",
    ),
]
MEMORY = [
    Section(
        "training-state",
        "The 16 bytes are the sum of data types that are inputs, so the size of the state checks "
        "only the count of parameters. The figure of 80 chips was not used in calibration or to "
        "choose an input.",
        fewest_chips,
    ),
    Section(
        "memory-cliff",
        "None of these figures was used in calibration. They follow from the model's shape and the "
        "chips' capacities, which are inputs. The memory that the runtime holds is calibrated to "
        "vLLM's start-up logs on H100s.",
        lambda table: plots.bars(table, "cache_tokens"),
    ),
    Section(
        "decode-waits",
        "The published range was not used in calibration or to choose an input.",
    ),
    Section(
        "b200-against-h100",
        "The pin rate of each chip's memory was chosen to give its published bandwidth. The "
        "claimed ratio in decode was not used in calibration, though other timings on both chips "
        "set the chips' constants and `trtllm`'s host costs.",
        lambda table: plots.bars(table, "tokens_per_s_per_user"),
    ),
    Section(
        "thirty-times",
        "The claimed 30 was not used in calibration, and only the claim's conditions were used to "
        "choose the job. The ratio for the dense model is not independent: `trtllm`'s host costs "
        "are calibrated to rows that include NVIDIA's timings of that job on both chips.",
    ),
]
CLUSTERS = [
    Section(
        "interconnect",
        "The links' rates were chosen to give the three published bandwidths, so those confirm "
        "nothing. The three ratios are predictions. NVLink's latencies and efficiencies are "
        "calibrated to timed collectives, and those of PCIe 5 and UALink are assumed.",
    ),
    Section(
        "large-clusters",
        "The published 90% was not used in calibration, but it is not independent. The failure "
        "rate and the storage bandwidth of that same run are inputs, and are the defaults for "
        "every system.",
        lambda table: plots.lines(table, "chips", "goodput", "label"),
    ),
    Section(
        "torus-shapes",
        "There is no published figure to compare with. No measured timing checks the model of the "
        "TPU's links.",
    ),
]
ECONOMICS = [
    Section(
        "training-bill",
        "None of these figures was used in calibration. The FLOPs and the hours at the marketed "
        "peak are arithmetic on inputs, and the $3.99 is an input. The three figures at 41% all "
        "restate one measured step rate. The useful share and the hours with failures are not "
        "independent, because the failure rate and the storage bandwidth of that same run are "
        "inputs.",
    ),
    Section(
        "power",
        "The two power limits are inputs. The power drawn under them is a prediction, from "
        "energies that are calibrated to other runs' watts. The rack's 120 kW was not used in "
        "calibration, but most of it is the chips' limits. The two shares of the energy were not "
        "used either, but the defaults for the idle reserve and the facility's overhead come from "
        "the same paper, and they fix the sum of those shares.",
    ),
    Section(
        "kinds-of-accelerator",
        "There is no published figure to compare with. Where a chip has a published rent, its "
        "markup is set to give that rent, so its cost in dollars rests on a price list and not on "
        "the silicon.",
    ),
    Section(
        "rent-or-buy",
        "Neither published figure is independent. The job's size was chosen to take about 11 "
        "hours, and the claim's $3.20 an hour is an input.",
    ),
    Section(
        "export-limits",
        "None of the four published figures is independent. The clocks were chosen to give the "
        "datasheets' peaks, the H100's layout factor to give its 814 mm2, and the H800's count of "
        "links to give its 400 GB/s. The two ratios are predictions.",
    ),
    Section(
        "export-cap",
        "The cap is an input, and there is no published figure to compare with. The performance "
        "density uses area laws that are calibrated to real dies, including the H100's.",
    ),
]
DESIGNS = [
    Section("one-die-or-several", draw=speed_cost_and_energy),
    Section("memory-for-experts", draw=price_of_speed),
    Section("sram-or-hbm", draw=price_of_speed),
    Section("array-size", draw=by_array),
]
PAGES = {
    "peaks": ("Peaks and what is achieved", INTRODUCTION, PEAKS),
    "memory": ("Memory and decode", INTRODUCTION, MEMORY),
    "clusters": ("Networks and large clusters", INTRODUCTION, CLUSTERS),
    "economics": ("Energy, cost and export limits", INTRODUCTION, ECONOMICS),
    "designs": ("Four choices in the design of a chip", DESIGNS_INTRODUCTION, DESIGNS),
}


def markdown_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    names = list(header)
    lines = [names, ["---"] * len(names), *([str(cell) for cell in row] for row in rows)]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def section_text(section: Section, table: pd.DataFrame) -> str:
    study = section.study
    columns = report.columns_of(table)
    listed = (
        table
        if len(table) <= report.MOST_ROWS
        else table[table["feasible"]].drop_duplicates("label")
    )
    points = markdown_table(
        report.headings_of(columns),
        (report.cells_of(point, columns) for point in listed.to_dict("records")),
    )
    claims = report.claim_rows(table)
    parts = [
        f"## {table.attrs['description']}",
        f"    ridgesim sweep {study}",
        markdown_table(["", "Published", "Simulated", "Difference", "Source"], claims)
        if claims
        else "",
        paragraph(table.attrs["note"]),
        paragraph(f"**What is independent.** {section.independence}")
        if section.independence
        else "",
        f"![{study}](charts/{study}.svg)",
        f"<details><summary>The points</summary>\n\n{points}\n\n</details>",
    ]
    return "\n\n".join(filter(None, parts))


def pages() -> Iterator[tuple[Path, str, list[tuple[Section, pd.DataFrame]]]]:
    """Each page's path and text, with the tables that its charts are drawn from."""
    for name, (title, introduction, sections) in PAGES.items():
        with warnings.catch_warnings(action="ignore", category=ridgesim.SimulationWarning):
            tables = [
                (section, ridgesim.sweep(section.study, progress=False)) for section in sections
            ]
        head = f"# {title}\n\n{introduction}"
        yield (
            RESULTS / f"{name}.md",
            "\n\n".join([head, *(section_text(own, table) for own, table in tables)]) + "\n",
            tables,
        )


def main() -> None:
    (RESULTS / "charts").mkdir(parents=True, exist_ok=True)
    for path, text, tables in pages():
        path.write_text(text)
        for section, table in tables:
            plots.save(section.draw(table), RESULTS / "charts" / f"{section.study}.svg")


if __name__ == "__main__":
    main()
