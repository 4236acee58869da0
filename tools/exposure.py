"""What a set of measured rows covers, and how far other rows lie outside it.

This mirrors sim/study/evidence.cpp, so that a row can be judged against the evidence that is left
once its own source or chip has been taken away.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import numpy.typing as npt
import pandas as pd
import ridgesim

Floats = npt.NDArray[np.float64]

DOUBTS = ["design", "family", "architecture", "stack", "dtype", "model", "scale"]
# Their columns in a table of rows, which has labels of some of the same names.
EXPOSURES = [f"{doubt}_exposure" for doubt in DOUBTS]
DOMAINS = {
    "kernels": ["gemm", "attention", "mla", "moe", "vector"],
    "collectives": ["collective"],
    "training": ["step"],
    "inference": ["prefill", "batch", "serving", "first_token"],
    "power": ["power", "kernel_power"],
    "memory": ["tensors", "reserved", "cache", "weights", "working_memory"],
}
DOMAIN_OF = {subject: domain for domain, subjects in DOMAINS.items() for subject in subjects}


@dataclass
class Coverage:
    """What one domain's grade A rows cover."""

    chips: list[str]
    most_chips: dict[str, int]
    stacks: list[str]
    dtypes: list[str]
    models: list[str]


def coverage_of(known: pd.DataFrame, domain: str) -> Coverage:
    rows = known[(known["grade"] == "A") & known["subject"].isin(DOMAINS[domain])]
    return Coverage(
        chips=sorted(rows["chip"].unique()),
        most_chips={str(name): int(own.max()) for name, own in rows.groupby("family")["chips"]},
        stacks=sorted(rows["software"].unique()),
        dtypes=sorted({*rows["dtype"].unique(), *rows["weight_dtype"].unique()}),
        models=sorted(rows["model_kind"].unique()),
    )


@cache
def design_of(chip: str) -> Floats:
    return np.array(list(ridgesim.Machine(chip).info["design"].values()))


def distances(designs: Floats, other: Floats) -> Floats:
    """In doublings. A part that only one side has counts as two."""
    with np.errstate(divide="ignore", invalid="ignore"):
        doublings = np.where(designs == other, 0, np.log2(designs / other))
    return np.asarray(np.linalg.norm(np.where(np.isfinite(doublings), doublings, 2), axis=1))


def exposure_at(doublings: Floats) -> Floats:
    return doublings**2 / (1 + doublings)


def _of_family(rows: pd.DataFrame, known: pd.DataFrame, domain: str, family: str) -> pd.DataFrame:
    covered = coverage_of(known, domain)
    has_family = family in covered.most_chips
    has_kernels = family in coverage_of(known, "kernels").most_chips
    relatives = set(known["chip"][known["family"] == family].unique())
    designs = np.array(rows["design"].tolist())
    apart = [
        distances(designs, design_of(chip))
        for chip in (relatives & set(covered.chips) if has_family else relatives)
    ]
    most_chips = covered.most_chips.get(family, max(covered.most_chips.values(), default=1))
    beyond = np.log2(np.maximum(1.0, rows["chips"].to_numpy() / most_chips))
    types = rows["dtype"].isin(covered.dtypes) & rows["weight_dtype"].isin(covered.dtypes)
    return (
        pd.DataFrame(
            {
                "design": exposure_at(np.min(apart, axis=0)) if apart else 0,
                "family": not has_family,
                "architecture": not has_family and not has_kernels,
                "stack": ~rows["software"].isin(covered.stacks),
                "dtype": ~types,
                "model": ~rows["model_kind"].isin(covered.models),
                "scale": 0 if domain == "kernels" else exposure_at(beyond),
            },
            index=rows.index,
        )
        .astype(float)
        .add_suffix("_exposure")
    )


def exposures(rows: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """A column for each doubt: how far each of `rows` lies outside what `known` covers."""
    groups = rows.groupby([rows["subject"].map(DOMAIN_OF), "family"])
    parts = (_of_family(own, known, str(key[0]), str(key[1])) for key, own in groups)
    return pd.concat(parts).loc[rows.index]


def left_out_exposures(rows: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """The same, where the evidence lacks whatever each row's calibration lacked.

    `left_out` names the column whose value was held back. Leaving out a model, or a fifth
    of the rows, takes no chip or stack away. Nor does leaving out a subject's only source, since
    its rows are all that shows the subject's base error.
    """
    labels = "grade subject source chip family software dtype weight_dtype model_kind chips"
    known = known[labels.split()].drop_duplicates()
    parts = []
    sources = known[known["grade"] == "A"].groupby("subject")["source"].nunique()
    alone = rows["left_out"].eq("source") & rows["subject"].map(sources).eq(1)
    for column, own in rows.groupby(rows["left_out"].mask(alone, "row")):
        if column in ("source", "chip", "family"):
            for value, block in own.groupby(str(column)):
                parts.append(exposures(block, known[known[str(column)] != value]))
        else:
            parts.append(exposures(own, known))
    return pd.concat(parts).loc[rows.index]
