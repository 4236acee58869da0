"""Measures how near `design` comes to the best of a full sweep, and how fast it is."""

import statistics
import time
import timeit
import warnings

import numpy as np
import ridgesim

EVALUATIONS = 1000
SEEDS = range(1, 11)
CORES, UNITS = "chip.cores.count", "chip.cores.tensor_units.count"
SRAM, CACHE = "chip.cores.sram.capacity", "chip.caches.l2.capacity"
KIND, STACKS, CLOCK = "chip.memory.kind", "chip.memory.stacks", "chip.clock"

# Each is a machine, a workload, the keys, the constraints, and an objective with its rival.
SPACES = {
    "Cheapest tokens of Llama 3.1 70B": (
        "dgx-h100",
        "llama-3.1-70b",
        {
            "job.batch": 128,
            "plan.tp": 8,
            CORES: "40..192:8",
            UNITS: [1, 2, 4, 8],
            CLOCK: "1000..2400MHz:200",
            SRAM: "64..512KiB:x2",
            KIND: ["hbm2e", "hbm3", "hbm3e", "hbm4", "gddr7"],
            STACKS: "1..8",
        },
        ["area_mm2<=814", "tpot_s<=0.03"],
        ("usd_per_million_tokens", False),
        ("chip_cost_usd", False),
    ),
    "Fastest GPT-3 step under a cost": (
        "dgx-h100",
        "gpt-3-175b-pretrain",
        {
            "chips": 64,
            "job.batch": 64,
            "plan.tp": 8,
            "plan.pp": 8,
            "plan.micro_batch": 1,
            "plan.vpp": 1,
            "plan.recompute": "selective",
            CORES: "48..200:8",
            UNITS: [2, 4, 8],
            CLOCK: "1000..2400MHz:200",
            CACHE: "8..128MiB:x2",
            STACKS: "3..6",
            "network.nvlink.link.count": "6..30:6",
            "chip.power.limit": "500..900W:200",
        },
        ["chip_cost_usd<=3000"],
        ("tokens_per_s", True),
        ("chip_power_w", False),
    ),
    "Least energy on a systolic chip": (
        "tpu-v5p",
        "llama-3.1-8b",
        {
            "job.batch": 64,
            CORES: "1..8",
            UNITS: "1..8",
            "chip.cores.tensor_units.rows": "32..512:x2",
            "chip.cores.tensor_units.cols": "32..512:x2",
            CLOCK: "750..2000MHz:250",
            SRAM: "8..64MiB:x2",
            STACKS: [2, 4, 6],
        },
        ["ttft_s<=4"],
        ("joules_per_token", False),
        ("area_mm2", False),
    ),
}


def aims(*objectives):
    return {
        "maximize": [metric for metric, maximize in objectives if maximize],
        "minimize": [metric for metric, maximize in objectives if not maximize],
    }


def costs(table, *objectives):
    """A row for each point, in which less is better. An infeasible point costs infinitely much."""
    signed = [-table[metric] if maximize else table[metric] for metric, maximize in objectives]
    return np.where(table[["feasible"]], np.column_stack(signed), np.inf)


def front(points):
    ordered = points[np.lexsort(points.T[::-1])]
    ordered = ordered[np.isfinite(ordered[:, 0])]
    return ordered[ordered[:, 1] < np.minimum.accumulate(np.r_[np.inf, ordered[:-1, 1]])]


def hypervolume(points, corner):
    inside = front(points[(points < corner).all(axis=1)])
    return np.diff(np.r_[inside[:, 0], corner[0]]) @ (corner[1] - inside[:, 1])


def row(name, measured, target, missed):
    print(f"| {name} | {measured} | {target}{', missed' * bool(missed)} |", flush=True)


