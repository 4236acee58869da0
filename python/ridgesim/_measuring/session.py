"""Times every case on one device, and writes the table."""

import contextlib
import os
from pathlib import Path
from typing import Any

import pandas as pd
import torch

from .. import _core
from .._progress import bar, is_watched
from ..descriptions import Machine
from . import processor
from .cases import Case, call_of, cases_for
from .timing import Meter, call_seconds, power_meter, sustained

# The side of a square product that keeps each kind of device busy for some milliseconds.
_GPU_WIDTH, _CPU_WIDTH = 8192, 1024


def _device_named(name: str | None) -> Any:
    try:
        device = torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))
    except RuntimeError:
        device = None
    gpus = torch.cuda.device_count()
    if device and (device.type == "cpu" or (device.type == "cuda" and (device.index or 0) < gpus)):
        return device
    choices = ", ".join(["cpu", *(f"cuda:{index}" for index in range(gpus))])
    raise _core.InputError(f"device: PyTorch cannot time '{name}' here; choose one of {choices}")


def _gpu_chip(device: Any) -> str:
    own = torch.cuda.get_device_properties(device)
    if preset := _core.preset_of_device(own.name, own.multi_processor_count, own.total_memory):
        return preset
    raise _core.InputError(
        f"chip: no preset describes '{own.name}'; write a description that extends the nearest "
        "one, and name it with --chip"
    )


def _row(case: Case, device: Any, quick: bool, joules: Meter | None) -> dict[str, Any]:
    call = call_of(case, device)
    row = {"kernel": case.kernel, **case.keys, "timer": "stream"}
    if case.sustained:
        seconds = 0.2 if quick else 6 if device.type == "cuda" else 2
        # A quick load is too short for the energy counter, which moves ten times a second.
        each, watts = sustained(call, device, seconds, None if quick else joules)
        return row | {"sustained_s": seconds, "time_us": 1e6 * each, "power_w": watts}
    # A backward pass runs on the stream of its forward one, which a graph would not capture.
    as_graph = device.type == "cuda" and case.keys.get("phase") != "backward"
    each = call_seconds(call, device, 3 if quick else 15, as_graph)
    return row | {"timer": "graph" if as_graph else "stream", "time_us": 1e6 * each}


def _timed(device: Any, quick: bool) -> pd.DataFrame:
    if device.type == "cuda":
        own = torch.cuda.get_device_properties(device)
        width = _GPU_WIDTH // (1 if own.total_memory > 12e9 else 2)
        dtype, cache = "bf16" if own.major >= 8 else "fp16", own.L2_cache_size
    else:
        width = _CPU_WIDTH * (1 if torch.get_num_threads() < 16 else 2)
        dtype, cache = "fp32", processor.cache_sizes()[1]
    cases = cases_for(width // (2 if quick else 1), dtype, cache, quick)
    rows = []
    current = torch.cuda.device(device) if device.type == "cuda" else contextlib.nullcontext()
    with (
        current,
        power_meter(device) as (joules, limit),
        bar("measure", len(cases), is_watched()) as shown,
    ):
        for case in cases:
            rows.append(_row(case, device, quick, joules) | {"power_limit_w": limit})
            shown.update()
    table = pd.DataFrame(rows).convert_dtypes()
    last = ["timer", "sustained_s", "power_limit_w", "time_us", "power_w"]
    return table[[*(name for name in table if name not in last), *last]]


def measure_device(
    out: str, device_name: str | None, chip: str | None, quick: bool
) -> pd.DataFrame:
    path = Path(out)
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise _core.InputError(f"{out}: cannot be written; name a file in a folder that exists")
    device = _device_named(device_name)
    on_gpu = device.type == "cuda"
    if chip is not None:
        Machine(chip)
        # A table names files from its own folder.
        chip = os.path.relpath(chip, path.parent) if os.path.exists(chip) else chip
    elif on_gpu:
        chip = _gpu_chip(device)
    table = _timed(device, quick)
    described = None
    if chip is None:
        described = path.with_name(f"{path.stem}-cpu.yaml")
        chip = described.name
        flops = (2e6 * table["m"] * table["n"] * table["k"] / table["time_us"]).max()
        _core.write_file(str(described), processor.description(flops, 3 if quick else 15))
    table.insert(0, "chip", chip)
    table.insert(1, "software", "torch" if on_gpu else "torch-cpu")
    table.insert(2, "version", f"torch {torch.__version__}")
    _core.write_file(out, table.to_csv(index=False, float_format="%.6g"))
    table.attrs.update(
        table=out,
        device=torch.cuda.get_device_name(device) if on_gpu else "the CPU",
        chip=chip,
        description=described and str(described),
    )
    return table
