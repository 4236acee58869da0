"""Estimates the widths of intervals from rows that were left out of the calibration.

The logarithm of a row's error is taken to follow a Student's t, whose variance is its subject's
base plus each doubt's variance times the row's exposure to it. Grade B rows have a further variance
for their own noise, which no interval includes. On a family with no better rows, that noise cannot
be told from the model's error, and all of it counts. The widths are then scaled so that nine in ten
of the grade A rows fall inside, whatever the tails are really like.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from exposure import DOMAIN_OF, DOMAINS, DOUBTS, EXPOSURES, Floats

LEVEL = 0.9
FREEDOM = 4
# These have rows on many chips, stacks and types.
POOLED = ["kernels", "training", "inference"]
# The standard deviations of the priors on a width's logarithm.
POOLED_SPREAD, BASE_SPREAD, DOUBT_SPREAD = 1.0, 1.5, 0.6


@dataclass
class Widths:
    """To either side of a prediction, in the logarithm."""

    bases: dict[str, float]
    doubts: dict[str, float]
    shared: float

    def of(self, rows: pd.DataFrame) -> Floats:
        further = rows[EXPOSURES].to_numpy() @ np.array(
            [self.doubts[doubt] ** 2 for doubt in DOUBTS]
        )
        return np.asarray(np.sqrt(rows["subject"].map(self.bases).to_numpy() ** 2 + further))


def prepared(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows of one source, chip and subject err together, so n of them count as the root of n."""
    block = rows.groupby(["source", "chip", "subject", "grade", "left_out"])["id"].transform("size")
    return rows.assign(
        miss=np.log(rows["measured"] / rows["predicted"]),
        weight=block**-0.5,
        domain=rows["subject"].map(DOMAIN_OF),
        noise=(rows["grade"] != "A") * (1 - rows["family_exposure"]),
    )


def most_likely_scales(
    misses: Floats, exposure: Floats, weights: Floats, prior: Floats, spread: Floats
) -> Floats:
    """One scale for each column of `exposure`, by Fisher scoring under a log-normal prior."""
    logs = np.log(prior)
    for _ in range(200):
        parts = exposure * np.exp(2 * logs)
        variance = parts.sum(axis=1)
        shares = parts / variance[:, None]
        squares = misses**2 / variance
        pull = weights * ((FREEDOM + 1) * squares / (FREEDOM + squares) - 1)
        slope = shares.T @ pull - (logs - np.log(prior)) / spread**2
        curvature = 2 * FREEDOM / (FREEDOM + 3) * (shares.T * weights) @ shares
        step = np.linalg.solve(curvature + np.diag(spread**-2), slope)
        logs += np.clip(step / 2, -0.5, 0.5)
        if np.abs(step).max() < 1e-3:
            break
    return np.asarray(np.exp(logs))


def weighted_quantile(values: Floats, weights: Floats, share: float) -> float:
    order = np.argsort(values)
    reached = np.cumsum(weights[order]) / weights.sum()
    return float(values[order][np.searchsorted(reached, share)])


def shared_part(rows: pd.DataFrame, scores: Floats) -> float:
    """Of the scores' mean square, what rows on the same chip, stack, type and model kind share."""
    limit = np.quantile(np.abs(scores), 0.95)
    own = rows.assign(score=np.clip(scores, -limit, limit))
    groups = own.groupby(["source", "chip", "software", "dtype", "model_kind", "subject"])["score"]
    own = own.assign(within=groups.transform("var")).dropna(subset=["within"])
    if own.empty:
        return 0
    within, total = own["within"] @ own["weight"], own["score"] ** 2 @ own["weight"]
    return float(np.clip(1 - within / total, 0, 1))


def _domain_widths(rows: pd.DataFrame, subjects: list[str], prior: Floats) -> Widths:
    """`prior` has the scales of a base, of each doubt and of grade B's noise."""
    own = np.column_stack([rows["subject"] == subject for subject in subjects])
    scales = most_likely_scales(
        rows["miss"].to_numpy(),
        np.hstack([own, rows[[*EXPOSURES, "noise"]].to_numpy()]),
        rows["weight"].to_numpy(),
        np.concatenate([np.full(len(subjects), prior[0]), prior[1:]]),
        np.repeat([BASE_SPREAD, DOUBT_SPREAD], [len(subjects), len(prior) - 1]),
    )

    def scaled(factor: float, shared: float) -> Widths:
        bases, doubts = np.split(factor * scales[:-1], [len(subjects)])
        return Widths(
            dict(zip(subjects, bases, strict=True)), dict(zip(DOUBTS, doubts, strict=True)), shared
        )

    best = rows[rows["grade"] == rows["grade"].min()]
    scores = best["miss"].to_numpy() / scaled(1, 0).of(best)
    tail = weighted_quantile(np.abs(scores), best["weight"].to_numpy(), LEVEL)
    return scaled(tail, shared_part(best, scores))


def estimate(rows: pd.DataFrame) -> dict[str, Widths]:
    """For each domain that has any of the `prepared` rows.

    The `POOLED` domains are first estimated together, each in units of its typical error. That is
    the prior of every domain's own widths, and sizes any doubt that its rows never meet.
    """
    typical = {
        str(domain): max(1e-3, own["miss"][own["grade"] == own["grade"].min()].abs().median())
        for domain, own in rows.groupby("domain")
    }
    pool = rows[rows["domain"].isin(POOLED)]
    pooled = most_likely_scales(
        (pool["miss"] / pool["domain"].map(typical)).to_numpy(),
        np.column_stack([np.ones(len(pool)), pool[[*EXPOSURES, "noise"]].to_numpy()]),
        pool["weight"].to_numpy(),
        np.ones(len(DOUBTS) + 2),
        np.full(len(DOUBTS) + 2, POOLED_SPREAD),
    )
    return {
        domain: _domain_widths(rows[rows["domain"] == domain], DOMAINS[domain], pooled * size)
        for domain, size in typical.items()
    }


def cross_validated(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with `low`, `high` and `inside`, under widths estimated without their own source.

    A row whose source is the only one in its domain is not returned.
    """
    scored = []
    for source, block in rows.groupby("source"):
        widths = estimate(rows[rows["source"] != source])
        for domain, own in block.groupby("domain"):
            if domain in widths:
                scored.append(own.assign(reach=np.exp(widths[str(domain)].of(own))))
    table = pd.concat(scored)
    ceiling = np.maximum(table["ceiling"].fillna(np.inf), table["predicted"])
    table["low"] = table["predicted"] / table["reach"]
    table["high"] = np.minimum(table["predicted"] * table["reach"], ceiling)
    return table.assign(inside=table["measured"].between(table["low"], table["high"]))
