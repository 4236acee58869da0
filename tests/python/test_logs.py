"""Other tools' logs as measurements, and plans as other tools' launches."""

import json
import re
from pathlib import Path

import pytest
import ridgesim
from conftest import ROOT, command, command_json
from ridgesim._launches.options import data

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")


def nccl_log(hosts=0, title="", reduction="sum", bus_factor=1.75):
    """The times are made up."""
    lines = [title, f"# nThread 1 nGpus {1 if hosts else 8} minBytes 0 maxBytes 268435456", "#"]
    lines += [
        f"#  Rank {rank:2} Group  0 Pid  77 on  node{rank // 8} device  {rank % 8} [0x1b] "
        "NVIDIA H100 80GB HBM3"
        for rank in range(8 * hosts)
    ]
    lines.append("#  size count type redop root time algbw busbw #wrong time algbw busbw #wrong")
    for size, time in [(0, 1), (8, 30), (1 << 24, 140), (1 << 28, 1200)]:
        rate = size / time / 1e3
        result = f"{time:.1f} {rate:.2f} {rate * bus_factor:.2f}"
        lines.append(f" {size} {size // 4} float {reduction} -1 {result} 0 9.9 1 1 N/A")
        lines.append("node0:77:77 [0] NCCL INFO Connected all rings")
    return "\n".join([*lines, "# Avg bus bandwidth : 99", ""])


def same_as_table(log, settings, header, rows):
    Path("clean.csv").write_text("\n".join([header, *rows]))
    columns = ["predicted", "measured"]
    read, clean = ridgesim.validate(log, settings)[columns], ridgesim.validate("clean.csv")[columns]
    return read.notna().all(axis=None) and read.equals(clean)


@pytest.mark.parametrize(
    ("log", "settings", "op", "ranks"),
    [
        (nccl_log(), {"chip": "h100-sxm"}, "all_reduce", 8),
        (nccl_log(2).replace("\n", "\r\n[1,0]<stdout>:"), {}, "all_reduce", 16),
        (nccl_log(1, bus_factor=0.875), {}, "reduce_scatter", 8),
        (nccl_log(1, "# Collective test starting: alltoall_perf", "none"), {}, "all_to_all", 8),
        (nccl_log(1, reduction="none"), {"op": "all_gather"}, "all_gather", 8),
    ],
    ids=range(5),
)
def test_nccl_tests_are_read_as_they_are(log, settings, op, ranks):
    Path("log.txt").write_text(log)
    sizes = [(8, 30), (1 << 24, 140), (1 << 28, 1200)]
    rows = [f"h100-sxm,stream,{op},{ranks},8,{size},{time}" for size, time in sizes]
    assert same_as_table(
        "log.txt", settings, "chip,timer,op,ranks,ranks_per_node,bytes,time_us", rows
    )


def test_a_log_asks_for_what_it_lacks_and_can_be_fitted():
    Path("log.txt").write_text(nccl_log(1, reduction="none"))
    assert "add op=NAME" in command("validate log.txt").stderr
    Path("log.txt").write_text(nccl_log())
    assert "add chip=NAME" in command("validate log.txt").stderr
    fitted = ridgesim.calibrate("log.txt", {"chip": "dgx-h100"}, hold=0)
    assert "nvlink" in fitted.yaml


def test_vllms_results_are_read_as_they_are():
    result = {
        "model_id": "meta-llama/Meta-Llama-3.1-8B-Instruct",
        "completed": 40,
        "total_input_tokens": 40 * 500,
        "total_output_tokens": 40 * 100,
        "mean_tpot_ms": 7.5,
    }
    loads = [{"request_rate": float("inf"), "max_concurrency": 8}, {"request_rate": 4.0}]
    Path("bench.json").write_text("\n".join(json.dumps(result | load) for load in loads))
    assert "add chip=NAME and tp=N" in command("validate bench.json").stderr
    header = "mode,clients,rate,chip,chips,tp,workers,software,model,requests,input_len,output_len"
    rest = "h100-sxm,2,2,1,vllm,llama-3.1-8b,40,500,100,7.5"
    rows = [f"closed_loop,8,,{rest}", f"poisson,,4,{rest}"]
    assert same_as_table("bench.json", {"chip": "h100-sxm", "tp": 2}, f"{header},tpot_ms", rows)
    Path("bench.json").write_text(json.dumps(result)[:-9])
    assert "copied whole" in command("validate bench.json chip=h100-sxm tp=2").stderr


