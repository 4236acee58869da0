"""The stages in which the constants marked `# fitted` in arch/ are calibrated.

Each stage rests on the ones before it: kernels set a chip's constants, watts its energies, and
whole runs only what belongs to whole runs. `tools/refit` runs the stages, and `tools/accuracy.py`
repeats them with one source, chip or model left out.
"""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Stage:
    """One calibration. Each member but `where` and `hold` is words with spaces between them."""

    presets: str
    tables: str
    where: tuple[str, ...] = ("grade=A",)
    keys: str = ""  # With none, every marked line of the presets.
    metrics: str = ""  # With none, every measured column of the tables.
    hold: float = 0

    def files(self) -> list[str]:
        """The presets' files, from the project's root."""
        return [
            str(next(ROOT.glob(f"arch/*/{name}.yaml")).relative_to(ROOT))
            for name in self.presets.split()
        ]


def under(prefix: str, keys: str) -> str:
    return " ".join(f"{prefix}.{key}" for key in keys.split())


KERNELS = "gemm attention mla moe vector"
NODE_KERNELS = "train-gemm train-attention"
A = "grade=A"
LIBRARY_KEYS = under(
    "software",
    "launch.extra_dispatch.gelu launch.extra_dispatch.layernorm launch.extra_dispatch.softmax "
    "kernels.grouped_setup kernels.access.copy kernels.access.rmsnorm kernels.access.swiglu "
    "kernels.access.rope kernels.access.gelu",
)
CHIP_KEYS = " ".join(
    [
        under("chip", "kernel_latency merge_latency overlap_loss driver_factor"),
        under("chip.cores", "bytes_in_flight tile_overhead row_sync"),
        under("chip.cores.tensor_units", "latency duty narrow_duty"),
        under(
            "chip.cores.attention",
            "ops_per_score overlap_loss tile_overhead setup decode_overhead decode_setup "
            "latent_stream_duty",
        ),
        under("chip.caches.l2", "retention"),
        under("chip.memory", "latency efficiency panel_efficiency turnaround"),
        under("chip.power", "limit window tensor_energy narrowing"),
    ]
)
HOST_KEYS = under("software", "launch.dispatch host.step host.sequence host.serial_share")
# Servers are slow to simulate, so their calibrations take only some of the batch sizes.
SOME_BATCHES = "batch=4,16,64,256"
FEW_CLIENTS = "clients=1,4,8,10,15,16,25,30,32,64"
# Those that ran Megatron-Core itself. Only megatron-h100, which is grade B, has dense models small
# enough to show the host's time.
MEGATRON_SOURCES = "megatron-bridge,megatron-moe-zoo,megatron-h100,nemo-24.07,nvidia-dgxc"
NODE_LINKS = "nvlink3 nvlink4 nvlink5 xgmi"
NETWORKS = "infiniband-hdr infiniband-ndr roce efa slingshot"
NODE_KEYS = " ".join(
    [
        under(
            "software.collectives",
            "ll.payload ll128.hop_factor ll128.start exchange_efficiency in_switch_start "
            "exchange_start one_shot.start one_shot.efficiency",
        ),
        under(
            "network.nvlink.link",
            "latency setup chunk_overhead efficiency pair_loss reduction_efficiency",
        ),
        under("network.xgmi.link", "latency efficiency"),
    ]
)
BULK_KEYS = " ".join(
    [
        under("software.collectives", "tree_efficiency simple.hop_factor"),
        *(
            under(f"network.{tier}.link", "efficiency chunk_overhead")
            for tier in ("infiniband", "ethernet")
        ),
    ]
)


def family(presets: str, tables: str, *where: str, further_keys: str = "") -> Stage:
    return Stage(presets, tables, where, keys=f"{CHIP_KEYS} {further_keys}", hold=0.2)


