"""Measures the time from a slider's move to the screen, and that of a stored run's report."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

RIDGESIM = Path(sys.executable).with_name("ridgesim")
# From the key's press until the frame after the last chart has been painted.
WATCH = """() => {
  document.addEventListener("keydown", () => { window.began = performance.now() }, true);
  document.addEventListener("ridgesim-drawn", () => requestAnimationFrame(() => setTimeout(() => {
    window.took = performance.now() - window.began;
  })));
}"""


def slider_times(url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1540, "height": 1200})
        page.goto(url)
        page.wait_for_selector("[data-chart=power] svg")
        page.evaluate(WATCH)
        for key in ("chip-cores-count", "chip-clock", "job-batch"):
            page.focus(f".key-{key} .noUi-handle")
            for _ in range(10):
                page.wait_for_timeout(300)
                page.evaluate("window.took = 0")
                page.keyboard.press("ArrowLeft")
                yield page.wait_for_function("window.took", polling=100).json_value()


def slider():
    words = [RIDGESIM, "explore", "dgx-h100", "llama-3.1-70b-chat", "--no-browser", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as server:
        try:
            times = list(slider_times(json.loads(server.stdout.readline())["url"]))
        finally:
            server.terminate()
    median = statistics.median(times)
    print(
        f"| A slider's move on screen, for a static batch (slowest of {len(times)}: "
        f"{max(times):.0f} ms) | {median:.0f} ms | 200 ms{', missed' * (median > 200)} |"
    )


def report():
    with tempfile.TemporaryDirectory() as folder:

        def seconds(*words):
            start = time.perf_counter()
            subprocess.run([RIDGESIM, *words], cwd=folder, check=True, capture_output=True)
            return time.perf_counter() - start

        seconds("run", "llama3-cluster", "llama-3.1-405b-pretrain")
        median = statistics.median(seconds("report") for _ in range(3))
    print(
        f"| A report of the stored 405B run, whole process | {median:.1f} s | 5 "
        f"s{', missed' * (median > 5)} |"
    )


slider()
report()
