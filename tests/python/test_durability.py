"""The native command, stopped in every way."""

import json
import resource
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from conftest import BINARY, command, command_json

SWEEP = "sweep h100-sxm llama-3.1-8b chip.cores.count=1..200 job.batch=1..60"
POINTS = 12_000


def stored(sql="SELECT count(*), count(DISTINCT settings) FROM results"):
    with closing(sqlite3.connect("ridgesim.db", timeout=20)) as connection:
        return connection.execute(sql).fetchone()


def wait_for_points(process):
    while process.poll() is None:
        try:
            if stored()[0] > 0:
                return
        except sqlite3.OperationalError:
            pass
        time.sleep(0.01)


def check_resumes():
    assert stored("PRAGMA integrity_check") == ("ok",)
    before = stored()[0]
    assert 0 < before < POINTS
    answer = command_json(SWEEP)
    assert answer["resumed"] == before
    assert [point["point"] for point in answer["points"]] == list(range(POINTS))
    assert stored() == (POINTS, POINTS)


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_sweep_resumes(blow):
    process = subprocess.Popen([BINARY, *SWEEP.split(), "--jobs", "1"], stdout=subprocess.DEVNULL)
    wait_for_points(process)
    process.send_signal(blow)
    assert process.wait() != 0
    check_resumes()


def test_a_sweep_that_fills_the_disk_resumes():
    full = command(
        SWEEP, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3 << 20, 3 << 20))
    )
    assert full.returncode == 1
    assert "free some space" in full.stderr
    check_resumes()


def test_two_processes_write_to_one_database():
    processes = [
        subprocess.Popen([BINARY, *words.split()], stdout=subprocess.DEVNULL)
        for words in (SWEEP, SWEEP, SWEEP.replace("1..60", "61..70"))
    ]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert stored() == (POINTS + 2000, POINTS + 2000)


def test_a_locked_database_is_an_error_after_the_result():
    command("run h100-sxm llama-3.1-8b")
    with closing(sqlite3.connect("ridgesim.db")) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        locked = command("sweep h100-sxm llama-3.1-8b job.batch=1,2 --json")
    assert locked.returncode == 1
    assert "another program holds it" in locked.stderr
    assert len(json.loads(locked.stdout)["points"]) == 2