STAGES: dict[str, list[Stage]] = {
    "kernels": [
        Stage("vllm vllm-2024 sglang trtllm torch", KERNELS, keys=LIBRARY_KEYS, hold=0.2),
        Stage("torch", "vector", (A, "software=torch"), "software.launch.dispatch", hold=0.2),
        Stage("megatron", "train-gemm", keys="software.launch.expert_dispatch", hold=0.2),
        family("hopper", KERNELS, A, "chip=h100-sxm"),
        family(
            "blackwell b200-capped",
            f"{KERNELS} {NODE_KERNELS} power-gemm",
            A,
            "chip=b200,gb200,b200-capped",
            further_keys="chip.caches.l2.energy",
        ),
        family("ampere", KERNELS, A, "chip=a100-sxm-80gb,a100-pcie-40gb"),
        family("ampere-graphics", KERNELS, A, "chip=a40"),
        family("ada", KERNELS, A, "chip=l40s,l4"),
        family("tpu", "gemm", "chip=tpu-v6e"),
        # Only grade B rows show fp32 products, or any product on AMD's chips.
        Stage(
            "ampere ada",
            "gemm",
            ("chip=a100-pcie-40gb,l4",),
            "chip.cores.vector_units.duty chip.power.vector_energy",
            hold=0.2,
        ),
        family("cdna2", "gemm vector", "chip=mi210"),
        family("cdna3", "gemm", "chip=mi300x,mi355x"),
    ],
    "network": [
        Stage(
            f"nccl vllm {NODE_LINKS}",
            "collectives",
            (A, "fabric=nvswitch,nvl72,nvlink-mesh,xgmi"),
            keys=NODE_KEYS,
            hold=0.2,
        ),
        # Small messages between nodes are all grade B, and only they show a hop's latency.
        Stage(f"{NETWORKS} pcie4", "collectives", ("timer=stream",), hold=0.2),
        Stage(f"nccl {NETWORKS}", "collectives", keys=BULK_KEYS, hold=0.2),
    ],
    "inference": [
        Stage(
            "vllm",
            "inference power-inference",
            (A, "software=vllm", "metric!=ttft_ms", SOME_BATCHES),
            keys=under("software", "host.step host.sequence"),
            metrics="value",
        ),
        Stage("trtllm", "inference", (A, "software=trtllm"), keys=HOST_KEYS),
        Stage("vllm-2024", "inference", (A, "software=vllm-2024"), keys=HOST_KEYS),
        *(
            Stage(name, "inference", (A, f"software={name}"))
            for name in ("fastertransformer", "llama.cpp")
        ),
    ],
    "serving": [
        Stage(
            stack,
            "serving",
            (A, f"software={stack}", FEW_CLIENTS),
            keys=under("software", keys),
            metrics="tpot_ms ttft_ms ttft_median_ms",
        )
        for stack, keys in (
            ("sglang", "launch.module_dispatch host.delivery"),
            ("trtllm", "host.delivery"),
        )
    ],
    # Times alone cannot tell these energies from that of a product.
    "watts": [
        *(
            Stage(
                preset, "power-inference", (A, f"chip={chip}", "batch=16,32,64,128"), key, "power_w"
            )
            for preset, chip, key in (
                ("hopper", "h100-sxm", "chip.caches.l2.energy"),
                ("blackwell", "b200", "chip.power.clock_energy"),
            )
        ),
        Stage(
            "ampere",
            "power-inference gemm",
            (A, "chip=a100-pcie-40gb,a100-sxm-80gb"),
            keys=under("chip.power", "clock_energy static.base tensor_energy"),
            metrics="power_w time_us",
        ),
    ],
    # The steps of the simumax node are in no calibration, so that they test its kernels.
    "training": [
        Stage(
            "megatron",
            "training steps",
            (f"source={MEGATRON_SOURCES}",),
            keys=under("software.launch", "module_dispatch expert_sync"),
            metrics="step_time_s",
        ),
        Stage(
            "torch",
            "training",
            (A, "software=torch"),
            keys=under("software", "kernels.attention_duty fusion.glue"),
        ),
        Stage("neuron", "training inference", ("software=neuron",)),
    ],
    "memory": [
        Stage(
            "vllm nccl",
            "memory-kv",
            keys=under("software", "reserved memory.logit collectives.buffers"),
        ),
        Stage("torch", "memory", ("software=torch",), "software.memory.allocator_floor"),
    ],
}


def run(stage: Stage, data: Path) -> None:
    """Calibrates a stage, rewrites its presets, and builds them into the command."""
    print(f"\n== {stage.presets}, on {stage.tables}", flush=True)
    options = {"refit": stage.files(), "fit": stage.keys.split(), "metric": stage.metrics.split()}
    command = [
        "build/ridgesim",
        "calibrate",
        *(str(data / f"{table}.csv") for table in stage.tables.split()),
        *(f"--where={condition}" for condition in stage.where),
        *(f"--{name}={','.join(values)}" for name, values in options.items() if values),
        f"--hold={stage.hold}",
    ]
    subprocess.run(command, cwd=ROOT, check=True)
    build = ["cmake", "--build", "build", "--target", "ridgesim"]
    subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def main(folder: str, *groups: str) -> None:
    for group in groups or STAGES:
        for stage in STAGES[group]:
            run(stage, Path(folder).resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])
