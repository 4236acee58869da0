"""The tables of results/accuracy.md, other than that of the targets."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator

import pandas as pd
from claims import markdown_table
from exposure import DOMAINS, DOUBTS
from measured import grade_a, is_verdict, mean_error, percent
from stages import ROOT
from widths import Widths


def wrapped(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def by_kind(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each measured column of each table, named by the table alone if it has only one."""
    sized = rows[~is_verdict(rows)]
    columns = rows.groupby("table")["metric"].nunique()
    return {
        f"{table}, {metric}" if columns[str(table)] > 1 else str(table): own
        for (table, metric), own in sized.groupby(["table", "metric"], sort=False)
    }


def _grades(
    rows: pd.DataFrame, columns: Iterable[str] = ("predicted", "roofline")
) -> Iterator[str]:
    for grade in "AB":
        own = rows[rows["grade"] == grade]
        yield str(len(own) or "-")
        yield from (percent(mean_error(own, column)) for column in columns)


def group_rows(rows: pd.DataFrame) -> Iterator[list[str]]:
    """All the rows, and then each chip and source: the count and both errors, for each grade."""
    yield ["all", *_grades(rows)]
    for by in ("chip", "source"):
        yield from ([f"{by} {name}", *_grades(own)] for name, own in rows.groupby(by))


def details(kind: str, rows: pd.DataFrame) -> str:
    table = markdown_table(
        ["Rows", "Grade A", "Error", "Roofline", "Grade B", "Error", "Roofline"], group_rows(rows)
    )
    best = grade_a(rows)
    worst = best.loc[best["error"].abs().nlargest(3).index].to_dict("records")
    cases = ", ".join(f"{row['id']} on {row['chip']} ({row['error']:+.0%})" for row in worst)
    note = "\n\n" + wrapped(f"The worst grade A rows: {cases}.") if cases else ""
    return f"### {kind}\n\n{table}{note}"


def summary(rows: pd.DataFrame) -> str:
    lines = []
    for kind, own in by_kind(rows).items():
        best = grade_a(own)
        errors = best["error"].abs()
        shares = [
            *(errors.mean(), errors.median(), errors.quantile(0.9)),
            *(mean_error(best[~best["assumed"]]), mean_error(best, "roofline")),
            mean_error(own[own["grade"] == "B"]),
        ]
        lines.append([kind, f"{len(best):,}", *(percent(float(share)) for share in shares)])
    header = [
        "Kind",
        "Grade A rows",
        "Mean",
        "Median",
        "90th",
        "None assumed",
        "Roofline",
        "Grade B",
    ]
    unfit = " and ".join(
        f"{(~own['fits']).sum()} of the {len(own)} {domain} runs"
        for domain in ("training", "inference")
        for own in [rows[rows["domain"] == domain]]
    )
    note = (
        "Every run that was timed must have fit in the real chips' memory. "
        f"ridgesim wrongly predicts that {unfit} run out of memory."
    )
    return f"{markdown_table(header, lines)}\n\n{wrapped(note)}"


def left_out_sources(left: pd.DataFrame) -> str:
    chosen = left[~is_verdict(left) & left["left_out"].isin(["source", "model"])]
    lines = [
        [str(domain), str(source), str(how), *_grades(own, ["predicted"])]
        for (domain, source, how), own in chosen.groupby(["domain", "source", "how"])
    ]
    return markdown_table(["Kind", "Source", "How", "Grade A", "Error", "Grade B", "Error"], lines)


def left_out_chips(left: pd.DataFrame, rows: pd.DataFrame) -> str:
    lines = []
    for (chip, how), own in left[left["left_out"].isin(["chip", "family"])].groupby(
        ["chip", "how"]
    ):
        products = own[own["table"] == "gemm"]
        products = products[products["grade"] == products["grade"].min()]
        errors = products, rows.loc[products.index], grade_a(own[own["table"] != "gemm"])
        cells = [str(chip), str(how), f"{len(products)} of grade {products['grade'].min()}"]
        lines.append([*cells, *(percent(mean_error(part)) for part in errors)])
    header = ["Chip", "From", "Products", "Error", "With its own constants", "Other kernels"]
    return markdown_table(header, lines)


def coverage(scored: pd.DataFrame) -> str:
    lines = []
    for domain in DOMAINS:
        cells = [domain]
        for grade in "AB":
            own = scored[(scored["domain"] == domain) & (scored["grade"] == grade)]
            spread = f"{(own['high'] / own['low']).median():.2f}" if len(own) else "-"
            cells += [f"{len(own):,}" if len(own) else "-", percent(own["inside"].mean()), spread]
        lines.append(cells)
    each = ["Inside", "High over low"]
    return markdown_table(["Kind", "Grade A", *each, "Grade B", *each], lines)


def widths_table(widths: dict[str, Widths]) -> str:
    def factor(width: float) -> str:
        return f"{math.exp(width):.2f}"

    lines = [
        [
            domain,
            ", ".join(f"{subject} {factor(base)}" for subject, base in own.bases.items()),
            *(factor(own.doubts[doubt]) for doubt in DOUBTS),
            f"{own.shared:.0%}",
        ]
        for domain in DOMAINS
        for own in [widths[domain]]
    ]
    return markdown_table(["Kind", "Base", *map(str.capitalize, DOUBTS), "Shared"], lines)


def calibrated_constants() -> str:
    counts = {
        path.stem: len(re.findall(r"# fitted$", path.read_text(), re.MULTILINE))
        for path in sorted(ROOT.glob("arch/*/*.yaml"))
    }
    listed = ", ".join(f"{name} {count}" for name, count in counts.items() if count)
    return wrapped(
        f"The presets hold {sum(counts.values())} calibrated constants. "
        f"The count in each preset is: {listed}."
    )
