"""The tools that measure left-out errors and turn them into widths, on made-up rows."""

import contextlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import ridgesim
import yaml
from conftest import ROOT
from exposure import DOMAIN_OF, DOUBTS, EXPOSURES, exposures, left_out_exposures
from left_out import Calibrator, by_source
from measured import measured_rows
from stages import Stage
from targets import efficiency_misses
from widths import Widths, cross_validated, estimate, prepared

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
NORMAL_90 = 1.645


def drawn_rows(sources=40, each=50):
    """Errors of 10%, to which an unmeasured stack adds 30%. Every fourth source has one."""
    source = np.repeat(np.arange(sources), each)
    strange = source % 4 == 0
    miss = np.random.default_rng(1).normal(0, np.where(strange, np.hypot(0.1, 0.3), 0.1))
    rows = pd.DataFrame({"id": range(len(source)), "source": source, "measured": np.exp(miss)})
    rows[["chip", "software", "dtype", "model_kind", "left_out"]] = ""
    rows[EXPOSURES] = 0.0
    return rows.assign(
        predicted=1.0, subject="step", grade="A", ceiling=np.nan, stack_exposure=1.0 * strange
    )


def test_the_widths_of_known_errors_are_recovered():
    rows = prepared(drawn_rows())
    widths = estimate(rows)["training"]
    assert widths.bases["step"] == pytest.approx(0.1 * NORMAL_90, rel=0.1)
    assert widths.doubts["stack"] == pytest.approx(0.3 * NORMAL_90, rel=0.15)
    assert widths.shared < 0.1
    assert cross_validated(rows)["inside"].mean() == pytest.approx(0.9, abs=0.02)


def test_an_error_that_a_whole_source_has_is_shared():
    rows = drawn_rows()
    rows["measured"] = np.exp(0.2 * (-1) ** rows["source"]) * rows["measured"] ** 0.1
    assert estimate(prepared(rows))["training"].shared > 0.9


def test_a_source_does_not_set_the_width_that_it_is_scored_against():
    rows = drawn_rows(sources=6)
    wild = rows.assign(measured=rows["measured"].mask(rows["source"] == 1, 5.0))
    usual, other = (
        cross_validated(prepared(own)).groupby("source")["high"] for own in (rows, wild)
    )
    assert other.get_group(1).equals(usual.get_group(1))
    assert (other.get_group(2) > usual.get_group(2)).all()


def shipped_coverage(shipped):
    """Rows that cover what the shipped file says is covered."""
    family = shipped["family_of"]
    rows = [{"grade": "B", "subject": "step", "chip": c, "family": f} for c, f in family.items()]
    for subject, domain in DOMAIN_OF.items():
        own = shipped[domain]
        for place in range(max(len(own[key]) for key in ("chips", "stacks", "dtypes", "models"))):
            chip, stack, dtype, model = (
                own[key][place % len(own[key])] for key in ("chips", "stacks", "dtypes", "models")
            )
            rows.append(
                {"grade": "A", "subject": subject, "chip": chip, "family": family[chip]}
                | {"software": stack, "dtype": dtype, "weight_dtype": dtype, "model_kind": model}
                | {"chips": own["most_chips"][family[chip]]}
            )
    return pd.DataFrame(rows)


def test_the_tools_and_the_simulator_agree_on_widths():
    Path("training.csv").write_text(
        "chip,chips,software,dtype,tp,pp,cp,model,global_batch,seq_len,step_time_s\n"
        + "".join(
            f"{machine},1,1,1,llama-3.2-1b,{machine.split(',')[1]},512,1\n"
            for machine in (
                "h100-sxm,1,megatron,bf16",
                "h200-sxm,131072,ideal,tf32",
                "l40s,8,torch,fp8",
                "mi325x,8,torch,bf16",
                "xeon-8480,1,torch,bf16",
            )
        )
    )
    rows = ridgesim.validate("training.csv")
    shipped = yaml.safe_load((ROOT / "arch" / "validation" / "intervals.yaml").read_text())
    step = shipped["widths"]["step"]
    exposed = rows.join(exposures(rows, shipped_coverage(shipped)))
    widths = Widths({"step": step["base"]}, {doubt: step[doubt] for doubt in DOUBTS}, 0)
    assert widths.of(exposed) == pytest.approx(np.log(rows["high"] / rows["predicted"]))


def left_out_steps(slowdown):
    """Source a measures steps `slowdown` times as long as predicted, and source b as predicted."""
    folder = Path(f"slowdown-{slowdown}").resolve()
    folder.mkdir()
    table = pd.DataFrame(
        {"id": f"{source}{batch}", "source": source, "chip": chip, "global_batch": batch}
        for source, chip in (("a", "h100-sxm"), ("b", "h200-sxm"))
        for batch in (1, 2)
    ).assign(grade="A", chips=1, software="megatron", model="llama-3.2-1b", seq_len=8192)
    path = folder / "training.csv"
    table.to_csv(path, index=False)
    times = ridgesim.validate(path)["predicted"] * [slowdown, slowdown, 1, 1]
    table.assign(step_time_s=times).to_csv(path, index=False)
    rows = measured_rows(folder)
    stage = Stage("hopper", "training", keys="chip.kernel_latency")
    with contextlib.chdir(ROOT):
        return rows, pd.concat(by_source(Calibrator(folder, rows, [stage])))


def test_a_left_out_source_is_predicted_from_the_others_alone():
    rows, first = left_out_steps(1)
    _, second = left_out_steps(1.1)
    before, after = (own.set_index("id")["predicted"] for own in (first, second))
    assert after["a1"] == before["a1"]
    assert after["b1"] > before["b1"]
    # Each source is the only one on its chip, and the chips differ only in 4.8 TB/s against 3.35.
    apart = np.log2(4.8 / 3.35)
    assert left_out_exposures(first, rows)["design_exposure"].tolist() == pytest.approx(
        [apart**2 / (1 + apart)] * 4, rel=0.03
    )


def test_scaling_efficiency_is_compared_size_by_size():
    steps = pd.DataFrame({"chips": [32, 16], "measured": [2.5, 2], "predicted": [2, 1]})
    # 80% was measured and 50% predicted.
    assert efficiency_misses(steps.assign(model="m", dtype="bf16")).tolist() == pytest.approx([0.3])
