"""Times a call on a device, and reads its power. Nothing here changes the device's settings."""

import contextlib
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import pynvml
import torch

from .cases import Call

Meter = Callable[[], float]


def _series_seconds(call: Call, count: int, device: Any) -> float:
    """The time of `count` calls back to back, until the device has finished them."""
    wait = torch.cuda.synchronize if device.type == "cuda" else torch.cpu.synchronize
    wait(device)
    start = time.perf_counter()
    for _ in range(count):
        call()
    wait(device)
    return time.perf_counter() - start


def _calls_in(seconds: float, call: Call, device: Any) -> int:
    _series_seconds(call, 2, device)  # The first calls choose a kernel and allocate.
    return max(1, min(2000, round(seconds / _series_seconds(call, 1, device))))


def _replayed(call: Call, count: int) -> Call:
    """The calls as one graph, so that the host's speed has no part in their time."""
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(count):
            call()
    replay: Call = graph.replay
    return replay


def call_seconds(call: Call, device: Any, repeats: int, as_graph: bool) -> float:
    """The median over some short series, which is robust to a busy neighbour."""
    count = _calls_in(0.01, call, device)
    series, calls = (_replayed(call, count), 1) if as_graph else (call, count)
    return statistics.median(_series_seconds(series, calls, device) for _ in range(repeats)) / count


def sustained(
    call: Call, device: Any, seconds: float, joules: Meter | None
) -> tuple[float, float | None]:
    """The time of a call and the mean watts, in the second half of a long run."""
    count = _calls_in(0.05, call, device)

    def half() -> tuple[float, int]:
        start, calls = time.perf_counter(), 0
        while time.perf_counter() - start < seconds / 2:
            _series_seconds(call, count, device)
            calls += count
        return time.perf_counter() - start, calls

    half()
    before = joules() if joules else 0
    elapsed, calls = half()
    used = joules() - before if joules else 0
    return elapsed / calls, used / elapsed if used > 0 else None


@contextlib.contextmanager
def power_meter(device: Any) -> Iterator[tuple[Meter | None, float | None]]:
    """A function that gives the joules used so far, and the power limit, where NVML has them."""
    with contextlib.ExitStack() as stack:
        found: tuple[Meter | None, float | None] = None, None
        if device.type == "cuda" and not torch.version.hip:
            with contextlib.suppress(pynvml.NVMLError):
                pynvml.nvmlInit()
                stack.callback(pynvml.nvmlShutdown)
                uuid = torch.cuda.get_device_properties(device).uuid
                handle = pynvml.nvmlDeviceGetHandleByUUID(f"GPU-{uuid}")

                def joules() -> float:
                    return float(pynvml.nvmlDeviceGetTotalEnergyConsumption(handle)) / 1000

                joules()
                found = joules, pynvml.nvmlDeviceGetEnforcedPowerLimit(handle) / 1000
        yield found
