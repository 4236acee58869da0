import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest
import ridgesim
from conftest import command, command_json


@pytest.mark.parametrize(
    "job",
    [
        "llama3-cluster llama-3.1-405b-pretrain",
        "dgx-h100 llama-3.1-70b job.kind=serve plan.tp=8",
        "dgx-h100 parallel-layer",
        "h100-sxm llama-3.1-70b",
    ],
)
def test_a_run_is_the_command_lines(job):
    machine, workload, *settings = job.split()
    result = ridgesim.run(machine, workload, dict(setting.split("=") for setting in settings))
    expected = command_json(f"run {job}")
    assert result.to_dict() == expected
    assert result.time_s == expected["time_s"]
    assert list(result.ops["name"]) == [op["name"] for op in expected["ops"]]


def test_the_studies_are_the_command_lines():
    job = "dgx-h100", "llama-3.1-8b"
    for table, words in [
        (
            ridgesim.sweep(
                *job, {"chip.memory.stacks": np.arange(4, 7), "chip": {"clock": ["1GHz", "2GHz"]}}
            ),
            "sweep {} {} chip.memory.stacks=4..6 chip.clock=1GHz,2GHz",
        ),
        (ridgesim.scale(*job, [2, 8], {"job.batch": 8}), "scale {} {} chips=2,8 job.batch=8"),
        (ridgesim.search(*job, top=3), "search {} {} --top 3"),
    ]:
        points = command_json(words.format(*job))["points"]
        assert list(table["time_s"]) == [point["time_s"] for point in points]
        assert all(
            list(table[key]) == [point["settings"][key] for point in points]
            for key in points[0]["settings"]
        )
    assert ridgesim.compare("dgx-h100", "dgx-b200", job[1]).to_dict() == command_json(
        f"compare dgx-h100 dgx-b200 {job[1]}"
    )
    assert ridgesim.kernel("b200", "gemm", m=64, n=128, k=256).to_dict() == command_json(
        "kernel b200 gemm m=64 n=128 k=256"
    )


def test_validation_gives_a_row_for_each(tmp_path):
    (tmp_path / "t.csv").write_text(
        "chip,m,n,k,time_us\nh100-sxm,8192,8192,8192,1500\nnone,1,1,1,1\n"
    )
    table = ridgesim.validate("t.csv")
    assert table["roofline"][0] == pytest.approx(2 * 8192**3 / 989.4e6, rel=1e-3)
    assert table["error"][0] == pytest.approx(command_json("validate t.csv")["groups"][0]["bias"])
    assert "no preset" in table["note"][1]


def test_descriptions_are_values(tmp_path):
    base = ridgesim.Machine("dgx-h100")
    wide = base.replace({"chip.memory.stacks": 10})
    assert (base["chip.memory.stacks"], wide["chip.memory.stacks"]) == (5, 10)
    assert wide.memory_bandwidth == pytest.approx(2 * base.memory_bandwidth)
    wide.to_yaml("wide.yaml")
    from_dict = ridgesim.Machine(
        {"extends": "dgx-h100", "chip": {"memory": {"stacks": np.int64(10)}}}
    )
    workload = ridgesim.Workload({"model": "llama-3.1-8b", "job": {"kind": "train", "batch": 8}})
    copies = [ridgesim.Machine(tmp_path / "wide.yaml"), from_dict, wide]
    (tmp_path / "wide.yaml").unlink()
    assert pickle.loads(pickle.dumps(workload)) == workload != ridgesim.Workload("llama-3.1-8b")
    assert (
        len({ridgesim.run(pickle.loads(pickle.dumps(own)), workload).time_s for own in copies}) == 1
    )


def test_a_result_pickles_and_is_stored():
    result = pickle.loads(
        pickle.dumps(ridgesim.run("dgx-h100", "llama-3.1-8b", {"job.batch": 3}, db="r.db"))
    )
    assert result.goodput is None
    assert result.save("r.db") == 2
    database = ridgesim.open_database("r.db")
    assert list(database.runs()["time_s"]) == [result.time_s] * 2
    assert database.repeat(1).to_dict() == result.to_dict()
    assert database.query("SELECT sum(joules) AS j FROM energy WHERE run = ?", [1])["j"][
        0
    ] == pytest.approx(result.energy_j)
    assert list(database.table("ladder", id=1)["cause"])[:2] == ["marketed", "dense"]


def test_errors_are_the_command_lines(tmp_path):
    with pytest.raises(ridgesim.InputError) as raised:
        ridgesim.run("dgx-h100", "llama-3.1-8b", {"chip.clok": "1 GHz"})
    assert (
        f"ridgesim: {raised.value}\n" == command("run dgx-h100 llama-3.1-8b chip.clok=1GHz").stderr
    )
    (tmp_path / "other.db").write_text("not a database, though long enough for a header")
    with pytest.raises(ridgesim.StoreError):
        ridgesim.open_database("other.db")
    with pytest.warns(ridgesim.SimulationWarning, match="no effect"):
        ridgesim.run("h100-sxm", "llama-3.1-8b", {"job.seq_len": 7})


def test_importing_loads_nothing_heavy():
    script = "import sys, ridgesim; ridgesim.run('b200', 'llama-2-7b').mfu; print(*sys.modules)"
    loaded = set(
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True
        ).stdout.split()
    )
    assert "ridgesim" in loaded
    assert not loaded & {"altair", "vl_convert", "dask", "distributed", "pandas"}


@pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
@pytest.mark.parametrize(
    "work",
    [
        lambda: ridgesim.sweep(
            "h100-sxm", "llama-3.1-8b", {"job.input_len": "1..99999", "job.output_len": "1..999"}
        ),
        lambda: ridgesim.scale("a100-sxm-80gb", "gpt-3-175b-pretrain", range(4096, 36000, 8)),
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(work):
    def interrupt():
        time.sleep(1)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_a_saved_graph_comes_back_from_its_dict(tmp_path):
    path = tmp_path / "probe.yaml"
    path.write_text(
        "graph:\n  blocks:\n  - name: all\n    outputs: [y]\n    tensors:\n"
        "    - {name: x, op: input, shape: [4, 8]}\n"
        "    - {name: w, op: weight, shape: [8, 16]}\n"
        "    - {name: y, op: linear, inputs: [x, w], shape: [4, 16]}\n"
    )
    workload = ridgesim.Workload(path)
    assert ridgesim.Workload(workload.to_dict()).to_dict() == workload.to_dict()


def test_a_data_frame_is_a_trace():
    requests = pd.DataFrame(
        {
            "timestamp": pd.to_datetime(
                ["2024-05-10 18:00:00.5", "2024-05-10 18:00:30.5"], utc=True
            ),
            "input_len": [1100, 1100],
            "output_len": [3, 3],
            "hash_ids": [[7, 8, 9], [7, 8, 5]],
        }
    )
    job = {"kind": "serve", "trace": requests}
    for result in (
        ridgesim.run("h100-sxm", "llama-3.1-8b", {"job": job}, quick=True),
        ridgesim.run("h100-sxm", {"model": "llama-3.1-8b", "job": job}, quick=True),
    ):
        assert result.time_s == pytest.approx(30, rel=0.01)
        assert result.serving["tokens"]["prefix"] == 1024
