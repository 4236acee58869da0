"""Measures what a Python `run` adds to the core's own loading and simulating."""

import statistics
import timeit

import ridgesim
from ridgesim import _core

JOB = "dgx-h100", "llama-3.1-70b"


def core():
    inputs = _core.load(_core.machine_source(JOB[0]), _core.workload_source(JOB[1]), ["plan.tp=8"])
    return _core.run(inputs, "fast", True, None)


def python():
    return ridgesim.run(*JOB, {"plan.tp": 8}, quick=True)


extra = statistics.median(
    timeit.timeit(python, number=1) - timeit.timeit(core, number=1) for _ in range(1001)
)
print(
    f"| A Python `run`, beyond its four calls to the core | {extra * 1e6:.0f} us | 200 "
    f"us{', missed' * (extra > 2e-4)} |"
)
