"""A description of this computer's CPU, for `calibrate` to start from."""

from pathlib import Path

import psutil
import torch

from .timing import call_seconds

_CACHES = Path("/sys/devices/system/cpu/cpu0/cache")
# Two pipes of multiply-adds, each as wide as the instructions that PyTorch uses.
_LANES = {"AVX512": 32, "AVX2": 16}
_OTHER_LANES = 8


def cache_sizes() -> tuple[int, int]:
    """The bytes of a core's second cache and of the last one. Without Linux, they are assumed."""
    sizes = {
        int((own / "level").read_text()): 1024 * int((own / "size").read_text().strip("K\n"))
        for own in _CACHES.glob("index*")
    }
    return sizes.get(2, 1 << 20), sizes[max(sizes)] if sizes else 16 << 20


def _bandwidth(size: int, repeats: int) -> float:
    """Of a sum over three buffers that take `size` bytes together."""
    first, second, out = (torch.ones(size // 12) for _ in range(3))
    device = torch.device("cpu")
    return size / call_seconds(lambda: torch.add(first, second, out=out), device, repeats, False)


def description(best_flops: float, repeats: int) -> str:
    """A processor says little of its speeds, so they are set a little above the best measured."""
    cores = torch.get_num_threads()
    lanes = _LANES.get(torch.backends.cpu.get_cpu_capability(), _OTHER_LANES)
    private, shared = cache_sizes()
    clock = best_flops / 0.9 / (2 * lanes * cores)
    memory = _bandwidth(min(8 * shared, 1 << 30), repeats) / 0.9
    cache = max(_bandwidth(shared // 4, repeats), memory)
    return f"""\
# Written by `ridgesim measure`, for `ridgesim calibrate` to start from. Its power, area and prices
# are defaults, and say nothing about this processor.
description: The {cores} threads of the CPU on which it was measured
chip:
  evidence: "datasheet only: its speeds are estimated from a few timings"
  clock: {clock / 1e6:.0f} MHz  # at which the fastest product is 90% of the peak
  kernel_latency: 3 us  # assumed
  cores:
    count: {cores}
    vector_units: {{lanes: {lanes}, special_lanes: 0, threads: 0, duty: 0.9}}  # assumed
    sram: {{capacity: {private // 1024} KiB, bandwidth: {4 * lanes} B/cycle}}  # the second cache
    bytes_in_flight: 2 KiB  # assumed: 32 lines
    row_sync: 200 cycles  # assumed
  caches:
    - name: l3
      capacity: {shared // 1024} KiB
      bandwidth: {cache / clock:.1f} B/cycle
      latency: 20 ns  # assumed
  memory:
    kind: ddr5  # assumed
    stacks: 1
    latency: 90 ns  # assumed
    stack:  # one channel stands for all, with the width at which a long sum is 90% of the peak
      capacity: {psutil.virtual_memory().total / 2**30:.1f} GiB
      width: {max(8, round(8 * memory / 4.8e9))} bit
      pin_rate: 4.8 Gb/s
  software: {{train: torch-cpu, infer: torch-cpu}}
"""
