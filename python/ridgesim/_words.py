"""What people call each figure, for labels and headings."""

from ._tables import METRICS

# A metric that is not here is its key with spaces, less the unit.
_NAMES = {
    "tokens_per_s": "tokens/s",
    "flops_per_chip": "achieved, a chip",
    "flops_per_chip_palm": "achieved, a chip, with attention unmasked",
    "mfu": "MFU",
    "mfu_palm": "MFU with attention unmasked",
    "memory_total_bytes": "memory used",
    "ttft_s": "time to the first token",
    "tpot_s": "time a token",
    "goodput": "useful time",
    "run_time_s": "whole run",
    "chip_hours": "chip-hours",
    "useful_tokens_per_s": "useful tokens/s",
    "tokens_per_s_per_chip": "tokens/s a chip",
    "tokens_per_s_per_user": "tokens/s a user",
    **{f"ttft_p{rank}_s": f"first token at p{rank}" for rank in (50, 90, 99)},
    **{f"tpot_p{rank}_s": f"time a token at p{rank}" for rank in (50, 90, 99)},
    "requests_per_s": "requests/s",
    "max_requests_per_s": "most requests/s within the target",
    "cache_tokens": "room for cache (tokens)",
    "memory_weights_bytes": "weights",
    "memory_state_bytes": "training state",
    "model_flops": "model's FLOPs",
    "marketed_chip_hours": "chip-hours at the marketed peak",
    "decode_mfu": "MFU of decode",
    "compute_bound_share": "share bound by compute",
    "memory_bound_share": "share bound by memory",
    "product_flop_share": "products' share of the FLOPs",
    "product_time_share": "products' share of the time",
    "peak_flops": "dense peak",
    "marketed_flops": "marketed peak",
    "joules_per_token": "energy a token",
    "power_w": "power at the wall",
    "chip_power_w": "power of a chip",
    "rack_power_w": "power of a rack",
    "chip_energy_share": "chips' share of the energy",
    "host_energy_share": "hosts' share of the energy",
    "area_mm2": "die area (mm²)",
    "chip_cost_usd": "cost to make a chip ($)",
    "chip_price_usd": "price of a chip ($)",
    "rent_usd_per_hour": "rent of a chip ($ an hour)",
    "own_usd_per_hour": "cost to own a chip ($ an hour)",
    "break_even_use": "use at which owning pays",
    "cost_usd": "rent ($)",
    "usd_per_million_tokens": "$ a million tokens",
    "run_cost_usd": "rent for the whole run ($)",
    "tpp": "total processing performance",
    "io_bandwidth": "bandwidth of the links",
    "system_cost_usd": "cost of the whole machine ($)",
}


def name_of(column: str) -> str:
    """A metric in words. A description's key stays as it is typed."""
    if column not in METRICS:
        return column
    bare = column.rpartition("_")[0] if column.endswith(("_s", "_w", "_j", "_bytes")) else column
    return _NAMES.get(column, bare.replace("_", " "))


def label_of(column: str) -> str:
    """The name beside a value that shows its own dollar sign."""
    return name_of(column).removesuffix(" ($)")
