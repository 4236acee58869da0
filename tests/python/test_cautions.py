"""What an answer says of its own doubts and assumptions, and slips that a newcomer makes."""

import re
from pathlib import Path

import pandas as pd
import pytest
import ridgesim
from conftest import ROOT, command, command_json

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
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


CHIP = "run h100-sxm llama-3.2-1b --quick"
SERVER = "run h100-sxm llama-3.2-1b job.kind=serve --quick job.rate=20 job.output_len=500"
LATENCY = "dgx-h100 llama-3.2-1b chip.cores.count=128,132 --minimize tpot_s"
SIZES = "sweep dgx-h100 llama-3.2-1b job.kind=train chips=8,1024"
DIES = f"{CHIP} chip.silicon.dies=2 chip.die_link.data=local"
KINDS = "design b200 llama-3.2-1b chip.memory.kind="
SMALL = f"{CHIP} chip.power.limit=2kW chip.cores.count=1024 chip.power.static.core="
BOARD = f"{CHIP} chip.memory.kind=lpddr5 chip.memory.stacks=12"


@pytest.mark.parametrize(
    ("note", "words", "without"),
    [
        (
            "pin_rate from 5.238 Gb/s to 6.4 Gb/s",
            f"{CHIP} chip.memory.kind=hbm3",
            f"{CHIP} chip.memory.kind=hbm3e",
        ),
        ("standard figures", f"{KINDS}hbm3,hbm3e", f"{KINDS}hbm3e,hbm4"),
        ("cannot be shared equally", DIES, f"{DIES} chip.memory.stacks=6"),
        ("1,024 of them draw 410 W", f"{SMALL}0.4W", f"{SMALL}0.05W"),
        ("12 of them draw 48", BOARD, f"{BOARD} chip.power.static.stack=0.5W"),
        ("base.process has no effect", f"{CHIP} chip.silicon.base.process.kind=7nm", CHIP),
        (
            "only A is charged for clocking",
            "compare b200 b200 llama-3.2-1b b.chip.power.clock_energy=0",
            "compare b200 b200 llama-3.2-1b b.chip.cores.count=140",
        ),
        ("most throughput", f"design {LATENCY}", f"design {LATENCY} plan.tp=2,4"),
        ("most throughput", f"sweep {LATENCY}", f"sweep {LATENCY} plan.tp=2"),
        ("job.batch is not given", SIZES, f"{SIZES} job.batch=1024"),
        ("too short for its load", f"{SERVER} job.requests=5", SERVER),
        (
            "for nothing",
            "design h100-sxm llama-3.2-1b chip.memory.efficiency=0.8,0.9",
            "design h100-sxm llama-3.2-1b chip.clock=1GHz,1.2GHz",
        ),
    ],
    ids=range(12),
)
def test_a_note_comes_only_where_it_is_true(note, words, without):
    assert note in said(words)
    assert command(without).returncode == 0
    assert note not in said(without)


def test_a_changed_chip_does_not_claim_to_be_measured():
    Path("mine.yaml").write_text("extends: b200\nchip.cores.count: 100")
    assert "inherited: this design has not been measured" in said("show mine.yaml")
    assert "evidence measured" in said("show b200")


def test_a_stack_below_the_least_that_is_made_saves_nothing():
    def cost(gib):
        keys = {"chip.memory.stack.capacity": f"{gib} GiB"}
        return ridgesim.run("h200-sxm", "llama-3.2-1b", keys, quick=True).chip_cost_usd

    assert cost(1) == cost(15) < cost(17)


def test_a_size_that_the_stack_has_no_plan_for_is_infeasible():
    # 1,000 chips and a batch of 1,024 leave a factor of 125, which 80 layers cannot take alone.
    keys = {"job.kind": "train", "job.batch": 1024, "chips": [1000, 1024]}
    assert list(ridgesim.sweep("dgx-h100", "llama-3.1-70b", keys)["feasible"]) == [False, True]


def test_scale_marks_the_sizes_that_do_not_fit():
    table = ridgesim.scale("dgx-h100", "llama-3.1-70b", [1, 8])
    assert list(table["feasible"]) == [False, True]


def test_a_remedy_is_one_that_the_stack_accepts():
    job = "llama-3.1-70b job.kind=train chips=32 job.batch=32 plan.tp=2 plan.pp=2 plan.zero=1"
    text = said(f"run dgx-h100 {job} plan.recompute=full --quick")
    assert "does not fit" in text.lower()
    assert not re.search("plan.zero=[23]", text)


def test_a_shortened_trace_is_described_by_the_requests_that_ran():
    table = pd.DataFrame(
        {
            "arrival_s": pd.to_timedelta([0, 1, 2], unit="s"),
            "input_len": [100, 300, 9000],
            "output_len": [10, 30, 900],
        }
    )
    keys = {"job.kind": "serve", "job.trace": table, "job.requests": 2}
    assert ridgesim.run("h100-sxm", "llama-3.2-1b", keys, quick=True).time_s > 1
    table.assign(arrival_s=[0, 1, 2]).to_csv("t.csv", index=False)
    text = said(f"{CHIP} job.kind=serve job.trace=t.csv job.requests=2")
    assert "200 tokens in and 20 out" in text


def test_a_launch_says_what_it_assumes_and_keeps_tensor_groups_on_one_host():
    served = said("deploy h100-sxm llama-3.2-1b job.rate=5 job.sparse=true --emit vllm")
    assert "pruned 2:4" in served
    assert "more than 1,152 tokens" in served
    trained = said("search dgx-h100 llama-3.1-8b chips=20 job.batch=40 plan.tp=4 --emit megatron")
    assert "--nnodes 5 --nproc_per_node 4" in trained


@pytest.mark.parametrize(
    "later",
    [
        "12:00:30Z",
        "12:00:30 UTC",
        "14:00:30+02:00",
        "07:00:30 -5",
        "17:30:30+0530",
        "12:00:30,0",
        "14:00:30 02:00",
    ],
)
def test_a_dates_zone_is_taken_off(later):
    header = "timestamp;input_len;output_len"
    Path("t.csv").write_text(f"{header}\n2024-05-10 12:00:00;8;2\n2024-05-10T{later};8;2\n")
    found = command_json(f"{CHIP} job.kind=serve job.trace=t.csv")
    assert found["time_s"] == pytest.approx(30, abs=0.1)


def test_a_launchs_checkpoint_interval_is_not_dropped_in_silence():
    launch = (ROOT / "tests/fuzz/launches/arguments").read_text().strip()
    Path("train.sh").write_text(f"{launch} --save-interval 2000")
    assert "job.checkpoint_interval" in said("import train.sh --out job.yaml")
