"""`deploy`, a run's requests, and their charts."""

import json
import os
import signal
import subprocess
import time
from xml.etree import ElementTree

import pandas as pd
import pytest
import ridgesim
import serving
from conftest import BINARY, command, command_json
from ridgesim import plots

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
TARGET = {"job.target.tpot": "20 ms"}


def words_in(chart):
    return " ".join(ElementTree.fromstring(plots.to_svg(chart)).itertext())


def test_a_point_is_the_same_from_the_command_from_run_and_from_the_database():
    found = ridgesim.deploy("dgx-h100", "qwen3-32b", TARGET)
    assert found.to_dict() == command_json("deploy dgx-h100 qwen3-32b job.target.tpot=20ms")
    best = found.best
    again = ridgesim.run("dgx-h100", "qwen3-32b", best["settings"], quick=True)
    assert again.joules_per_token == best["joules_per_token"]

    database = ridgesim.open_database()
    stored = database.study(1)
    assert list(stored["tokens_per_s"]) == list(found.frontier["tokens_per_s"])
    run = stored["id"][stored["tokens_per_s"] == best["tokens_per_s"]].item()
    assert database.repeat(run).tpot_p90_s == best["tpot_p90_s"]
    assert command("report").returncode == 0
    with open("report.html") as page:
        assert best["label"] in page.read()


def test_machines_stand_side_by_side():
    found = ridgesim.deploy(["l4", "dgx-h100", "dgx-b200"], "qwen3-32b", TARGET)
    machines = found.machines
    assert "room" in machines["reason"][0]
    assert found.best["usd_per_million_tokens"] == machines["usd_per_million_tokens"].min()
    words = words_in(plots.frontier(found))
    assert all(text in words for text in ("dgx-b200", "tokens/s a user", found.best["label"]))


@pytest.mark.parametrize(
    ("stack", "program"), [("vllm", "vllm"), ("sglang", "sglang"), ("trtllm", "trtllm-serve")]
)
def test_a_shell_hands_the_checkpoint_to_the_server_unchanged(stack, program, tmp_path):
    name = "a b'; touch broken; \"$(touch broken)\n`touch broken`"
    keys = {"job.prefill.chips": 0, "name": "x\ntouch broken"}
    found = ridgesim.deploy("h100-sxm", "llama-3.1-8b", keys, emit=stack, checkpoint=name)
    (tmp_path / program).write_text("#!/bin/sh\nprintf '%s\\0' \"$@\"\n")
    (tmp_path / program).chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run(["sh", "-ec", found.launch], env=path, capture_output=True, text=True)
    assert name in done.stdout.split("\0"), done.stderr
    assert not (tmp_path / "broken").exists()


def test_ctrl_c_stops_a_search_and_stores_nothing(tmp_path):
    words = ["deploy", "gb200-nvl72", "deepseek-v3", "job.rate=3000", "job.output_len=2000"]
    with subprocess.Popen([BINARY, *words], stderr=subprocess.PIPE, text=True) as search:
        time.sleep(2)
        search.send_signal(signal.SIGINT)
        assert "stopped" in search.communicate(timeout=60)[1]
    assert not (tmp_path / "ridgesim.db").exists()


def test_the_requests_add_up_to_the_runs_figures():
    keys = {"job.kind": "serve", "job.rate": 25, "job.length_spread": 0.5, "chips": 2, "plan.dp": 2}
    result = ridgesim.run("h100-sxm", "llama-3.1-8b", keys, quick=True)
    requests = result.requests
    assert requests["ttft_s"].quantile(0.99) == pytest.approx(result.ttft_p99_s)
    assert requests["tpot_s"].mean() == pytest.approx(result.tpot_s)
    assert requests["output_len"].sum() / result.time_s == pytest.approx(result.tokens_per_s)
    assert set(requests["replica"]) == {0, 1}

    # The area under the chart of the queue is the time that all the requests spent in the system.
    drawn = pd.DataFrame(json.loads(plots.queue(result).to_json())["datasets"].popitem()[1])
    in_system = drawn.groupby("time")["requests"].sum().mean()
    assert in_system == pytest.approx(result.serving["mean_in_system"])
    assert "time (ms)" in words_in(plots.latency(result))

    words = " ".join(f"{key}={value}" for key, value in keys.items())
    command(f"run h100-sxm llama-3.1-8b {words} --quick --requests r.csv")
    written = pd.read_csv("r.csv")
    pd.testing.assert_frame_equal(written, requests[written.columns], atol=1e-6)


def test_only_pairs_that_are_a_tenth_apart_are_ordered():
    rows = pd.DataFrame(
        {"measured": [100, 105, 400], "predicted": [90, 250, 400], "chips": [1, 1, 2]}
    )
    same = dict.fromkeys(["model", "chip", "input_len", "output_len"], "x")
    assert serving.pairs_in_order(rows.assign(metric="output_tokens_per_s", **same)) == (1, 2)
