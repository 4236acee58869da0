from collections.abc import Callable

_Pairs = list[tuple[str, str]]
_Tick = Callable[[], object]

class InputError(ValueError): ...
class StoreError(OSError): ...

class Source:
    is_workload: bool
    def changed(self, overrides: list[str], /) -> Source: ...
    def pack(self) -> str: ...
    def describe(self) -> tuple[str, str, _Pairs, list[str]]: ...
    def svg(self) -> str: ...
    def dot(self) -> str: ...

class Inputs:
    settings: _Pairs
    serves: bool
    names: tuple[str, str]
    def machine_json(self) -> str: ...
    def fields(self) -> str: ...
    def yaml(self) -> tuple[str, str]: ...

class Reloader:
    def __init__(self, machine: Source, workload: Source, /) -> None: ...
    def load(self, overrides: list[str], /) -> Inputs: ...

class Result:
    warnings: list[str]
    fits: bool
    buildable: bool
    def json(self) -> str: ...
    def metric(self, index: int, /) -> float | None: ...
    def svg(self, inputs: Inputs, /) -> str: ...
    def save(self, inputs: Inputs, database: str, /) -> int: ...

class SweepOptions:
    def __init__(
        self,
        arguments: list[str],
        samples: int | None,
        seed: int | None,
        require: list[str],
        maximize: list[str],
        minimize: list[str],
        fidelity: str,
        detail: bool,
        sensitivity: bool,
        /,
    ) -> None: ...

class Sweep:
    size: int
    def estimate(self) -> float: ...
    def pack(self) -> str: ...
    def run(
        self,
        database: str,
        on_points: Callable[[str, list[str], list[float]], None],
        remote: Callable[[list[int]], list[str]] | None,
        /,
    ) -> tuple[str, str]: ...

class DesignOptions:
    def __init__(
        self,
        arguments: list[str],
        require: list[str],
        maximize: list[str],
        minimize: list[str],
        weights: list[float],
        evaluations: int | None,
        seed: int | None,
        replan: bool,
        quick: bool,
        fidelity: str,
        /,
    ) -> None: ...

class DesignPlan:
    size: int
    machine: Source
    def pack(self) -> str: ...
    def run(
        self,
        database: str,
        on_progress: Callable[[int], object],
        remote: Callable[[list[list[int]]], list[str]] | None,
        /,
    ) -> tuple[str, str]: ...

class RunFilter:
    def __init__(
        self,
        id: int | None,
        study: int | None,
        last: int | None,
        machine: str | None,
        workload: str | None,
        feasible: bool,
        pareto: bool,
        /,
    ) -> None: ...

def machine_source(name: str, /) -> Source: ...
def workload_source(name: str, /) -> Source: ...
def parse_source(text: str, is_workload: bool, label: str, /) -> Source: ...
def unpack_source(packed: str, /) -> Source: ...
def presets() -> str: ...
def load(machine: Source, workload: Source, overrides: list[str], /) -> Inputs: ...
def run(inputs: Inputs, fidelity: str, quick: bool, tick: _Tick | None, /) -> Result: ...
def trace(inputs: Inputs, /) -> list[tuple[str, str, str, float, float]]: ...
def kernel(machine: Source, kind: str, arguments: list[str], fidelity: str, /) -> str: ...
def search(
    inputs: Inputs, top: int, fidelity: str, database: str, tick: _Tick, /
) -> tuple[str, list[str]]: ...
def search_and_launch(
    machine: Source,
    workload: Source,
    arguments: list[str],
    emit: str,
    top: int,
    fidelity: str,
    database: str,
    tick: _Tick,
    /,
) -> tuple[str, list[str]]: ...
def scale(
    inputs: Inputs,
    sizes: str,
    weak: bool,
    replan: bool,
    fidelity: str,
    database: str,
    tick: _Tick,
    /,
) -> tuple[str, list[str]]: ...
def compare(
    a: Source,
    b: Source,
    workload: Source,
    arguments: list[str],
    fidelity: str,
    database: str,
    tick: _Tick,
    /,
) -> str: ...
def requests(inputs: Inputs, tick: _Tick, /) -> list[float]: ...
def deploy(
    machines: list[Source],
    workload: Source,
    arguments: list[str],
    emit: str,
    checkpoint: str,
    database: str,
    show: Callable[[float], object],
    /,
) -> str: ...
def diagnose(
    path: str,
    machine: Source | None,
    workload: Source | None,
    arguments: list[str],
    fidelity: str,
    database: str,
    tick: _Tick,
    /,
) -> str: ...
def preset_of_device(name: str, cores: int, memory_bytes: float, /) -> str: ...
def plan_design(
    machine: Source, workloads: list[Source], options: DesignOptions, /
) -> DesignPlan: ...
def plan_design_study(name: str, options: DesignOptions, /) -> DesignPlan: ...
def redesigned(machine: Source, settings: _Pairs, name: str, /) -> Source: ...
def evaluate_orders(packed: str, orders: list[list[int]], /) -> str: ...
def plan_sweep(
    machines: list[Source], workloads: list[Source], options: SweepOptions, /
) -> Sweep: ...
def plan_study(name: str, options: SweepOptions, /) -> Sweep: ...
def evaluate(packed: str, places: list[int], /) -> str: ...
def validate(
    path: str, overrides: list[str], where: list[str], fidelity: str, metric: str, tick: _Tick, /
) -> tuple[str, str, list[str]]: ...
def calibrate(
    files: list[str],
    where: list[str],
    overrides: list[str],
    keys: list[str],
    refit: list[str],
    restart: bool,
    held_share: float,
    held: list[str],
    metrics: list[str],
    tick: _Tick,
    /,
) -> str: ...
def read_table(database: str, table: str, filter: RunFilter, /) -> str: ...
def export(database: str, table: str, filter: RunFilter, format: str, path: str, /) -> None: ...
def studies(database: str, /) -> str: ...
def stored_inputs(database: str, run: int, /) -> tuple[Inputs, str]: ...
def write_file(path: str, text: str | bytes, /) -> None: ...
def unit_scale(unit: str, /) -> float: ...
def version() -> str: ...
def explain(cause: str, /) -> str: ...
def metrics() -> _Pairs: ...
def figure_text(metric: str, value: float, /) -> str: ...
def figure_unit(metric: str, /) -> str: ...
