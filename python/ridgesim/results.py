"""What single questions give back."""

from __future__ import annotations

import json
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from . import _core
from ._progress import waiting
from ._run_keys import RunKeys
from ._settings import FilePath, database_of
from ._tables import METRICS, frame, html_table, interval_of, shown, shown_range
from ._words import label_of

if TYPE_CHECKING:
    import pandas as pd

_METRIC_PLACES = {metric: place for place, metric in enumerate(METRICS)}


class Record:
    """The command line's JSON, with its keys as attributes. A list of objects is a DataFrame."""

    def __init__(self, text: str):
        self._text = text

    def to_json(self) -> str:
        return self._text

    def to_dict(self) -> dict[str, Any]:
        return dict(json.loads(self.to_json()))

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, key: str) -> Any:
        value = self._data.get(key) if key in METRICS else self._data[key]
        if value == [] and key in ("sensitivity", "factors", "network"):
            return frame([])
        if key == "placement":
            return frame(self._data[key], ["data", "home", "bytes"])
        return (
            frame(value)
            if isinstance(value, list) and value and isinstance(value[0], dict)
            else value
        )

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._data:
            raise AttributeError(
                f"this {type(self).__name__} has no '{name}'; dir() lists what it has"
            )
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._data]

    def _rows(self) -> list[tuple[str, str]]:
        return [
            (label_of(key), shown(key, value))
            for key, value in self._data.items()
            if not isinstance(value, dict | list)
        ]

    def _title(self) -> str:
        return type(self).__name__

    def __repr__(self) -> str:
        rows = self._rows()
        width = max((len(key) for key, _ in rows), default=0)
        return "\n".join([self._title(), *(f"  {key:<{width}}  {value}" for key, value in rows)])

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self._title())}</b></p>{html_table(self._rows())}"


class Kernel(Record):
    """One operator. It has every key of `ridgesim kernel --json`.

    `kernels` has a row for each kernel that it launches.
    """

    time_s: float
    kernels: pd.DataFrame

    def _of_each_kernel(self, key: str, columns: list[str]) -> pd.DataFrame:
        rows = (
            {"kernel": part["name"], **row}
            for part in self._data.get("kernels", [])
            for row in part.get(key, [])
        )
        return frame(rows, ["kernel", *columns])

    @property
    def other_mappings(self) -> pd.DataFrame:
        """The mappings that lost, and why. One that cannot run has no `time_s`."""
        table = self._of_each_kernel(
            "other_mappings", ["tile_m", "tile_n", "splits", "time_s", "why"]
        )
        return table.astype({"tile_m": int, "tile_n": int, "splits": int, "time_s": float})

    @property
    def noc_links(self) -> pd.DataFrame:
        """The share of the time for which each link of the on-chip network is busy, one way.

        It is empty unless the fidelity is `detailed` and the chip has `chip.noc.link_width`.
        """
        return self._of_each_kernel("noc_links", ["from", "to", "utilisation"])


