"""The explorer, in a real browser."""

import json
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import ridgesim
from conftest import BINARY, command
from playwright.sync_api import expect, sync_playwright
from ridgesim._explorer.controls import has_control, slider_range
from ridgesim._explorer.shelf import Choice, Shelf
from ridgesim._tables import shown

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
expect.set_options(timeout=60_000)
NAME = "<img/src=x/onerror=alert(1)>"


@contextmanager
def served(words):
    line = [BINARY, "explore", "--no-browser", "--json", *words.split()]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


@contextmanager
def opened(words):
    """The page must fetch nothing from elsewhere, and raise no error and no dialog."""
    with served(words) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1540, "height": 1200})
        events = []
        for event in ("pageerror", "dialog"):
            page.on(event, lambda what: events.append(what))
        own = (url, "blob:", "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or events.append(sent.url))
        page.goto(url)
        expect(page.locator("[data-chart=power] svg")).to_be_visible()
        yield page
        assert events == []


def type_in(page, key, text):
    box = page.locator(f".key-{key.replace('.', '-')} input")
    box.fill(text)
    box.press("Enter")


def expect_figures(page, result):
    expect(page.locator(".finding")).to_have_text(result.finding)
    expect(page.locator("[data-chart=ladder]")).to_contain_text(shown("time_s", result.time_s))
    tensor = shown("area_mm2", result.silicon["area_mm2"]["tensor"])
    expect(page.locator("[data-chart=area]")).to_contain_text(tensor)
    expect(page.locator("[data-chart=drawing]")).to_contain_text(tensor)


def test_the_answers_follow_the_controls(tmp_path):
    (tmp_path / "mine.yaml").write_text(f"extends: h100-sxm\nname: {NAME}\n")
    job = "mine.yaml", "llama-3.1-8b"
    with opened(" ".join(job)) as page:
        expect_figures(page, ridgesim.run(*job))
        page.get_by_text("Pin and compare").click()
        page.locator(".key-chip-memory-stacks .noUi-handle").press("ArrowLeft")
        expect_figures(page, ridgesim.run(*job, {"chip.memory.stacks": 4}))
        expect(page.locator(".note")).to_contain_text("The pinned design has chip.memory.stacks 5.")

        type_in(page, "chip.clock", "3 W")
        with pytest.raises(ridgesim.InputError) as usual:
            ridgesim.run(*job, {"chip.clock": "3 W"})
        expect(page.locator(".error")).to_contain_text(str(usual.value))
        type_in(page, "chip.clock", "1.5 GHz")
        wanted = ridgesim.run(*job, {"chip.memory.stacks": 4, "chip.clock": "1.5 GHz"})
        expect_figures(page, wanted)
        expect(page.locator(".error")).to_have_count(0)

        words = shlex.split(page.locator(".command input").input_value())
        ran = subprocess.run([BINARY, *words[1:], "--json"], capture_output=True)
        assert json.loads(ran.stdout)["time_s"] == wanted.time_s
        for name in ("machine.yaml", "workload.yaml"):
            with page.expect_download() as saved:
                page.get_by_text(f"Save {name}").click()
            saved.value.save_as(tmp_path / name)
        assert ridgesim.run("machine.yaml", "workload.yaml").time_s == wanted.time_s

        page.get_by_placeholder("part of its name").press_sequentially("l2.capacity")
        page.get_by_text("chip.caches.l2.capacity").click()
        expect(page.locator(".key-chip-caches-l2-capacity input")).to_have_value("50 MiB")
        page.get_by_text("Back to the pinned").click()
        expect_figures(page, ridgesim.run(*job))
        page.get_by_label("Machine").select_option("b200")
        expect_figures(page, ridgesim.run("b200", job[1]))

        # Rows that are new keep their place, and a kind that is chosen again changes nothing.
        page.get_by_label("Machine").select_option("dgx-h100")
        page.locator(".key-chip-memory-kind select").select_option("hbm4")
        expect_figures(page, ridgesim.run("dgx-h100", job[1], {"chip.memory.kind": "hbm4"}))
        page.locator(".key-chip-memory-kind select").select_option("hbm3")
        expect_figures(page, ridgesim.run("dgx-h100", job[1]))
        ladder = page.locator("[data-chart=ladder]")
        rows = ("exposed tensor parallel", "achieved")
        above, below = (ladder.get_by_text(own, exact=True).first.bounding_box() for own in rows)
        assert above["y"] < below["y"]


def test_long_work_shows_progress_and_can_be_cancelled():
    # With a draft, every pass is simulated, so a million requests take far longer than a click.
    keys = {"job.kind": "serve", "job.requests": 100, "job.draft.tokens": 2, "job.batch": 8}
    keys |= {"job.target.tpot": "20ms"}
    words = " ".join(f"{key}={value}" for key, value in keys.items())
    with opened(f"h100-sxm llama-3.1-8b {words}") as page:
        before = page.locator(".finding").inner_text()
        type_in(page, "job.requests", "1000000")
        page.get_by_text("Cancel").click()
        expect(page.locator(".error")).to_contain_text("Cancelled")
        assert page.locator(".finding").inner_text() == before
        type_in(page, "job.requests", "50")
        wanted = ridgesim.run("h100-sxm", "llama-3.1-8b", {**keys, "job.requests": 50})
        expect(page.locator(".finding")).to_have_text(wanted.finding)


@pytest.mark.parametrize("workloads", ["llama-3.1-8b", "llama-3.1-8b,qwen3-8b"])
def test_a_click_opens_a_stored_point(workloads):
    command(f"design h100-sxm {workloads} chip.memory.stacks=3..6")
    with opened("--db ridgesim.db") as page:
        page.locator("[data-chart=study] .mark-symbol.role-mark path").last.click()
        expect_figures(page, ridgesim.run("h100-sxm", "llama-3.1-8b", {"chip.memory.stacks": 6}))
        expect(page.locator(".command input")).to_have_value(
            "ridgesim run h100-sxm llama-3.1-8b chip.memory.stacks=6"
        )


def test_only_its_own_origin_is_served():
    with served("") as url:
        port = urlsplit(url).port

        def status(path, **headers):
            connection = HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", path, headers={"Host": f"localhost:{port}", **headers})
            return connection.getresponse().status

        assert status("/") == 200
        assert status("/", Host=f"example.com:{port}") == 403
        assert status("/", Origin="http://example.com") == 403
        upgrade = {"Upgrade": "websocket", "Connection": "Upgrade"}
        assert status("/ws", Origin="http://example.com", **upgrade) == 403


def test_the_page_can_name_no_file(tmp_path):
    (tmp_path / "other.yaml").write_text("extends: h100-sxm\n")
    (tmp_path / "t.csv").write_text("arrival_s,input_len,output_len\n0,10,10\n1,20,20\n")
    keys = {"job.kind": "serve", "job.trace": "t.csv"}
    stored = ridgesim.run("other.yaml", "llama-3.1-8b", keys, db="r.db")
    (tmp_path / "t.csv").write_text("arrival_s,input_len,output_len\n0,99,99\n")
    shelf = Shelf(None, None, None, "r.db")
    with pytest.raises(ridgesim.InputError, match="is no preset"):
        shelf.load(Choice("other.yaml", "llama-3.1-8b"))
    assert shelf.load(shelf.stored(1)).yaml() == stored._inputs.yaml()
    fields = json.loads(shelf.load(shelf.first).fields())
    without = {
        own["key"] for own in fields if not has_control(own, shelf) and own["kind"] != "list"
    }
    assert without == {"job.trace"}
    for own in fields:
        if own["kind"] in ("whole", "number"):
            low, high, step = slider_range(own)
            assert own["least"] <= low + step / 2 < high <= own["most"] + step / 2, own


def test_a_notebook_gets_the_same_page():
    view = ridgesim.explore(ridgesim.Machine("b200", {"chip.cores.count": 100}), "llama-3.1-8b")
    texts = [str(getattr(part, "object", "")) for part in view.select()]
    wanted = ridgesim.run("b200", "llama-3.1-8b", {"chip.cores.count": 100})
    assert any(wanted.finding in text for text in texts)
