"""What people really type or save, and what then must not happen in silence."""

import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
import ridgesim
from conftest import BINARY, command, command_json

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
RUN = "run h100-sxm llama-3.2-1b"


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        (
            "model: llama-3.2-1b\njob: {batch: [1, 128]}",
            "run h100-sxm f",
            "f:2: job.batch: is a list",
        ),
        ("extends: h100-sxm\nchip.clock: [1 GHz, 2 GHz]", "show f", "ridgesim sweep"),
        ("extends: h100-sxm\nchip:\n\tclock: 1 GHz", "show f", "f:3: is indented with a tab"),
        ('{"extends": "h100-sxm", // mine\n"chips": 2}', "show f", "start it with #"),
        ("\x08\x07\x12\x07pytorch\x1a\x01:", "show f", "is not text"),
        ("extends: h100-sxm\n---\nchips: 2", "show f", "a second document"),
        ("timestamp,input_len,output_len\n10 May 2024,1,1", f"{RUN} job.trace=f", "is not a date"),
        ("", "run f.onnx llama-3.2-1b", "the machine comes first"),
        ("", "validate f.onnx", "is a model and no table"),
        ("", "sweep h100-sxm llama-3.2-1b job.batch=1..1000001", "more than a million"),
        ("", f"sweep {','.join(['l4'] * 66)} {','.join(['qwen3-8b'] * 33)}", "2,000 combinations"),
        ("", "run h100-sxm falcon", "nothing is spelt like it"),
        ("", f"{RUN} plan.schedule=chimera", "; the choices are 1f1b"),
        ("", f"{RUN} chip.cores.cuont=3", "did you mean 'chip.cores.count'"),
        ("```yaml\nextends: h100-sxm\n```", "show f", "f:1: is wrapped in Markdown"),
        ("```\nchip,m,n,k\nl4,8,8,8\n```", "validate f", "f:1: is wrapped in Markdown"),
        ("input_len,output_len\n,3", f"{RUN} job.trace=f", "f:2: input_len: is empty"),
        ("", f"{RUN} chip.clock=1.4", "as in '1.4GHz'"),
        ("", f"{RUN} chip.clock=1400", "as in '1400MHz'"),
        ("", f"{RUN} job.rate=50/s", "with no unit"),
        ("", f"{RUN} chip.memory.capacity=96GB", "(Capacity of one stack)"),
        ("", "scale l4 llama-3.2-1b chips=1,2 --require mfu>0", "but of `sweep`, `design`"),
        (
            "chip:\n  clock: 1 GHz\n  cores: {count: 4, sram: {capacity: 1 MiB}}\n"
            "  memory: {kind: hbm3e, stacks: 2}",
            "show f",
            "f:4: chip.memory.stack.capacity",
        ),
        (
            '{"model_id": "qwen3-8b", "completed": 8, "total_input_tokens": 80, '
            '"total_output_tokens": 80, "mean_tpot_ms": null}',
            "validate f chip=h100-sxm tp=1",
            "mean_tpot_ms: is not a number",
        ),
    ],
    ids=range(24),
)
def test_a_slip_is_refused_with_its_own_cause(text, words, cause):
    for name in ("f", "f.onnx"):
        Path(name).write_text(text)
    done = command(words)
    assert (done.returncode, cause in " ".join(done.stderr.split())) == (2, True), done.stderr


def test_odd_names_and_empty_text_are_what_they_seem():
    Path("a,b.yaml").write_text("extends: h100-sxm\nchips: 2\ndescription:\n")
    for extends in ('"a,b.yaml"', '["a,b.yaml", vllm]'):
        Path("mine.yaml").write_text(f"extends: {extends}\n---\n")
        assert command_json("show mine.yaml")["chips"] == 2
    Path("study.yaml").write_text('machine: "a,b.yaml"\nworkload: llama-3.2-1b\nnote:\n')
    assert list(ridgesim.sweep("study.yaml")["chips"]) == [2]


