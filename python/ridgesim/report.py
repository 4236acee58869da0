"""One self-contained HTML page about a run, a study or a comparison."""

import json
import os
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

import pandas as pd

from . import _core, plots
from ._settings import FilePath
from ._tables import METRICS, html_table, shown, shown_range
from .deployments import Deployments
from .plots.sweeps import naming_columns
from .results import Comparison, Result

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 900px; margin: 2.5rem auto; padding: 0 1rem }
h1 { font-size: 1.35rem; line-height: 1.35; font-weight: 600 }
h2 { font-size: 1.05rem; margin-top: 2.2rem }
figure { margin: 2.2rem 0 } svg { max-width: 100%; height: auto; overflow: visible }
.wide { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0;
         border-bottom: 1px solid #e6e6e6 }
pre { font-size: 12px; overflow-x: auto }
footer, .note { color: #555 } footer { margin-top: 3rem; font-size: 13px }
"""
MOST_ROWS = 40


def _figure(drawn: Any) -> str:
    return f"<figure>{plots.to_svg(drawn)}</figure>"


def _table(title: str, rows: Iterable[Iterable[Any]], header: Iterable[str] = ()) -> str:
    return (
        f"{f'<h2>{escape(title)}</h2>' if title else ''}<div class='wide'>"
        f"{html_table(rows, header)}</div>"
    )


def _notes(notes: Iterable[str]) -> str:
    return "".join(f"<p class='note'>{escape(note)}</p>" for note in notes if note)


def _run_parts(result: Result) -> Iterator[str]:
    data = result.to_dict()
    changed = " ".join(f"{key}={value}" for key, value in result._inputs.settings)
    yield _table("", ([("changed", changed)] if changed else []) + result._rows()) + _notes(
        data["warnings"]
    )
    if result.fits:
        if serving := data.get("serving"):
            spreads = {
                "first token": serving["ttft_s"],
                "each later token": serving["tpot_s"],
                "whole request": serving["latency_s"],
            }
            yield _table(
                "Latency",
                (
                    [name, *(shown("time_s", time) for time in own.values())]
                    for name, own in spreads.items()
                    if own
                ),
                ["", *serving["ttft_s"]],
            )
            yield _figure(plots.latency(result)) + _figure(plots.queue(result))
            if serving["curve"]:
                yield _figure(plots.serving_curve(result))
        for phase in data["phases"] if len(data.get("phases", [])) > 1 else [None]:
            yield _figure(plots.waterfall(result, phase))
        yield _figure(plots.roofline(result)) + _figure(plots.operators(result))
        if data["sensitivity"]:
            yield _figure(plots.sensitivity(result))
        if result.kind == "train" and result.plan["pp"] > 1:
            yield _figure(plots.timeline(result))
        yield _figure(plots.energy(result))
    yield _figure(plots.memory(result))
    inputs = escape("---\n".join(result._inputs.yaml()))
    yield (
        f"<details><summary>The machine and the workload, in full</summary><pre>{inputs}</pre>"
        "</details>"
    )


def columns_of(table: pd.DataFrame) -> list[str]:
    """What names a study's points, and the results that it asks about."""
    about = table.attrs
    usual = ["time_s", "tokens_per_s", "mfu", "memory_total_bytes"]
    if about.get("kind") == "scale":
        return ["chips", *usual, *(["efficiency"] if "efficiency" in table else [])]
    if about.get("kind") == "search":
        return usual + naming_columns(table)
    asked = [aim["metric"] for aim in about.get("objectives", [])] + [
        name for name in METRICS if any(rule.startswith(name) for rule in about.get("require", []))
    ]
    return list(
        dict.fromkeys(
            naming_columns(table)
            + [name for name in about.get("show") or [*asked, "time_s", "mfu"] if name in table]
        )
    )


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


def _study_finding(table: pd.DataFrame) -> str:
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
        f"{'highest' if aim['maximize'] else 'lowest'} {aim['metric']} is "
        f"{shown(aim['metric'], best[aim['metric']])}{f', with {where}' if where else ''}."
    )


def _study_parts(table: pd.DataFrame) -> Iterator[str]:
    about = table.attrs
    if table.empty:
        return
    if about.get("published"):
        yield _table("", claim_rows(table), ["", "published", "simulated", "difference", "source"])
    yield _notes(
        [
            about.get("note", ""),
            *about.get("warnings", []),
            "Constraints: " + ", ".join(about["require"]) if about.get("require") else "",
        ]
    )
    ranked = _ranked(table)
    if not ranked.empty and about.get("kind") != "search":
        yield _figure(
            plots.scaling(table) if about.get("kind") == "scale" else plots.overview(table)
        )
    title, listed = "The points", table
    if len(table) > MOST_ROWS and len(about.get("objectives", [])) > 1:
        front = ranked[ranked["pareto"]]
        title, listed = "Along the Pareto front", front.iloc[:: 1 + len(front) // MOST_ROWS]
    elif len(table) > MOST_ROWS and about.get("kind") != "scale":
        title, listed = "The best points", ranked.head(MOST_ROWS)
    columns = columns_of(table)
    header = [*(name.removeprefix("plan.") for name in columns), "bound, or reason"]
    points = listed.to_dict("records")
    rows = [cells_of(point, columns) for point in points]
    if metric := next((name for name in columns if f"{name}_low" in table), None):
        place = columns.index(metric) + 1
        header.insert(place, "its 90% interval")
        for point, cells in zip(points, rows, strict=True):
            cells.insert(place, shown_range(point, metric) if point["fits"] else "-")
    yield _table(title, rows, header)
    if reasons := table["reason"][table["reason"] != ""].value_counts().head(8).to_dict():
        yield _table("Infeasible", ((f"{count:,}", reason) for reason, count in reasons.items()))


def _comparison_parts(comparison: Comparison) -> Iterator[str]:
    labels = {
        "useful_tokens_per_s": "tokens/s",
        "power_w": "power of all, at the wall",
        "rent_usd_per_hour": "rent of a chip, an hour",
    }
    keys = [
        "machine",
        "chips",
        "useful_tokens_per_s",
        "bound",
        "power_w",
        "rent_usd_per_hour",
        "trust",
    ]
    sides = (comparison.a, comparison.b)
    rows = []
    for key in keys:
        rows.append([labels.get(key, key), *(shown(key, side.get(key)) for side in sides)])
        if all(side["fits"] and key in side.get("interval", {}) for side in sides):
            rows.append(["its 90% interval", *(shown_range(side, key) for side in sides)])
    yield _table("", rows, ["", "A", "B"]) + _notes(comparison.warnings)
    if comparison.ratio["total"] is not None:
        yield _figure(plots.factors(comparison))


def _deployment_parts(found: Deployments) -> Iterator[str]:
    data = found.to_dict()
    columns = {
        "machine": "machine",
        "label": "deployment",
        "chips": "chips",
        "tokens_per_s_per_user": "tokens/s a user",
        "tokens_per_s_per_chip": "tokens/s a chip",
        "ttft_p90_s": "first token at p90",
        "usd_per_million_tokens": "a million tokens",
        "joules_per_token": "a token",
    }

    def table(title: str, points: list[dict[str, Any]]) -> str:
        rows = (
            [
                *(shown(key, point[key]) for key in columns),
                "" if point["meets_target"] else "misses",
            ]
            for point in points
        )
        return _table(title, rows, [*columns.values(), "target"])

    if found.best:
        keys = " ".join(f"{key}={value}" for key, value in found.best["settings"].items())
        yield _table("", [*found._rows(), ("keys for run", keys)])
    yield _notes(data["warnings"])
    if len(data["machines"]) > 1:
        yield table(
            "The best on each machine", [own["best"] for own in data["machines"] if own["best"]]
        )
        yield _notes(
            f"{own['machine']}: {own['reason']}" for own in data["machines"] if own["reason"]
        )
    if data["frontier"]:
        yield _figure(plots.frontier(found)) + table("The frontier", data["frontier"])
    if "launch" in data:
        yield f"<h2>Launch commands</h2><pre>{escape(data['launch'])}</pre>"


Subject = Result | Comparison | Deployments | pd.DataFrame


def to_html(subject: Subject) -> str:
    """The page. Its charts are inline SVG, and it has no scripts and fetches nothing."""
    if not isinstance(subject, Subject):
        raise TypeError("a report is of what run, compare, deploy, scale, search or sweep returned")
    if isinstance(subject, pd.DataFrame) and "factors" in subject.attrs:
        subject = Comparison(json.dumps(subject.attrs))
    if isinstance(subject, pd.DataFrame) and "frontier" in subject.attrs:
        subject = Deployments(json.dumps(subject.attrs))
    if isinstance(subject, pd.DataFrame):
        finding, parts = _study_finding(subject), _study_parts(subject)
    elif isinstance(subject, Deployments):
        finding, parts = subject.finding, _deployment_parts(subject)
    else:
        finding, parts = (
            subject.finding,
            _run_parts(subject) if isinstance(subject, Result) else _comparison_parts(subject),
        )
    return (
        "<!doctype html><html lang='en'><meta charset='utf-8'><meta name='viewport' "
        "content='width=device-width, initial-scale=1'>"
        f"<link rel='icon' href='data:,'><title>ridgesim report</title><style>{_STYLE}</style>"
        f"<h1>{escape(finding)}</h1>{''.join(parts)}<footer>Simulated by ridgesim "
        f"{_core.version()}. Energy and prices are modelled from the parts.</footer></html>"
        "\n"
    )


def write(subject: Subject, path: FilePath = "report.html") -> None:
    """Writes the page about a result, a comparison, deployments or a study's table."""
    _core.write_file(os.fspath(path), to_html(subject))
