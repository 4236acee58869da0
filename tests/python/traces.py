"""Builds small traces in the layout of PyTorch's profiler. Times are in microseconds."""

import gzip
import json
from pathlib import Path

H100 = {"id": 0, "name": "NVIDIA H100 80GB HBM3", "totalGlobalMem": 85e9, "numSms": 132}
GEMM = "sm90_xmma_gemm_bf16bf16_bf16f32_f32_tn_n_tilesize128x256x64_warpgroupsize2x1x1"
FLASH = "void pytorch_flash::flash_fwd_kernel<Flash_fwd_kernel_traits<128, cutlass::bfloat16_t>>()"
ADD = "void at::native::vectorized_elementwise_kernel<4, at::native::CUDAFunctor_add<float>>()"
REDUCE = "ncclDevKernel_AllReduce_Sum_bf16_RING_LL(ncclDevKernelArgsStorage<4096ul>)"


class Trace:
    def __init__(self, device=H100, ranks=None):
        self.events = []
        self.header = {"deviceProperties": [device]} if device else {}
        if ranks:
            self.header["distributedInfo"] = {"rank": 0, "world_size": ranks}

    def event(self, category, name, start, length, **args):
        own = {"ph": "X", "cat": category, "name": name, "ts": start, "dur": length}
        self.events.append({**own, "pid": 1, "tid": 1, "args": args})
        return self

    def step(self, start, length):
        return self.event("user_annotation", f"ProfilerStep#{len(self.events)}", start, length)

    def operator(self, name, start, length, dims, kind="c10::BFloat16", values=()):
        inputs = {"Input Dims": dims, "Input type": [kind] * len(dims), "Concrete Inputs": values}
        return self.event("cpu_op", name, start, length, **inputs)

    def kernel(self, name, start, length, launched=None, category="kernel", **args):
        """Its launch ends at `launched`."""
        number = len(self.events)
        if launched is not None:
            self.event("cuda_runtime", "cudaLaunchKernel", launched - 1, 1, correlation=number)
        return self.event(category, name, start, length, correlation=number, device=0, **args)

    def write(self, name="trace.json"):
        text = json.dumps({"traceEvents": self.events, **self.header}).encode()
        Path(name).write_bytes(gzip.compress(text) if name.endswith(".gz") else text)
        return name
