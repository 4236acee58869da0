"""What a report says about a sweep, a design, a search or a scaling curve."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from . import _core, plots
from ._html import figure, notes, section
from ._tables import METRICS, shown, shown_range
from ._words import label_of
from .plots._columns import naming_columns
from .plots.fronts import front_of

MOST_ROWS = 40


def columns_of(table: pd.DataFrame) -> list[str]:
    """What names a study's points, and the results that it asks about."""
    about = table.attrs
    usual = ["time_s", "tokens_per_s", "mfu", "memory_total_bytes"]
    if about.get("kind") == "scale":
        return ["chips", *usual, *(["efficiency"] if "efficiency" in table else [])]
    if about.get("kind") == "search":
        return usual + naming_columns(table)
    aims = [aim["metric"] for aim in about.get("objectives", [])]
    limited = [
        name for name in METRICS if any(rule.startswith(name) for rule in about.get("require", []))
    ]
    results = about.get("show") or [*aims, *limited, "time_s", "mfu"]
    names = naming_columns(table)
    # After many keys, the objectives would be off the screen.
    first = [name for name in aims if name in results] if len(names) > 3 else []
    return [name for name in dict.fromkeys([*first, *names, *results]) if name in table]


def headings_of(columns: list[str]) -> list[str]:
    """Results in words, and each key as the end of it that no other column shares."""

    def end_of(key: str) -> str:
        path = key.split(".")
        ends = (
            ".".join(path[-count:]) for count in range(1 if path[0] == "plan" else 2, len(path))
        )
        others = [f".{other}" for other in columns if other != key]
        return next(
            (end for end in ends if not any(own.endswith(f".{end}") for own in others)), key
        )

    return [*(label_of(end_of(column)) for column in columns), "bound, or reason"]


def cells_of(point: dict[Any, Any], columns: list[str]) -> list[str]:
    """A point that does not fit has sizes, but no speed."""
    known = [
        name
        for name in columns
        if point["fits"] or name not in METRICS or name.startswith(("memory_", "area_"))
    ]
    return [shown(name, point[name]) if name in known else "-" for name in columns] + [
        point["reason"] or point.get("bound") or ""
    ]


def claim_rows(table: pd.DataFrame) -> list[list[str]]:
    """Each published figure, the simulated one, their difference, and the source."""
    return [
        [
            claim["label"],
            claim["published_text"],
            claim["simulated_text"],
            f"{claim['simulated'] / claim['published'] - 1:+z.0%}"
            if claim["published"] and claim["simulated"]
            else "",
            claim["source"],
        ]
        for claim in table.attrs.get("published", [])
    ]


def _ranked(table: pd.DataFrame) -> pd.DataFrame:
    aim = table.attrs.get("objectives", [{"metric": "tokens_per_s", "maximize": True}])[0]
    if aim["metric"] not in table:
        return table.iloc[:0]
    return (
        table[table["reason"] == ""]
        .dropna(subset=[aim["metric"]])
        .sort_values(aim["metric"], ascending=not aim["maximize"], kind="stable")
    )


def study_finding(table: pd.DataFrame) -> str:
    about = table.attrs
    name = about.get("name", "This study")
    if len(table) < about.get("size", 0):
        name += f" (only {len(table):,} of its {about['size']:,} points)"
    ranked = _ranked(table) if len(table) else table
    if ranked.empty:
        return f"{name}: none of the {len(table):,} points is feasible and has the objective."
    best = ranked.iloc[0]
    if about.get("kind") == "scale":
        first, last = ranked.sort_values("chips").iloc[[0, -1]].to_dict("records")
        speedup = last["tokens_per_s"] / first["tokens_per_s"]
        text = (
            f"{name}: {last['chips']:,} chips give {speedup:.3g} times the throughput of "
            f"{first['chips']:,}, an efficiency of "
            f"{speedup * first['chips'] / last['chips']:.0%}."
        )
        if speedup * first["chips"] > 1.05 * last["chips"]:
            text += " That is above 100% because the smallest size needs a slower plan to fit."
        bend = about.get("bend")
        return text + (
            f" The curve bends most at {bend['chips']:,}, because of "
            f"{_core.explain(bend['cause'])}."
            if bend
            else ""
        )
    if about.get("kind") == "search":
        best = table.iloc[0]
        plan = ", ".join(
            f"{key} {best[f'plan.{key}']}"
            for key in ("tp", "cp", "pp", "dp", "ep")
            if best[f"plan.{key}"] > 1
        )
        return (
            f"{name}: the best plan is {plan or 'one chip'}, at "
            f"{shown('tokens_per_s', best['tokens_per_s'])} tokens a second."
        )
    if about.get("published"):
        return str(about.get("description") or name)
    aim = about.get("objectives", [{"metric": "tokens_per_s", "maximize": True}])[0]
    where = ", ".join(
        f"{key} {shown(key, best[key])}" for key in naming_columns(table) if not pd.isna(best[key])
    )
    return (
        f"{name}: of {len(ranked):,} feasible points, the "
        f"{'highest' if aim['maximize'] else 'lowest'} {label_of(aim['metric'])} is "
        f"{shown(aim['metric'], best[aim['metric']])}{f', with {where}' if where else ''}."
    )


