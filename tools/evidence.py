"""The text of the files in arch/validation, from which each run says how far to trust it."""

from collections.abc import Iterable

import pandas as pd
from exposure import DOMAINS, DOUBTS, coverage_of
from measured import grade_a, mean_error
from targets import NODE
from widths import Widths

ERRORS = """\
# Written by `./dev results`, for the line in which each run says how far to trust it. No prediction
# reads it. Each is the mean absolute error, the rows, their grade, and the most chips among them.
"""
INTERVALS = """\
# Written by `./dev results`, for each run's 90% intervals. No prediction reads it. Each domain
# lists what its grade A rows cover. A width is to either side, in the natural logarithm.
"""


def _record(key: str, rows: pd.DataFrame) -> str:
    best = rows[rows["grade"] == rows["grade"].min()]
    cells = f"{mean_error(best):.3f}, {len(best)}, {best['grade'].iloc[0]}, {best['chips'].max()}"
    return f"{key}: [{cells}]\n"


def _timed(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["domain"].isin(["kernels", "training", "inference"])]


def errors_text(rows: pd.DataFrame, left: pd.DataFrame) -> str:
    """For each chip and family, its grade A rows where it has any."""
    timed = _timed(rows).dropna(subset=["predicted"])
    text = ERRORS
    for prefix, column in (("chips", "chip"), ("families", "family")):
        for (name, job), own in timed.groupby([column, "job"]):
            text += _record(f"{prefix}.{name!s}.{job!s}", own)
    unseen = _timed(grade_a(left))
    # The node's own kernels were calibrated, so its steps are easier than a new source's.
    unseen = unseen[(unseen["source"] != NODE) | (unseen["job"] != "train")]
    for job, own in unseen[unseen["left_out"].isin(["source", "row"])].groupby("job"):
        text += _record(f"left_out.{job!s}", own)
    return text


def _listed(names: Iterable[str]) -> str:
    return f"[{', '.join(names)}]"


def intervals_text(rows: pd.DataFrame, widths: dict[str, Widths]) -> str:
    families = rows.groupby("chip")["family"].first()
    lines = ["family_of:", *(f"  {chip}: {family}" for chip, family in families.items())]
    for domain in DOMAINS:
        covered = coverage_of(rows, domain)
        most_chips = ", ".join(f"{family}: {most}" for family, most in covered.most_chips.items())
        lines += [
            f"{domain}:",
            f"  chips: {_listed(covered.chips)}",
            f"  most_chips: {{{most_chips}}}",
            f"  stacks: {_listed(covered.stacks)}",
            f"  dtypes: {_listed(covered.dtypes)}",
            f"  models: {_listed(covered.models)}",
            f"  shared: {widths[domain].shared:.2f}",
        ]
    lines.append("widths:")
    for domain, subjects in DOMAINS.items():
        own = widths[domain]
        doubts = ", ".join(f"{doubt}: {own.doubts[doubt]:.3f}" for doubt in DOUBTS)
        for subject in subjects:
            lines += [f"  {subject}: {{base: {own.bases[subject]:.3f},", f"    {doubts}}}"]
    return INTERVALS + "\n".join(lines) + "\n"
