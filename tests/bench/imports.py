"""Measures how long well-known models take to import. It needs what `./dev imports` installs."""

import sys
import time
from pathlib import Path

from ridgesim import _importers

sys.path.insert(0, str(Path(__file__).parents[1] / "imports"))
from models import MODELS

TARGET_S = 10

for name, build in MODELS.items():
    model = build()
    start = time.perf_counter()
    _importers.import_module(*model, name)
    seconds = time.perf_counter() - start
    print(
        f"| Importing {name} | {seconds:.1f} s | {TARGET_S} s{', missed' * (seconds > TARGET_S)} |"
    )