@pytest.mark.parametrize(
    ("machine", "keys"),
    [
        ("h100-sxm", "chip.cores.tensor_units.dataflow=os"),
        ("h100-sxm", "chip.cores.tensor_units.macs_per_cell.bf16=2"),
        ("tpu-v5e", "chip.cores.tensor_units.tile.m=64"),
        ("h100-sxm", "model.shared_experts=2"),
        ("h100-sxm", "chip.datasheet.bf16=5TFLOP/s"),
        ("h100-sxm", "job.prefill.tp=2 job.kind=train job.batch=1"),
        ("h100-sxm", "software.batching.cache_share=0.5"),
    ],
)
def test_a_key_that_cannot_matter_draws_a_note(machine, keys):
    (note,) = command_json(f"run {machine} llama-3.2-1b {keys} --quick")["warnings"]
    assert "no effect" in note and keys.partition("=")[0].startswith(note.split(": ")[-1])


def test_any_argument_that_changed_nothing_draws_a_note():
    keys = "software.overlap.pipeline=false chip.clock=1GHz chip.cores.count=132 plan.tp=1"
    assert command_json(f"{RUN} {keys}")["warnings"] == [
        "no effect on this run: software.overlap.pipeline"
    ]
    assert "is read as one number" in command(f"{RUN} job.batch=1,128").stderr
    swept = "sweep h100-sxm llama-3.2-1b job.batch=1,2 software.overlap.pipeline=true,false"
    assert command_json(swept)["warnings"][-1].endswith("another: software.overlap.pipeline")


def test_too_few_channels_hold_the_memory_back():
    def copy(channels):
        keys = {"chip.memory.stack.channels": channels}
        return ridgesim.kernel("h100-sxm", "vector", keys, op="copy", rows=10**6, cols=4096).time_s

    # A stack's pins carry 670 GB/s, and a channel supplies 256 GB/s at the most.
    least = 2 * 2 * 4096e6 / (5 * 256e9)
    assert copy(16) < least < copy(1) < 1.2 * least
    assert copy(3) == copy(16)


def test_a_swept_quantity_has_a_numeric_column():
    table = ridgesim.sweep(
        "l4", "llama-3.2-1b", {"chip.clock": ["900 MHz", "1.5GHz"], "chips": [1]}
    )
    assert list(table["chip.clock.value"]) == [9e8, 1.5e9]


def test_an_editor_knows_every_figure_of_a_result():
    known = {*ridgesim._run_keys.RunKeys.__annotations__, *dir(ridgesim.Result)}
    served = ridgesim.run("h100-sxm", "llama-3.2-1b", {"job.kind": "serve"}, quick=True)
    assert {*served.to_dict(), *ridgesim._tables.METRICS} - known == set()


def interrupted(words, after):
    """What it says to a Ctrl-C, which comes once `after` holds."""
    with subprocess.Popen([BINARY, *words.split()], stderr=subprocess.PIPE, text=True) as process:
        while not after() and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        return process.communicate(timeout=60)[1]


def test_ctrl_c_stops_a_sweep_in_the_middle_of_a_point():
    slow = "job.kind=serve job.requests=1000000 job.draft.tokens=2 job.batch=8 job.seed=1..50"
    said = interrupted(f"sweep h100-sxm llama-3.1-8b {slow} --force", Path("ridgesim.db").exists)
    assert "stopped after 0 of 50 points" in said


def test_a_failed_export_leaves_no_file_and_says_why():
    command("sweep h100-sxm llama-3.2-1b job.batch=1..300 job.input_len=1..100 job.output_len=1")
    assert "was left as it was" in interrupted("export out.csv", lambda: any(Path().glob("*.tmp")))
    assert "No space left" in command("export /dev/full").stderr
    small = command(
        "export out.csv", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**5,) * 2)
    )
    assert "File too large" in small.stderr
    assert list(Path().glob("out*")) == []


def test_studies_pass_on_their_runs_notes():
    for words in ("scale dgx-h100 llama-3.2-1b chips=1,2", "search dgx-h100 llama-3.2-1b"):
        assert "job.tokens" in command(f"{words} job.tokens=15T").stderr
    assert "counts sequences" in command(f"{RUN} job.kind=train job.batch=4M --quick").stderr
    assert "its group has capacity, bandwidth" in command(f"{RUN} chip.cores.sram.size=1MB").stderr


def test_a_scaling_curve_has_the_days_of_each_run():
    job = "dgx-h100 llama-3.2-1b job.kind=train job.tokens=1T"
    days = command_json(f"run {job} chips=16 --quick")["run_time_s"] / 86400
    assert f"{days:.3g} days" in command(f"scale {job} chips=8,16").stdout
