"""The questions: one run, one kernel, the best plans, a scaling curve, a comparison.

`settings` are the command line's KEY=VALUE as a dict, with quantities as text, such as "1.5 GHz".
Nothing is stored unless `db` names a database. Bad input raises InputError.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _core
from ._progress import waiting
from ._settings import FilePath, Settings, arguments, database_of, list_text, warn, whole
from ._tables import points_frame
from .descriptions import Machine, MachineLike, Workload, WorkloadLike, distinct_sources
from .results import Comparison, Kernel, Result

if TYPE_CHECKING:
    import pandas as pd


_reloader = functools.lru_cache(maxsize=16)(_core.Reloader)


def _load(arch: MachineLike, workload: WorkloadLike, settings: Settings | None) -> _core.Inputs:
    if isinstance(arch, Machine) and isinstance(workload, Workload):
        return _reloader(arch._source, workload._source).load(arguments(settings))
    return _core.load(Machine._source_of(arch), Workload._source_of(workload), arguments(settings))


def _title(inputs: _core.Inputs) -> str:
    return "{1} on {0}".format(*inputs.names)


def simulate(inputs: _core.Inputs, fidelity: str, quick: bool) -> Result:
    if fidelity == "fast" and not inputs.serves:
        native = _core.run(inputs, fidelity, quick, None)
    else:
        with waiting("run") as tick:
            native = _core.run(inputs, fidelity, quick, tick)
    return Result(native, inputs)


def run(
    arch: MachineLike,
    workload: WorkloadLike,
    settings: Settings | None = None,
    *,
    fidelity: str = "fast",
    quick: bool = False,
    db: FilePath | None = None,
) -> Result:
    """Simulates a workload on a machine. One that does not fit has `fits` False, and `remedies`.

    `quick` leaves out the sensitivities and the serving curve.
    """
    result = simulate(_load(arch, workload, settings), fidelity, quick)
    warn(result._native.warnings if result._native else [])
    if db is not None:
        result.save(db)
    return result


def kernel(
    arch: MachineLike,
    kind: str,
    settings: Settings | None = None,
    *,
    fidelity: str = "fast",
    **keys: Any,
) -> Kernel:
    """Times one gemm, attention, mla, moe, vector or collective.

    For example, `kernel("h100-sxm", "gemm", m=8192, n=8192, k=8192)`. `tile_m`, `tile_n`,
    `splits` and `dataflow` force a mapping.
    """
    return Kernel(
        _core.kernel(
            Machine._source_of(arch), kind, arguments({**(settings or {}), **keys}), fidelity
        )
    )


def search(
    arch: MachineLike,
    workload: WorkloadLike,
    settings: Settings | None = None,
    *,
    top: int = 10,
    emit: str | None = None,
    fidelity: str = "fast",
    db: FilePath | None = None,
) -> pd.DataFrame:
    """The `top` plans, the best first. `attrs` says how many others were rejected, and why.

    With `emit`, which is "megatron" or "torchtitan", they are the training plans which that stack
    can run, and `attrs["launch"]` is the launch of the best.
    """
    if top < 1:
        raise _core.InputError(f"top: {top} is out of range; give 1 or more")
    inputs = _load(arch, workload, settings)
    with waiting("search") as tick:
        options = whole("top", top) or 1, fidelity, database_of(db), tick
        if emit is None:
            answer, notes = _core.search(inputs, *options)
        else:
            machine, job = Machine._source_of(arch), Workload._source_of(workload)
            answer, notes = _core.search_and_launch(
                machine, job, arguments(settings), emit, *options
            )
    warn(notes)
    return points_frame(json.loads(answer) | {"name": _title(inputs)}, "search")


def scale(
    arch: MachineLike,
    workload: WorkloadLike,
    chips: Iterable[int] | str | Settings,
    settings: Settings | None = None,
    *,
    weak: bool = False,
    replan: bool = False,
    fidelity: str = "fast",
    db: FilePath | None = None,
) -> pd.DataFrame:
    """A row for each count of `chips` (a list, or a range such as "8..1024:x2").

    The batch stays the same unless `weak`. `replan` sets the workload's own plan aside.
    `attrs["bend"]` says where the curve bends and why.
    """
    if settings and "chips" in settings:
        raise _core.InputError("chips: is given twice; keep the list")
    own = {**(chips if isinstance(chips, dict) else {"chips": chips}), **(settings or {})}
    sizes = list_text("chips", own.pop("chips", ""))
    inputs = _load(arch, workload, own)
    with waiting("scale") as tick:
        answer, notes = _core.scale(inputs, sizes, weak, replan, fidelity, database_of(db), tick)
    warn(notes)
    return points_frame(json.loads(answer) | {"name": _title(inputs)}, "scale")


def compare(
    a: MachineLike,
    b: MachineLike,
    workload: WorkloadLike,
    settings: Settings | None = None,
    *,
    fidelity: str = "fast",
    db: FilePath | None = None,
) -> Comparison:
    """B's throughput over A's, split into its causes. A pair of values gives each side its own."""
    first, second = distinct_sources(Machine, [a, b])
    sources = first, second, Workload._source_of(workload)
    with waiting("compare") as tick:
        comparison = Comparison(
            _core.compare(
                *sources, arguments(settings, lists=True), fidelity, database_of(db), tick
            )
        )
    warn(comparison.warnings)
    return comparison
