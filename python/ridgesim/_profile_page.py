"""What a report says about a profiled run."""

from collections.abc import Iterator

from . import plots
from ._html import figure, notes, section
from ._tables import shown, shown_range
from .profiles import Diagnosis

_MOST_KERNELS = 30
_LONGEST_NAME = 160
_UNBROKEN = "\N{NO-BREAK SPACE}"


def _time(seconds: float) -> str:
    return shown("time_s", seconds).replace(" ", _UNBROKEN)


def _excess(seconds: float) -> str:
    return f"{_time(abs(seconds))}{_UNBROKEN}{'over' if seconds > 0 else 'under'}"


def profile_parts(diagnosis: Diagnosis) -> Iterator[str]:
    data = diagnosis.to_dict()
    facts = [("profiler trace", data["profile"]), ("steps", data["steps"])]
    if data["ranks"]:
        facts.append(("rank", f"{data['rank']} of {data['ranks']}"))
    if data["chip"]:
        facts.append(("predicted on", data["chip"]))
    if data["simulated"]:
        facts.append(
            ("90% interval of the simulated time", shown_range(data["simulated"], "time_s"))
        )
    yield section("", facts) + notes(data["warnings"]) + figure(plots.activities(diagnosis))
    if data["findings"]:
        yield section(
            "What to try",
            (
                [
                    own["title"],
                    _excess(own["excess_s"]),
                    own["advice"],
                ]
                for own in data["findings"]
            ),
        )
    if any(own["winnable_s"] > 0 for own in data["kernels"]):
        yield figure(plots.winnable(diagnosis))
    if data["kernels"]:
        yield section(
            "Kernels against their predictions, in one step",
            (
                [
                    *(_time(own[key]) for key in ("winnable_s", "measured_s", "predicted_s")),
                    f"{own['calls']:.3g}",
                    f"{own['operator']} {own['shape']}",
                    own["kernel"][:_LONGEST_NAME],
                ]
                for own in data["kernels"][:_MOST_KERNELS]
            ),
            ["to win", "measured", "predicted", "calls", "operator", "its longest kernel"],
        )
    titles = {
        "host_waits": "What the host was doing while the device waited",
        "unmatched": "The largest kernels that matched no pattern, counted as vector work",
    }
    for key, title in titles.items():
        if data[key]:
            yield section(
                title, ([_time(own["time_s"]), own["name"][:_LONGEST_NAME]] for own in data[key])
            )
