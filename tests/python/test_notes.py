"""What an answer says of its own doubts, in every command that gives one."""

import re

import pytest
import ridgesim
from conftest import ROOT, command, command_json

TRAINING = "llama-3.1-8b job.kind=train job.batch=64 job.tokens=10B"


def said(words):
    done = command(words)
    return " ".join((done.stderr + done.stdout).split())


@pytest.mark.parametrize("study", ["search", "scale"])
def test_python_gives_the_notes_that_the_command_gives(study):
    keys = {"job.kind": "train", "job.input_len": 7, "job.batch": 8}
    sizes = [[8, 16]] if study == "scale" else []
    with pytest.warns(ridgesim.SimulationWarning) as notes:
        getattr(ridgesim, study)("dgx-h100", "llama-3.2-1b", *sizes, keys)
    assert any("job.seq_len in training" in str(note.message) for note in notes)


def test_a_sweeps_note_names_the_machine_that_it_is_about():
    text = said("sweep dgx-h100,dgx-b200 llama-3.2-1b job.seq_len=7 job.batch=1,2")
    assert "(first at llama-3.2-1b on dgx-h100, job.batch=1)" in text


@pytest.mark.parametrize("study", ["sweep", "design"])
def test_a_limit_inside_the_winners_interval_is_pointed_out(study):
    _, high = command_json(f"run dgx-h100 {TRAINING} --quick")["interval"]["run_time_s"]
    words = f"{study} dgx-h100 {TRAINING} chip.cores.count=128,132 --require run_time_s<="
    assert "may still break" in said(f"{words}{0.95 * high:.0f}s")
    assert "may still break" not in said(f"{words}{2 * high:.0f}s")


def test_a_deployment_is_trusted_as_its_own_run_is_and_its_frontier_stays_in_reach():
    found = command_json("deploy dgx-b200 llama-3.1-70b job.rate=50 job.target.tpot=30ms")
    keys = " ".join(f"{key}={value}" for key, value in found["best"]["settings"].items())
    again = command_json(f"run dgx-b200 llama-3.1-70b {keys} --quick")
    assert found["trust"] == again["trust"]["text"] != ""
    chips = [point["chips"] for point in found["frontier"]]
    assert len(chips) > 1
    assert max(chips) <= 8 * found["best"]["chips"]


def test_a_memory_at_its_top_rate_is_at_all_of_that_limit():
    text = said("design h100-sxm llama-3.2-1b chip.memory.kind=hbm3e chip.cores.count=96,100")
    assert "top pin rate (100.0%)" in text


def test_the_trust_line_quotes_the_accuracy_page():
    page = (ROOT / "results" / "accuracy.md").read_text()
    rows, error = re.search(r"Training, each source left out \| (\d+) \| (\S+)", page).groups()
    assert f"{error} mean error on {rows} training runs" in said(f"run dgx-h100 {TRAINING} --quick")
