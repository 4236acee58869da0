from xml.etree import ElementTree

import pytest
import ridgesim
from conftest import command, command_json
from ridgesim import plots, report

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
KEYS = {"chip.cores.count": "64..160", "chip.clock": "1..2GHz", "chip.memory.kind": "hbm2e,hbm3"}
WORDS = "design h100-sxm llama-3.1-8b " + " ".join(f"{key}={own}" for key, own in KEYS.items())


def test_the_winner_is_written_as_a_description_that_gives_its_figures():
    found = command_json(f"{WORDS} --require area_mm2<=700 --evaluations 64 --out best.yaml")
    best = found["points"][found["pareto"][0]]
    again = ridgesim.run("best.yaml", "llama-3.1-8b")
    assert (again.time_s, again.area_mm2) == pytest.approx((best["time_s"], best["area_mm2"]))
    table = ridgesim.design(
        "h100-sxm", "llama-3.1-8b", KEYS, require="area_mm2<=700", evaluations=64
    )
    assert list(table["time_s"]) == [point["time_s"] for point in found["points"]]
    assert table.attrs["explanation"] == found["explanation"]


def test_a_longer_search_goes_on_from_what_is_stored():
    command(f"{WORDS} --evaluations 40")
    resumed, fresh = (command_json(f"{WORDS} --evaluations 80 {db}") for db in ("", "--no-db"))
    assert resumed["resumed"] == 40
    assert resumed["best"] == fresh["best"]
    assert len(ridgesim.open_database().runs()) == 80


def test_no_feasible_design_exits_with_3():
    done = command(f"{WORDS} --require area_mm2<=100 --evaluations 32 --out best.yaml")
    assert done.returncode == 3
    assert "area_mm2<=100" in done.stdout
    with pytest.raises(ridgesim.InputError):
        ridgesim.Machine("best.yaml")


@pytest.mark.parametrize("workloads", ["llama-3.1-8b", "llama-3.1-8b,qwen3-8b"])
def test_a_stored_design_has_a_report_that_leads_with_its_objective(workloads):
    words = WORDS.replace("llama-3.1-8b", workloads)
    found = command_json(
        f"{words} chip.memory.stacks=3..6 --require area_mm2<=700 --evaluations 48"
    )
    table = ridgesim.open_database().study(found["study"])
    assert len(table) == 48
    assert report.columns_of(table)[0] == "useful_tokens_per_s"
    page = report.to_html(table)
    assert found["best"]["settings"]["chip.clock"] in page.split("The best design</h2>")[1]
    assert "10% looser" in page
    assert "tokens_per_s" not in page


def test_a_front_tells_machines_and_plans_apart_and_drops_dearer_twins():
    table = ridgesim.sweep(
        ["dgx-h100", "dgx-b200"],
        "llama-3.1-8b",
        {"plan.tp": [1, 8], "job.batch": [8, 512], "chip.memory.usd_per_gb": [20, 10]},
        maximize=["tokens_per_s_per_chip", "tokens_per_s_per_user"],
    )
    words = " ".join(ElementTree.fromstring(plots.to_svg(plots.pareto(table))).itertext())
    assert all(name in words for name in ("dgx-h100", "dgx-b200", "tp 8", "dp 8"))
    twins = table.assign(pareto=table["machine"] == "dgx-b200")
    assert set(plots.fronts.front_of(twins)["chip.memory.usd_per_gb"]) == {10}


def test_the_waterfall_draws_the_largest_cause_longest():
    run = ridgesim.run("dgx-h100", "llama-3.1-70b-chat")
    bars = plots.breakdowns.waterfall_picture(run, "decode").tables["rows1"]
    losses = {bar["name"]: bar["end"] - bar["start"] for bar in bars if bar["kind"] == "loss"}
    assert max(losses, key=losses.get) == "memory and port stalls"
    assert bars[-2]["end"] == pytest.approx(bars[-1]["end"])
    assert bars[-1]["end"] == pytest.approx(run.phases["decode"]["time_s"])


def test_headings_are_words_and_never_the_same():
    columns = ["chips", "job.prefill.chips", "job.experts.chips", "plan.tp", "job.prefill.plan.tp"]
    headings = report.headings_of([*columns, *ridgesim._tables.METRICS])
    assert len(set(headings)) == len(headings)
    assert [own for own in headings if "_" in own] == []
    done = command("sweep dgx-h100 llama-3.1-8b job.kind=serve job.prefill.chips=2,4 --show chips")
    assert "prefill." in done.stdout


@pytest.mark.parametrize("chip", list(ridgesim.presets().query("kind == 'chips'")["name"]))
def test_every_chip_is_drawn(chip):
    machine = ridgesim.Machine(chip, {"name": "<b>&"})
    drawing = machine.to_svg()
    assert "One chip of <b>&" in "".join(ElementTree.fromstring(drawing).itertext())
    assert "nan" not in drawing and 'inf"' not in drawing


def test_a_run_colours_the_drawing():
    busy = command_json("run h100-sxm llama-3.1-8b")["busy"]
    assert busy["memory"] > 0.5 > busy["tensor"]
    drawing = command("show h100-sxm llama-3.1-8b --svg").stdout
    assert f">{busy['memory']:.0%}<" in drawing
    assert drawing == ridgesim.run("h100-sxm", "llama-3.1-8b").to_svg()


def test_ranges_that_mislead_draw_notes():
    keys = "chip.memory.kind=hbm3,gddr7 chip.memory.efficiency=0.5,0.7,1 chip.cores.count=96,128"
    notes = command(f"design h100-sxm llama-3.1-8b {keys} job.batch=1,8 --out best.yaml").stderr
    notes = " ".join(notes.split())
    assert "what can be built: chip.memory.efficiency ridgesim" in notes
    assert "no design with chip.memory.kind=gddr7 was feasible" in notes
    assert "chip.memory.kind=hbm3 gives that kind's standard figures" in notes
    assert "run it with job.batch=8" in notes


def test_the_limit_that_is_advised_can_be_met():
    words = "design h100-sxm llama-3.1-8b chip.cores.count=64..70 --require area_mm2<="
    advised = command_json(f"{words}200")["nearest"]["text"].split("loosen it to ")[1].split(",")[0]
    assert command(words + advised).returncode == 0