def quality(name, arch, workload, keys, require, first, second):
    job = {"arch": arch, "workload": workload, "settings": keys, "require": require}
    truth = costs(ridgesim.sweep(**job, **aims(first), progress=False), first, second)

    def searched(*objectives):
        for seed in SEEDS:
            table = ridgesim.design(
                **job,
                **aims(*objectives),
                evaluations=EVALUATIONS,
                seed=seed,
                quick=True,
                progress=False,
            )
            yield costs(table, first, second)

    samples = [np.random.default_rng(seed).choice(truth, EVALUATIONS, False) for seed in SEEDS]
    best = truth[:, 0].min()

    def within_a_percent(found):
        return sum(abs(points[:, 0].min() / best - 1) <= 0.01 for points in found)

    hits = within_a_percent(searched(first))
    row(
        f"{name} ({len(truth):,} points, {np.isfinite(truth[:, 0]).mean():.0%} feasible): "
        "seeds within 1% of the best",
        f"{hits} of 10 (random: {within_a_percent(samples)})",
        "9 of 10",
        hits < 9,
    )
    # The volume is measured from a tenth of the true front's extent behind its worst values.
    true_front = front(truth)
    corner = true_front.max(axis=0) + 0.1 * np.ptp(true_front, axis=0)

    def shares(found):
        return [hypervolume(points, corner) / hypervolume(truth, corner) for points in found]

    least = min(shares(searched(first, second)))
    row(
        f"Its front against `{second[0]}`: hypervolume of the worst seed",
        f"{least:.1%} (random: {min(shares(samples)):.1%})",
        "98%",
        least < 0.98,
    )


def fifteen_keys():
    keys = {
        CORES: "64..256",
        UNITS: [2, 4, 8],
        CLOCK: "1..2.4 GHz",
        SRAM: "64..512 KiB",
        "chip.cores.sram.bandwidth": "64..256 B/cycle",
        "chip.cores.accumulators": "64..320 KiB",
        "chip.cores.vector_units.lanes": "32..256:x2",
        "chip.cores.vector_units.special_lanes": "8..64:x2",
        "chip.cores.port": "32..128 B/cycle",
        CACHE: "16..128 MiB",
        "chip.caches.l2.bandwidth": "2048..10240 B/cycle",
        KIND: ["hbm3", "hbm3e", "hbm4"],
        STACKS: "2..8",
        "chip.power.limit": "400..1000 W",
        "network.nvlink.link.count": "6..36",
        "1.job.kind": "train",
        "1.chips": 64,
        "1.job.batch": 128,
        "2.job.input_len": 8192,
        "2.job.output_len": 1,
        "3.job.batch": 64,
    }
    mix = ["llama-3.1-70b", "qwen3-32b", "gpt-oss-120b"]
    start = time.perf_counter()
    ridgesim.design("dgx-h100", mix, keys, require="area_mm2<=814", progress=False)
    seconds = time.perf_counter() - start
    row(
        "`design` of 15 keys for training, prefill and decode, each planned, and its explanation",
        f"{seconds:.1f} s",
        "60 s",
        seconds > 60,
    )


def one_call_a_point():
    arch, workload, keys = SPACES["Fastest GPT-3 step under a cost"][:3]
    fixed = {key: value for key, value in keys.items() if key.startswith(("plan", "job"))}
    machine = ridgesim.Machine(arch, {"chips": keys["chips"]})
    job = ridgesim.Workload(workload, fixed)
    megahertz = iter(np.random.default_rng(1).uniform(1000, 1800, 2001))

    def call():
        return ridgesim.run(machine, job, {CLOCK: f"{next(megahertz)} MHz"}, quick=True).time_s

    seconds = statistics.median(timeit.repeat(call, number=1, repeat=2001))
    row(
        "A Python `run` of a GPT-3 step from objects, with a new clock each time",
        f"{seconds * 1e6:.0f} us",
        "500 us",
        seconds > 5e-4,
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore", ridgesim.SimulationWarning)
    one_call_a_point()
    fifteen_keys()
    for title, space in SPACES.items():
        quality(title, *space)
