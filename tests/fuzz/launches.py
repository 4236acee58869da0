"""Fuzzes the readers of training launches. It takes libFuzzer's arguments."""

import contextlib
import sys
import tempfile
import warnings
from pathlib import Path


def feed(data, folder):
    """Whether it was accepted. If so it must be a workload, and if not an InputError."""
    import ridgesim
    from ridgesim._launches import import_launch

    launch, workload = Path(folder, "launch"), Path(folder, "workload.yaml")
    launch.write_bytes(data)
    words = ["model=llama-3.2-1b", "chips=8"] if data.startswith(b"{") else []
    text = None
    with warnings.catch_warnings(action="ignore"):
        with contextlib.suppress(ridgesim.InputError):
            text = import_launch(str(launch), words)
        if text:
            workload.write_text(text, encoding="utf-8")
            ridgesim.Workload(workload)
    return bool(text)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["ridgesim"]):
        import ridgesim._launches  # noqa: F401

    with tempfile.TemporaryDirectory() as scratch:
        atheris.Setup(sys.argv, lambda data: feed(data, scratch))
        atheris.Fuzz()
