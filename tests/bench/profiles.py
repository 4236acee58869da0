"""Measures `explain` on a profile of 1 GB, whose events are laid out as the profiler's are."""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RIDGESIM = Path(sys.executable).with_name("ridgesim")
CALL = """
  {{
    "ph": "X", "cat": "cpu_op", "name": "aten::mm", "pid": 4242, "tid": 4242,
    "ts": {start}.125, "dur": 30.5,
    "args": {{
      "External id": {number}, "Record function id": 0, "Concrete Inputs": ["", ""],
      "Input type": ["c10::BFloat16", "c10::BFloat16"], "Input Strides": [[4096, 1], [1, 4096]],
      "Input Dims": [[{rows}, 4096], [4096, 4096]], "Ev Idx": {number}
    }}
  }},
  {{
    "ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 4242, "tid": 4242,
    "ts": {start}.875, "dur": 5.25,
    "args": {{"External id": {number}, "cbid": 211, "correlation": {number}}}
  }},
  {{"ph": "s", "id": {number}, "pid": 4242, "tid": 4242, "ts": {start}.875, "cat": "ac2g"}},
  {{
    "ph": "X", "cat": "kernel", "name": "nvjet_tst_128x256_64x4_2x1_v_bz_coopA_TNT", "pid": 0,
    "tid": 7, "ts": {later}.5, "dur": 31.75,
    "args": {{
      "External id": {number}, "queued": 0, "device": 0, "context": 1, "stream": 7,
      "correlation": {number}, "registers per thread": 168, "grid": [2, 66, 1], "block": [384, 1, 1]
    }}
  }},"""
END = """{}], "deviceProperties": [{"id": 0, "name": "NVIDIA H100 80GB HBM3", "numSms": 132}]}"""

with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
    size = file.write('{"traceEvents": [')
    for number in itertools.count():
        start = 10**12 + 40 * number
        rows = 16 * (1 + number % 500)
        size += file.write(CALL.format(number=number, start=start, later=start + 8, rows=rows))
        if size >= 1e9:
            break
    file.write(END)
    file.flush()
    began = time.perf_counter()
    process = subprocess.Popen(
        [RIDGESIM, "explain", file.name, "--no-db"], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds, megabytes = time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6
if status:
    sys.exit("explain failed")
print(
    f"| `explain` of a 1 GB profile with {number + 1:,} kernels, whole process | {seconds:.1f} s | "
    f"30 s{', missed' * (seconds > 30)} |\n"
    f"| The same, peak memory | {megabytes:.0f} MB | 500 MB{', missed' * (megabytes > 500)} |"
)
