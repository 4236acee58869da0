"""One self-contained HTML page about a run, a study or a comparison."""

import json
import os
from collections.abc import Iterator
from html import escape
from typing import Any

import pandas as pd

from . import _core, plots
from ._html import figure, notes, section
from ._profile_page import profile_parts
from ._settings import FilePath
from ._study_page import (
    MOST_ROWS,
    cells_of,
    claim_rows,
    columns_of,
    headings_of,
    study_finding,
    study_parts,
)
from ._tables import shown, shown_range
from .deployments import Deployments
from .profiles import Diagnosis
from .results import Comparison, Result

__all__ = [
    "MOST_ROWS",
    "Subject",
    "cells_of",
    "claim_rows",
    "columns_of",
    "headings_of",
    "to_html",
    "write",
]

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 900px; margin: 2.5rem auto; padding: 0 1rem }
h1 { font-size: 1.35rem; line-height: 1.35; font-weight: 600 }
h2 { font-size: 1.05rem; margin-top: 2.2rem }
figure { margin: 2.2rem 0 } svg { max-width: 100%; height: auto; overflow: visible }
.wide { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0;
         border-bottom: 1px solid #e6e6e6 }
td:last-child { overflow-wrap: anywhere; min-width: 6em }
pre { font-size: 12px; overflow-x: auto }
footer, .note { color: #555 } footer { margin-top: 3rem; font-size: 13px }
"""


def _run_parts(result: Result) -> Iterator[str]:
    data = result.to_dict()
    changed = " ".join(f"{key}={value}" for key, value in result._inputs.settings)
    yield section("", ([("changed", changed)] if changed else []) + result._rows()) + notes(
        data["warnings"]
    )
    if result.fits:
        if serving := data.get("serving"):
            spreads = {
                "first token": serving["ttft_s"],
                "each later token": serving["tpot_s"],
                "whole request": serving["latency_s"],
            }
            yield section(
                "Latency",
                (
                    [name, *(shown("time_s", time) for time in own.values())]
                    for name, own in spreads.items()
                    if own
                ),
                ["", *serving["ttft_s"]],
            )
            yield figure(plots.latency(result)) + figure(plots.queue(result))
            if serving["curve"]:
                yield figure(plots.serving_curve(result))
        for phase in data["phases"] if len(data.get("phases", [])) > 1 else [None]:
            yield figure(plots.waterfall(result, phase))
        yield figure(plots.roofline(result)) + figure(plots.operators(result))
        if data["sensitivity"]:
            yield figure(plots.sensitivity(result))
        if result.kind == "train" and result.plan["pp"] > 1:
            yield figure(plots.timeline(result))
        yield figure(plots.energy(result))
    yield figure(plots.memory(result)) + f"<figure>{result.to_svg()}</figure>"
    inputs = escape("---\n".join(result._inputs.yaml()))
    yield (
        f"<details><summary>The machine and the workload, in full</summary><pre>{inputs}</pre>"
        "</details>"
    )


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
    yield section("", rows, ["", "A", "B"]) + notes(comparison.warnings)
    if comparison.ratio["total"] is not None:
        yield figure(plots.factors(comparison))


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
        return section(title, rows, [*columns.values(), "target"])

    if found.best:
        keys = " ".join(f"{key}={value}" for key, value in found.best["settings"].items())
        yield section("", [*found._rows(), ("keys for run", keys)])
    yield notes(data["warnings"])
    if len(data["machines"]) > 1:
        yield table(
            "The best on each machine", [own["best"] for own in data["machines"] if own["best"]]
        )
        yield notes(
            f"{own['machine']}: {own['reason']}" for own in data["machines"] if own["reason"]
        )
    if data["frontier"]:
        yield figure(plots.frontier(found)) + table("The frontier", data["frontier"])
    if "launch" in data:
        yield f"<h2>Launch commands</h2><pre>{escape(data['launch'])}</pre>"


Subject = Result | Comparison | Deployments | Diagnosis | pd.DataFrame


def to_html(subject: Subject) -> str:
    """The page. Its charts are inline SVG, and it has no scripts and fetches nothing."""
    if not isinstance(subject, Subject):
        raise TypeError("a report is of what run, compare, deploy, explain or a study returned")
    if isinstance(subject, pd.DataFrame) and "factors" in subject.attrs:
        subject = Comparison(json.dumps(subject.attrs))
    if isinstance(subject, pd.DataFrame) and "frontier" in subject.attrs:
        subject = Deployments(json.dumps(subject.attrs))
    if isinstance(subject, pd.DataFrame) and "measured_s_by_class" in subject.attrs:
        subject = Diagnosis(json.dumps(subject.attrs))
    if isinstance(subject, Diagnosis):
        finding, parts = subject.finding, profile_parts(subject)
    elif isinstance(subject, pd.DataFrame):
        finding, parts = study_finding(subject), study_parts(subject)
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
    """Writes the page about a result, a comparison, deployments, a diagnosis or a study's table."""
    _core.write_file(os.fspath(path), to_html(subject))