def _reach_text(reach: dict[str, Any]) -> str:
    if "choices" in reach:
        return ", ".join(reach["choices"])
    return " to ".join(dict.fromkeys([reach["low"], reach["high"]]))


def _lead_text(start: dict[str, Any]) -> str:
    if not start.get("ratio"):
        return ""
    low, high = start["interval"]
    verdict = "larger than" if start["lead_survives"] else "within"
    reason = start["point"].get("reason")
    return (
        f"The best design's objective is {start['ratio']:.2f} times the starting chip's, with a "
        f"90% interval of {low:.2f} to {high:.2f}. "
        + (f"The lead is {verdict} the prediction's error." if low < high else "")
        + (f" The starting chip itself is infeasible ({reason})." if reason else "")
    )


def _mix_parts(about: dict[Any, Any]) -> Iterator[str]:
    metric = about["objectives"][0]["metric"]
    yield notes(
        [
            "A figure is the weighted geometric mean over the workloads of the mix. One that is "
            "only constrained is that of the worst workload."
        ]
    )
    rows = (
        [own["label"], f"{own['weight']:.1%}", shown(metric, run.get(metric)), run["bound"]]
        for own, run in zip(about["mix"], about["best"]["runs"], strict=True)
    )
    yield section("The mix, on the best design", rows, ["", "weight", label_of(metric), "bound"])


def _design_parts(about: dict[Any, Any]) -> Iterator[str]:
    """The best design against the starting chip, and what holds it where it is."""
    if not (best := about.get("best")):
        yield notes([about["nearest"]["text"]] if about.get("nearest") else [])
        return
    start = about.get("start") or {}
    if len(about["mix"]) > 1:
        yield from _mix_parts(about)
    if not (explanation := about.get("explanation")):
        return
    yield notes([_lead_text(start)])
    if explanation["missed_gain"] > 0.002:
        gain = f"{explanation['missed_gain']:.1%}"
        yield notes([f"The search had not converged: a design that is {gain} better was seen."])
    before, after = start.get("values", {}), best["settings"]
    keys = (
        [own["key"], before.get(own["key"], "-"), after[own["key"]], _reach_text(own)]
        for own in explanation["keys"]
    )
    yield section("The best design", keys, ["", "start", "design", "within 1%"])
    limits = [
        [
            own["constraint"],
            shown(own["metric"], own["value"]),
            "yes" if own["binds"] else "no",
            shown(own["metric"], own["relaxed_limit"]),
            f"{own['gain']:.1%}",
        ]
        for own in explanation["constraints"]
    ]
    if limits:
        yield section("Constraints", limits, ["", "design", "binds", "10% looser", "would gain"])


def study_parts(table: pd.DataFrame) -> Iterator[str]:
    about = table.attrs
    if table.empty:
        return
    if about.get("published"):
        yield section("", claim_rows(table), ["", "published", "simulated", "difference", "source"])
    yield notes(
        [
            about.get("note", ""),
            *about.get("warnings", []),
            "Constraints: " + ", ".join(about["require"]) if about.get("require") else "",
        ]
    )
    if about.get("kind") == "design":
        yield from _design_parts(about)
    ranked = _ranked(table)
    if not ranked.empty and about.get("kind") != "search":
        yield figure(
            plots.scaling(table) if about.get("kind") == "scale" else plots.overview(table)
        )
    title, listed = "The points", table
    if len(table) > MOST_ROWS and len(about.get("objectives", [])) > 1:
        front = front_of(ranked)
        title, listed = "Along the Pareto front", front.iloc[:: 1 + len(front) // MOST_ROWS]
    elif len(table) > MOST_ROWS and about.get("kind") != "scale":
        title, listed = "The best points", ranked.head(MOST_ROWS)
    columns = columns_of(table)
    header = headings_of(columns)
    points = listed.to_dict("records")
    rows = [cells_of(point, columns) for point in points]
    if metric := next((name for name in columns if f"{name}_low" in table), None):
        place = columns.index(metric) + 1
        header.insert(place, "its 90% interval")
        for point, cells in zip(points, rows, strict=True):
            cells.insert(place, shown_range(point, metric) if point["fits"] else "-")
    if len(about.get("objectives", [])) > 1:
        on_front = set(front_of(table)["point"])
        header.insert(0, "on the front")
        for point, cells in zip(points, rows, strict=True):
            cells.insert(0, "yes" if point["point"] in on_front else "")
    if rows:
        yield section(title, rows, header)
    if reasons := table["reason"][table["reason"] != ""].value_counts().head(8).to_dict():
        yield section("Infeasible", ((f"{count:,}", reason) for reason, count in reasons.items()))
