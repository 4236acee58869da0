"""Walks the table of keys: each changes some result, and no valid value breaks one."""

import json
import math
import random
import re

import pytest
import ridgesim
from ridgesim import _core

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
TRAIN = "job.kind=train job.batch=16 job.seq_len=2048 job.tokens=1e12 plan.micro_batch=1"
SERVE = "job.kind=serve job.requests=40 job.batch=8 job.input_len=300 job.output_len=24"
TIER = "chip.memory_tiers.far.kind=host-dram chip.memory_tiers.far.capacity=500GB"
SETTINGS = [
    ("dgx-h100", "llama-3.2-1b", "job.batch=16 plan.tp=8"),
    ("dgx-h100", "llama-3.1-8b", f"{TRAIN} chips=32 plan.tp=2 plan.pp=2 plan.cp=2 plan.zero=1"),
    ("dgx-h100", "qwen3-30b-a3b", f"{TRAIN} chips=16 plan.tp=1 plan.pp=2 plan.ep=8 job.dtype=fp8"),
    ("dgx-h100", "llama-3.2-1b", f"{SERVE} chips=2 plan.tp=1 plan.pp=1 job.turns=3 {TIER}"),
    ("gb200-nvl72", "deepseek-v3.2", f"{SERVE} chips=16 plan.tp=1 plan.pp=1 job.draft.tokens=2"),
    ("dgx-h100", "qwen3-30b-a3b", f"{SERVE} job.prefill.chips=4 job.experts.chips=2 job.rate=9"),
    ("tpu-v5p-pod", "llama-3.1-8b", f"{TRAIN} chips=16 plan.tp=4 plan.pp=1"),
    ("mi300x-node", "gpt-oss-20b", f"job.batch=16 {TIER} plan.place.experts=far"),
    ("tenstorrent-blackhole", "qwen3.5-35b-a3b", "job.images=1 job.weight_dtype=int4"),
    ("b200", "gemma-4", "job.images=1 job.batch=4"),
    ("l40s", "bert-large", "software=torch job.input_len=128"),
]


def loaded(number, changes=()):
    keys = SETTINGS[number][2]
    settings = dict(word.split("=") for word in keys.split()) | dict(changes)
    return ridgesim.studies._load(*SOURCES[number], settings)


SOURCES = [(ridgesim.Machine(own[0]), ridgesim.Workload(own[1])) for own in SETTINGS]
FIELDS = [
    {field["key"]: field for field in json.loads(loaded(number).fields())}
    for number in range(len(SETTINGS))
]


def outcome(number, changes=()):
    """None if the changes are refused."""
    try:
        return json.loads(_core.run(loaded(number, changes), "fast", True, None).json())
    except ridgesim.InputError:
        return None


def other_values(field):
    if field["kind"] == "choice":
        return [own for own in field["choices"] if own not in (field["text"], "auto")]
    now = field["number"] or 0
    tries = [4 * now, now / 4, now / 64, 64 * now] if now else [2, 0.3, 64, 4096]
    bounded = (min(max(own, field["least"]), field["most"]) for own in tries)
    values = (
        max(round(own), field["least"]) if field["kind"] == "whole" else own for own in bounded
    )
    return [f"{own:.12g} {field['unit']}".strip() for own in dict.fromkeys(values) if own != now]


def quantities(number):
    return {
        key: field for key, field in FIELDS[number].items() if field["kind"] not in ("text", "list")
    }


def figures(run):
    return {key: own for key, own in run.items() if key != "warnings"}


def test_each_key_changes_a_result_or_draws_a_note():
    plain = [figures(outcome(number)) for number in range(len(SETTINGS))]
    idle = {}
    changes = set()
    for number in range(len(SETTINGS)):
        for key, field in quantities(number).items():
            for value in [] if key in changes else other_values(field):
                if (run := outcome(number, {key: value})) is None:
                    continue
                if figures(run) != plain[number]:
                    changes.add(key)
                    break
                idle.setdefault(key, (number, value))
    every = {key for number in range(len(SETTINGS)) for key in quantities(number)}
    # A tier's keys are the same keys under each tier's name.
    kinds = [{re.sub(r"^network\.\w+", "", key) for key in keys} for keys in (changes, every)]
    assert len(kinds[0]) > 0.85 * len(kinds[1])
    silent = []
    for key in sorted(set(idle) - changes):
        number, value = idle[key]
        notes = _core.run(loaded(number, {key: value}), "fast", False, None).warnings
        if not any(key.startswith(name) for name in re.findall(r"\w+\.[\w.]*\w", " ".join(notes))):
            silent.append(key)
    assert silent == []


def numbers_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [number for part in value for number in numbers_in(part)]
    return [value] if isinstance(value, float) else []


@pytest.mark.parametrize("number", range(len(SETTINGS)))
def test_a_random_walk_over_valid_descriptions_breaks_no_result(number):
    draw, changes, taken = random.Random(number), {}, 0
    fields = [own for own in quantities(number).values() if other_values(own)]
    fields = [own for own in fields if own["key"] not in ("job.requests", "job.kind", "chips")]
    for _ in range(40):
        field = draw.choice(fields)
        step = {**changes, field["key"]: draw.choice(other_values(field)[:2])}
        if (run := outcome(number, step)) is None:
            continue
        changes, taken = step, taken + 1
        assert all(map(math.isfinite, numbers_in(run))), changes
        assert run["time_s"] > 0 and run["energy_j"] > 0 and run["mfu"] <= 1, changes
        assert min(op["time_s"] for op in run["ops"]) >= 0, changes
        assert sum(rung["time_s"] for rung in run["gap"]) == pytest.approx(run["time_s"]), changes
        assert sum(run["energy"].values()) == pytest.approx(run["energy_j"]), changes
        assert sum(run["time_by_bound"].values()) == pytest.approx(1), changes
    assert taken >= 20
