import json
import re
import subprocess
from pathlib import Path

import pandas as pd
import pytest
import ridgesim
import torch
import yaml

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")


def test_a_cpu_is_measured_into_a_table_that_calibrate_fits(tmp_path):
    out = tmp_path / "mine.csv"
    words = [ROOT / "build" / "ridgesim", "measure", "--out", out, "--device", "cpu", "--quick"]
    said = json.loads(subprocess.run([*words, "--json"], capture_output=True, check=True).stdout)
    table = pd.read_csv(out)
    assert said["rows"] == len(table)
    assert set(table["kernel"]) == {"gemm", "attention", "vector"}
    assert (table["time_us"] > 0).all() and table["sustained_s"].count() == 3
    assert ridgesim.Machine(said["description"])["chip.cores.count"] == torch.get_num_threads()
    before = ridgesim.validate(out)
    assert before["predicted"].notna().all()
    (tmp_path / "fitted.yaml").write_text(ridgesim.calibrate(out, hold=0).yaml)
    assert ridgesim.kernel(tmp_path / "fitted.yaml", "gemm", m=64, n=64, k=64).time_s > 0


def test_measure_refuses_before_it_times(tmp_path):
    with pytest.raises(ridgesim.InputError, match="choose one of cpu"):
        ridgesim.measure(tmp_path / "m.csv", device="tpu")
    with pytest.raises(ridgesim.InputError, match="cannot be written"):
        ridgesim.measure(tmp_path / "none" / "m.csv")
    with pytest.raises(ridgesim.InputError, match="h100-sxm"):
        ridgesim.measure(tmp_path / "m.csv", chip="h100-sxn")


def test_a_real_trace_of_the_cpu_has_no_device_events(tmp_path):
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profiler:
        torch.ones(8, 8) @ torch.ones(8, 8)
    profiler.export_chrome_trace(str(tmp_path / "cpu.json"))
    with pytest.raises(ridgesim.InputError, match="no device events"):
        ridgesim.explain(tmp_path / "cpu.json")


def test_the_patterns_find_attentions_inputs_where_torch_has_them():
    rules = yaml.safe_load((ROOT / "arch" / "profiles" / "pytorch.yaml").read_text())["operators"]
    for kind in ("flash", "efficient", "cudnn"):
        for end in ("", "_backward"):
            name = f"_scaled_dot_product_{kind}_attention{end}"
            rule = next(own for own in rules if re.search(own["pattern"], f"aten::{name}"))
            inputs = [own.name for own in getattr(torch.ops.aten, name).default._schema.arguments]
            assert (inputs[rule.get("first", 0)], inputs[rule["causal"]]) == ("query", "is_causal")
