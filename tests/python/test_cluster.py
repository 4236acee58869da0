"""A real scheduler and two workers, on loopback."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pandas as pd
import pytest
import ridgesim
from conftest import command, command_json
from distributed import Client

DASK = Path(sys.executable).with_name("dask")


@pytest.fixture
def cluster(tmp_path_factory):
    # The cluster has a folder of its own, so it cannot see the sweep's files.
    folder = tmp_path_factory.mktemp("cluster")
    processes = []

    def start(words):
        common = (
            "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0 --scheduler-file "
            f"{folder / 'scheduler.json'}"
        )
        processes.append(
            subprocess.Popen(
                [DASK, *f"{words} {common}".split()], cwd=folder, stderr=subprocess.DEVNULL
            )
        )

    try:
        start("scheduler --port 0")
        start("worker --nthreads 1 --no-nanny")
        start("worker --nthreads 1 --no-nanny")
        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def count(sql="SELECT count(*) FROM results"):
    with (
        suppress(sqlite3.OperationalError),
        closing(sqlite3.connect("r.db", timeout=20)) as connection,
    ):
        return connection.execute(sql).fetchone()[0]
    return 0


def test_a_sweep_survives_a_lost_worker(cluster, tmp_path):
    client, workers = cluster
    (tmp_path / "mine.yaml").write_text("extends: h100-sxm\nchip.memory.stacks: 6\n")
    job = (
        "mine.yaml",
        "llama-3.1-8b",
        {"chip.cores.count": range(1, 101), "job.batch": range(1, 81)},
    )
    stored_at_the_kill = []

    def kill_one():
        while count() == 0:
            time.sleep(0.01)
        os.kill(workers[0].pid, signal.SIGKILL)
        stored_at_the_kill.append(count())

    threading.Thread(target=kill_one, daemon=True).start()
    remote = ridgesim.sweep(*job, client=client, db="r.db")
    assert 0 < stored_at_the_kill[0] < 8000
    pd.testing.assert_frame_equal(remote, ridgesim.sweep(*job), check_exact=True)
    assert count() == count("SELECT count(DISTINCT point) FROM results") == 8000

    words = "sweep mine.yaml llama-3.1-8b job.batch=1..300 --no-db --sensitivity"
    spread = command(f"{words} --json --scheduler {client.scheduler.address}")
    assert json.loads(spread.stdout) == command_json(words)


def test_a_design_is_the_same_on_a_cluster(cluster):
    client, _ = cluster
    job = "h100-sxm", ["llama-3.1-8b", "qwen3-8b"], {"chip.cores.count": "8..160", "chips": [1, 2]}
    remote, local = (ridgesim.design(*job, evaluations=48, client=own) for own in (client, None))
    pd.testing.assert_frame_equal(remote, local, check_exact=True)
    words = "design h100-sxm llama-3.1-8b chip.cores.count=8..160 --evaluations 32 --no-db"
    assert command_json(f"{words} --scheduler {client.scheduler.address}") == command_json(words)
