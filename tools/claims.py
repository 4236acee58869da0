"""Writes the pages of results/ that reproduce public claims, from the studies in workloads/."""

import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import ridgesim
from ridgesim import plots, report

RESULTS = Path(__file__).resolve().parent.parent / "results"
Drawing = Callable[[pd.DataFrame], Any]


@dataclass
class Section:
    study: str
    draw: Drawing = plots.overview


def one_run(draw: Callable[[ridgesim.Result], Any], machine: str, workload: str) -> Drawing:
    return lambda _: draw(ridgesim.run(machine, workload))


def fewest_chips(table: pd.DataFrame) -> Any:
    fewest = table[table["feasible"]].drop_duplicates("label")
    fewest.attrs["keys"] = []
    return plots.bars(fewest, "chips")


PAGES = {
    "peaks": (
        "Peaks and what is achieved",
        [
            Section(
                "marketed-to-achieved",
                one_run(plots.waterfall, "llama3-cluster", "llama-3.1-405b-pretrain"),
            ),
            Section("many-tflops"),
            Section("why-tensor-units", lambda table: plots.bars(table, "ttft_s")),
            Section("matrix-products"),
        ],
    ),
    "memory": (
        "Memory and decode",
        [
            Section("training-state", fewest_chips),
            Section("memory-cliff", lambda table: plots.bars(table, "cache_tokens")),
            Section("decode-waits"),
            Section("b200-against-h100", lambda table: plots.bars(table, "tokens_per_s_per_user")),
            Section("thirty-times"),
        ],
    ),
    "clusters": (
        "Networks and large clusters",
        [
            Section("interconnect"),
            Section(
                "large-clusters", lambda table: plots.lines(table, "chips", "goodput", "label")
            ),
            Section("torus-shapes"),
        ],
    ),
    "economics": (
        "Energy, cost and export limits",
        [
            Section("training-bill"),
            Section("power"),
            Section("kinds-of-accelerator"),
            Section("rent-or-buy"),
            Section("export-limits"),
            Section("export-cap"),
        ],
    ),
}


def markdown_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    names = list(header)
    lines = [names, ["---"] * len(names), *([str(cell) for cell in row] for row in rows)]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def section_text(study: str, table: pd.DataFrame) -> str:
    columns = report.columns_of(table)
    listed = (
        table
        if len(table) <= report.MOST_ROWS
        else table[table["feasible"]].drop_duplicates("label")
    )
    points = markdown_table(
        [*columns, "bound, or reason"],
        (report.cells_of(point, columns) for point in listed.to_dict("records")),
    )
    claims = report.claim_rows(table)
    parts = [
        f"## {table.attrs['description']}",
        f"    ridgesim sweep {study}",
        markdown_table(["", "Published", "Simulated", "Difference", "Source"], claims)
        if claims
        else "",
        textwrap.fill(table.attrs["note"], 100, break_on_hyphens=False),
        f"![{study}](charts/{study}.svg)",
        f"<details><summary>The points</summary>\n\n{points}\n\n</details>",
    ]
    return "\n\n".join(filter(None, parts))


def pages() -> Iterator[tuple[Path, str, list[tuple[Section, pd.DataFrame]]]]:
    """Each page's path and text, with the tables that its charts are drawn from."""
    for name, (title, sections) in PAGES.items():
        with warnings.catch_warnings(action="ignore", category=ridgesim.SimulationWarning):
            tables = [
                (section, ridgesim.sweep(section.study, progress=False)) for section in sections
            ]
        head = (
            f"# {title}\n\nWritten by `./dev results`. Each study can be run by name and "
            "changed with `KEY=VALUE`. A published\nfigure is only printed beside a result, "
            "and never feeds one."
        )
        yield (
            RESULTS / f"{name}.md",
            "\n\n".join([head, *(section_text(own.study, table) for own, table in tables)]) + "\n",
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