class Result(Record, RunKeys):
    """One run. It has every key of `ridgesim run --json`, and a metric that does not apply is None.

    `ops`, `gap`, `network`, `sensitivity` and `placement` are DataFrames. `placement` lists only
    the data that lives outside the chip's memory. `interval` gives the low and the high end of a
    90% interval for each metric of time, throughput and power.
    """

    def __init__(self, native: _core.Result, inputs: _core.Inputs):
        self._native: _core.Result | None = native
        self._live_inputs: _core.Inputs | None = inputs

    def to_json(self) -> str:
        return self._native.json() if self._native else self._text

    def __getattr__(self, name: str) -> Any:
        # An optimiser reads a figure or two of each run, and the JSON would cost it more than that.
        if name in _METRIC_PLACES:
            return (
                self._native.metric(_METRIC_PLACES[name]) if self._native else self._data.get(name)
            )
        if name in ("fits", "buildable") and self._native:
            return getattr(self._native, name)
        return super().__getattr__(name)

    def __getitem__(self, key: str) -> Any:
        return getattr(self, key) if key in _METRIC_PLACES else super().__getitem__(key)

    @property
    def _inputs(self) -> _core.Inputs:
        if self._live_inputs is None:
            machine, workload = self._yaml
            self._live_inputs = _core.load(
                _core.parse_source(machine, False, "machine"),
                _core.parse_source(workload, True, "workload"),
                [],
            )
        return self._live_inputs

    def __getstate__(self) -> tuple[str, tuple[str, str]]:
        return self.to_json(), self._inputs.yaml()

    def __setstate__(self, state: tuple[str, tuple[str, str]]) -> None:
        self._text, self._yaml = state
        self._native = self._live_inputs = None

    @property
    def machine_info(self) -> dict[str, Any]:
        """The figures of its machine, as `ridgesim show --json` gives them."""
        return dict(json.loads(self._inputs.machine_json()))

    @property
    def curve(self) -> pd.DataFrame:
        """Serving: throughput and each user's speed, for more and more clients."""
        return frame(self._data.get("serving", {}).get("curve", []))

    @cached_property
    def requests(self) -> pd.DataFrame:
        """Serving: a row for each request. The run is simulated again, at `fast` fidelity.

        `arrival_s`, `admitted_s`, `first_token_s` and `finish_s` are from the start of the run.
        `cached_len` is the part of the prompt that was found cached, and `steady` marks the
        requests that count in the steady state.
        """
        import numpy as np
        import pandas as pd

        if self.kind != "serve":
            raise _core.InputError("this run has no requests; it needs job.kind=serve")
        counts = ["input_len", "output_len", "cached_len", "replica"]
        columns = ["arrival_s", *counts, "admitted_s", "first_token_s", "finish_s", "steady"]
        with waiting("requests") as tick:
            cells = np.reshape(_core.requests(self._inputs, tick), (-1, len(columns)))
        table = pd.DataFrame(cells, columns=columns).astype(
            {**dict.fromkeys(counts, int), "steady": bool}
        )
        later_tokens = (table["output_len"] - 1).where(table["output_len"] > 1)
        return table.assign(
            ttft_s=table["first_token_s"] - table["arrival_s"],
            tpot_s=(table["finish_s"] - table["first_token_s"]) / later_tokens,
            latency_s=table["finish_s"] - table["arrival_s"],
        )

    @cached_property
    def timeline(self) -> pd.DataFrame:
        """The spans that `--trace` writes. The run is simulated again, at `fast` fidelity."""
        import pandas as pd

        return pd.DataFrame(
            _core.trace(self._inputs), columns=["group", "track", "name", "start_s", "duration_s"]
        )

    def to_svg(self) -> str:
        """A drawing of one chip, with each part coloured by how busy this run keeps it."""
        native = self._native or _core.run(self._inputs, self.fidelity, True, None)
        return native.svg(self._inputs)

    def save(self, db: FilePath = "ridgesim.db") -> int:
        """Stores it, and returns its id."""
        native = self._native or _core.run(self._inputs, self.fidelity, False, None)
        return native.save(self._inputs, database_of(db))

    @property
    def finding(self) -> str:
        """The answer, in a sentence or two."""
        built = self._data.get("buildable", True)
        return self._answer() + ("" if built else " This chip cannot be built.")

    def _answer(self) -> str:
        data = self._data

        def text(key: str) -> str:
            return shown(key, data.get(key))

        def likely(key: str) -> str:
            return f" (90% interval: {shown_range(data, key)})" if interval_of(data, key) else ""

        subject = f"{self.workload} on {self.machine}"
        if not self.fits:
            return (
                f"{subject} does not fit: it needs {text('memory_total_bytes')} on a chip that "
                f"has {text('memory_capacity_bytes')}."
            )
        if data.get("overloaded"):
            serving = data["serving"]
            return (
                f"{subject} is overloaded: {serving['offered_requests_per_s']:.3g} requests a "
                f"second arrive, and at most {serving['saturation']['requests_per_s']:.3g} are "
                "served."
            )
        loss = max(data["gap"][2:], key=lambda rung: rung["time_s"])
        why = (
            f"The largest loss is {_core.explain(loss['cause'])}, at "
            f"{loss['time_s'] / self.time_s:.0%} of the time."
        )
        if self.tpot_s is not None:
            return (
                f"{subject} gives {text('tokens_per_s')} tokens a second"
                f"{likely('tokens_per_s')}, with {text('ttft_s')} to the first token and "
                f"{text('tpot_s')} for each after it. {why}"
            )
        return (
            f"{subject} takes {text('time_s')}{' a step' if self.kind == 'train' else ''}"
            f"{likely('time_s')} at {text('flops_per_chip')} a chip, {text('mfu')} of the dense "
            f"peak. {why}"
        )

    def _title(self) -> str:
        return self.finding

    def _rows(self) -> list[tuple[str, str]]:
        data = self._data
        plan = ", ".join(
            f"{key} {value}"
            for key, value in self.plan.items()
            if key in ("tp", "cp", "pp", "vpp", "dp", "ep") and value > 1
        )
        rows = [
            ("chips", shown("chips", self.chips)),
            ("plan", plan or ("one chip" if self.chips == 1 else "the graph on every chip")),
            (
                "memory",
                (
                    f"{shown('memory_total_bytes', self.memory_total_bytes)} of "
                    f"{shown('memory_capacity_bytes', self.memory_capacity_bytes)}"
                ),
            ),
        ]
        rows += [
            (
                f"in {placed['home']}",
                f"{shown('memory_total_bytes', placed['bytes'])} of "
                f"{placed['data'].replace('_', ' ')}",
            )
            for placed in data.get("placement", [])
        ]
        rows += [("cannot be built", reason) for reason in data.get("why_not", [])]
        if not self.fits:
            return rows + [
                (
                    "would fit with",
                    " ".join(f"{key}={value}" for key, value in remedy["settings"].items()),
                )
                for remedy in data.get("remedies", [])
            ]
        keys = [
            "bound",
            "mfu",
            "ttft_s",
            "tpot_s",
            "ttft_p99_s",
            "tpot_p99_s",
            "requests_per_s",
            "max_requests_per_s",
            "run_time_s",
            "run_cost_usd",
            "chip_power_w",
            "joules_per_token",
            "usd_per_million_tokens",
        ]
        for key in keys:
            if data.get(key) is not None:
                likely = f" (90%: {shown_range(data, key)})" if interval_of(data, key) else ""
                rows.append((label_of(key), shown(key, data[key]) + likely))
        return [*rows, ("trust", data["trust"]["text"])]


