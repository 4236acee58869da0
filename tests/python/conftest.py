import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / "build" / "ridgesim"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(words, **options):
    return subprocess.run(
        [BINARY, *words.split()], capture_output=True, text=True, timeout=120, **options
    )


def command_json(words):
    return json.loads(command(words + " --json").stdout)