@pytest.mark.parametrize("stack", ["megatron", "torchtitan"])
@pytest.mark.parametrize(
    "job",
    [
        "llama-3.1-8b chips=8 job.batch=32",
        "llama-3.1-70b chips=64 job.batch=128 job.dtype=fp8",
        "llama-3.1-405b chips=512 job.batch=256 plan.pp=8 plan.cp=2 plan.recompute=full",
        "qwen3-30b-a3b chips=32 job.batch=128 plan.ep=8",
    ],
)
def test_an_emitted_launch_imports_as_the_same_plan(stack, job):
    found = command_json(f"search dgx-h100 {job} --emit {stack} --top 1")
    name = "launch.sh" if stack == "megatron" else "launch.toml"
    Path(name).write_text(found["launch"])
    assert command(f"import {name} --out job.yaml").returncode == 0
    again, best = command_json("run dgx-h100 job.yaml --quick"), found["points"][0]
    again["plan"].pop("layers", None)
    assert (again["chips"], again["plan"]) == (best["chips"], best["plan"])
    assert again["time_s"] == pytest.approx(best["time_s"], rel=0.03)


def test_every_flavor_that_is_emitted_is_read_as_the_same_model():
    table = (ROOT / "sim/launch/torchtitan.cpp").read_text()
    emitted = re.findall(r'\{"(\w+)", "([\w-]+)", "([\w.-]+)"\}', table)
    assert len(emitted) > 10
    for name, flavor, preset in emitted:
        read = data("flavors")[name][flavor]
        sizes = [command_json(f"show {model}")["parameters"] for model in (read, preset)]
        assert sizes[0] == sizes[1], flavor


def test_a_changed_shape_is_not_given_the_name_of_a_flavor():
    words = "search dgx-h100 llama-3.1-8b job.batch=8 --emit torchtitan"
    assert 'flavor = "8B"' in command(words).stdout
    assert 'flavor = "custom"' in command(f"{words} model.layers=16").stdout


def test_what_a_stack_cannot_run_is_refused():
    for words, cause in [
        (
            "llama-3.1-8b job.batch=8 plan.pp=2 plan.schedule=gpipe --emit megatron",
            "no gpipe schedule",
        ),
        ("llama-3.1-8b plan.zero=1 --emit torchtitan", "shards with FSDP"),
        ("llama-3.1-70b-chat --emit megatron", "job.kind=train"),
        ("gemma-4-26b-a4b chips=16 job.batch=16 --emit megatron", "cannot describe"),
    ]:
        done = command(f"search dgx-h100 {words}")
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_workloads_launch_sets_the_chips_and_the_software():
    Path("job.yaml").write_text(
        "model: llama-3.1-8b\nlaunch: {chips: 16, software: trtllm, software.host.step: 9 ms}\n"
    )
    keys = {"chips": 16, "software": "trtllm", "software.host.step": "9 ms"}
    wanted = ridgesim.run("dgx-h100", "llama-3.1-8b", keys).time_s
    ridgesim.Workload("job.yaml").to_yaml("saved.yaml")
    assert [ridgesim.run("dgx-h100", own).time_s for own in ("job.yaml", "saved.yaml")] == [
        wanted
    ] * 2
    assert list(ridgesim.sweep("dgx-h100", "job.yaml", {"chips": [4, 8]})["chips"]) == [4, 8]
    with pytest.raises(ridgesim.InputError, match="move this to the machine"):
        ridgesim.Workload({"model": "llama-3.1-8b", "launch": {"chip.clock": "1 GHz"}})