class Comparison(Record):
    """B against A: `ratio`, the `factors` that multiply to it, and the scalars of `a` and `b`.

    `interval` has each ratio's 90% interval, from which errors that both sides share have
    cancelled. `within_uncertainty` says whether that of the total includes 1.
    """

    ratio: dict[str, float | None]
    factors: pd.DataFrame
    interval: dict[str, list[float]] | None
    within_uncertainty: bool | None

    @property
    def finding(self) -> str:
        a, b, ratio = self.a["machine"], self.b["machine"], self.ratio
        if ratio["total"] is None:
            return f"{a} and {b} have no ratio, since one of them cannot run {self.a['workload']}."
        return (
            f"On {self.a['workload']}, {b} gives {ratio['total']:.2f} times the throughput of {a}: "
            f"{ratio['per_chip']:.2f} a chip, {ratio['per_watt']:.2f} a watt and "
            f"{ratio['per_dollar']:.2f} a dollar.{self._verdict()}"
        )

    def _verdict(self) -> str:
        # A comparison from an older database has no interval.
        if not self._data.get("interval"):
            return ""
        low, high = self._data["interval"]["total"]
        if low == high:
            return " The sides have the same errors, so the ratio has no uncertainty."
        digits = 3 if high / low < 1.05 else 2
        return (
            f" The difference is {'within' if self.within_uncertainty else 'larger than'} the "
            f"uncertainty: the ratio's 90% interval is {low:.{digits}f} to {high:.{digits}f}."
        )

    def _title(self) -> str:
        return self.finding

    def _rows(self) -> list[tuple[str, str]]:
        return [
            (factor["name"].replace("_", " "), f"x {factor['ratio']:.3f}")
            for factor in self._data["factors"]
            if factor["ratio"] != 1
        ]
