"""The keys of a run's JSON, declared so that an editor can complete them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


class RunKeys:
    machine: str
    workload: str
    kind: str
    fidelity: str
    dtype: str
    bound: str
    batch: int
    chips: int
    devices_per_chip: int
    fits: bool
    buildable: bool
    why_not: list[str]
    warnings: list[str]

    time_s: float
    tokens_per_s: float
    flops_per_chip: float
    mfu: float
    mfu_palm: float
    energy_j: float
    cost_usd: float
    flops_per_chip_palm: float
    memory_total_bytes: float
    memory_capacity_bytes: float
    useful_tokens_per_s: float
    tokens_per_s_per_chip: float
    memory_weights_bytes: float
    memory_state_bytes: float
    model_flops: float
    compute_bound_share: float
    memory_bound_share: float
    product_flop_share: float
    product_time_share: float
    peak_flops: float
    marketed_flops: float
    memory_bandwidth: float
    operand_reuse: float
    joules_per_token: float
    power_w: float
    chip_power_w: float
    power_limit_w: float
    rack_power_w: float
    chip_energy_share: float
    host_energy_share: float
    area_mm2: float
    chip_cost_usd: float
    chip_price_usd: float
    rent_usd_per_hour: float
    own_usd_per_hour: float
    break_even_use: float
    usd_per_million_tokens: float
    tpp: float
    performance_density: float
    io_bandwidth: float
    system_cost_usd: float

    ttft_s: float | None
    tpot_s: float | None
    goodput: float | None
    run_time_s: float | None
    chip_hours: float | None
    tokens_per_s_per_user: float | None
    ttft_p50_s: float | None
    ttft_p90_s: float | None
    ttft_p99_s: float | None
    tpot_p50_s: float | None
    tpot_p90_s: float | None
    tpot_p99_s: float | None
    requests_per_s: float | None
    max_requests_per_s: float | None
    cache_occupancy: float | None
    cache_tokens: float | None
    marketed_chip_hours: float | None
    decode_mfu: float | None
    run_cost_usd: float | None

    interval: dict[str, list[float]]
    memory_bytes: dict[str, float]
    time_by_bound: dict[str, float]
    busy: dict[str, float]
    energy: dict[str, float]
    system_usd_per_chip: dict[str, float]
    plan: dict[str, Any]
    roofline: dict[str, Any]
    silicon: dict[str, Any]
    export_control: dict[str, Any]
    trust: dict[str, Any]
    ops: pd.DataFrame
    gap: pd.DataFrame
    network: pd.DataFrame
    placement: pd.DataFrame
    sensitivity: pd.DataFrame

    # Only some runs have these.
    overloaded: bool
    phases: dict[str, Any]
    serving: dict[str, Any]
    reliability: dict[str, Any]
    remedies: pd.DataFrame
