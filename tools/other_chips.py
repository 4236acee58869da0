"""Predicts each chip's kernels with constants that come from another chip of the same maker."""

import re
from collections.abc import Iterator
from typing import Any

import pandas as pd
import ridgesim
from exposure import design_of, distances
from left_out import Calibrator
from stages import ROOT


def lineage(chip: str) -> list[str]:
    """The text of a chip's preset, and of each that it extends. The last is its maker's."""
    texts = []
    name: str | None = chip
    while name and (path := next(ROOT.glob(f"arch/[cf]*/{name}.yaml"), None)):
        texts.append(path.read_text())
        parent = re.search(r"^extends: (\S+)", texts[-1], re.MULTILINE)
        name = parent[1] if parent else None
    return texts or [chip]


def carried_constants(chip: str, donor: str) -> dict[str, Any]:
    """The donor's value of every constant that was calibrated for either of them."""
    text = "\n".join(lineage(chip) + lineage(donor))
    keys = set(re.findall(r"^(chip\.\S+):.*# fitted", text, re.MULTILINE))
    # An energy holds for a stated process, and a power limit belongs to the board.
    keys = (keys | {"chip.power.reference_switching_energy"}) - {"chip.power.limit"}
    machine = ridgesim.Machine(donor)
    return {key: machine[key] for key in sorted(keys)}


def nearest(chip: str, others: pd.DataFrame) -> str:
    """Of the chips that have the best documented products, the one most like it."""
    best = sorted(set(others["chip"][others["grade"] == others["grade"].min()]))
    return str(min(best, key=lambda other: distances(design_of(chip)[None], design_of(other))[0]))


def by_chip(calibrator: Calibrator) -> Iterator[pd.DataFrame]:
    """Calibrated on the rest of its family, if that has products as well documented as its own.

    Otherwise the constants of the maker's nearest chip in another family are carried over.
    """
    kernels = calibrator.rows[calibrator.rows["domain"] == "kernels"]
    products = kernels[kernels["table"] == "gemm"]
    makers = {chip: lineage(chip)[-1] for chip in products["chip"].unique()}
    for chip, maker in makers.items():
        own = kernels[kernels["chip"] == chip]
        family = own["family"].iloc[0]
        stages = [stage for stage in calibrator.stages_with(own) if family in stage.presets.split()]
        others = products[products["chip"].ne(chip) & products["chip"].map(makers).eq(maker)]
        siblings = others[
            others.index.isin(calibrator.rows_of(stages).index)
            & (others["family"] == family)
            & (others["grade"] <= products["grade"][products["chip"] == chip].min())
        ]
        strangers = others[others["family"] != family]
        if not siblings.empty:
            given = calibrator.rows_of(stages)
            # A preset that extends the chip is the same part, such as under another power limit.
            same = [name for name in given["chip"].unique() if lineage(chip)[0] in lineage(name)]
            held = calibrator.rows.loc[own.index.union(given.index[given["chip"].isin(same)])]
            if (scored := calibrator.without(held, stages)) is not None:
                how = f"calibrated with {' and '.join(siblings['chip'].unique())}"
                yield scored[scored.index.isin(own.index)].assign(left_out="chip", how=how)
        elif not strangers.empty:
            donor = nearest(chip, strangers)
            scored = calibrator.under(own, carried_constants(chip, donor))
            yield scored.assign(left_out="family", how=f"{donor}'s constants")
