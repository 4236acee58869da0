"""The work that the native command hands to Python. It has read the command line already."""

import contextlib
import json
import os
import shlex
import sys
import warnings
from collections.abc import Callable
from typing import Any

from . import InputError, SimulationWarning, _core, measure, open_database, sweep
from ._extras import MissingExtraError, require
from ._importers import import_file
from ._launches import import_launch, is_launch


def _subject(name: str, study: str, path: str, store: bool) -> Any:
    if name and (
        (os.path.exists(name) and not name.isdigit())
        or any(own["name"] == name for own in json.loads(_core.presets())["studies"])
    ):
        return sweep(name, db=path if store else None)
    database = open_database(path)
    if study:
        return database.study(int(study))
    if name.isdigit():
        return database.repeat(int(name))
    if name:
        stored = database.studies()
        if name not in set(stored["name"]):
            raise InputError(
                f"'{name}' is no run's id, stored study, study preset or file; `ridgesim "
                "runs --studies` and `ridgesim list studies` list them"
            )
        return database.study(int(stored["id"][stored["name"] == name].iloc[-1]))
    latest = database.runs(last=1)
    last_run = 0 if latest.empty else latest["id"].iloc[0]
    for stored_last in database.studies().tail(1).to_dict("records"):
        if (stored_last["about"] or {}).get("after_run") == last_run:
            return database.study(stored_last["id"])
    if latest.empty:
        raise InputError(f"{path}: has no runs; `ridgesim run` adds one")
    run, own_study = latest["id"].iloc[0], latest["study"].iloc[0]
    return database.study(int(own_study)) if own_study else database.repeat(int(run))


def _report(name: str, study: str, path: str, out: str, store: str, as_json: str) -> None:
    from . import report

    if os.path.exists(out) and os.path.exists(path) and os.path.samefile(out, path):
        raise InputError(f"{out}: is the database itself; name another file with --out")
    report.write(_subject(name, study, path, bool(store)), out)
    print(json.dumps({"report": out}) if as_json else f"Wrote {out}.")


def _explore(
    arch: str, workload: str, db: str, port: str, browser: str, as_json: str, *settings: str
) -> None:
    require("explore", "panel")
    from ._explorer.server import serve
    from ._explorer.shelf import Shelf

    keys = dict(word.partition("=")[::2] for word in settings)
    shelf = Shelf(arch or None, workload or None, keys, db or None)
    serve(shelf, int(port), bool(browser), bool(as_json))


def _measure(out: str, device: str, chip: str, quick: str, as_json: str) -> None:
    def make() -> str:
        table = measure(out, device=device or None, chip=chip or None, quick=bool(quick))
        about = {**table.attrs, "rows": len(table)}
        if as_json:
            return json.dumps(about) + "\n"
        described = f"\nWrote {about['description']}, a description to start from."
        return (
            f"Timed {len(table)} kernels on {about['device']}, "
            f"{'with' if table['power_w'].notna().any() else 'without'} watts."
            f"{described if about['description'] else ''}\n"
            f"Wrote {out}. Next: ridgesim calibrate {shlex.quote(out)}\n"
        )

    _answer(make)


def _dimension(word: str) -> tuple[str, int]:
    name, _, size = word.rpartition("=")
    if not name or not size.isdecimal():
        raise InputError(f"'{word}' is not NAME=SIZE with a whole number, as in batch_size=8")
    return name, int(size)


def _show_note(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"ridgesim: note: {message}", file=sys.stderr)


def _answer(make: Callable[[], str]) -> None:
    """Standard output holds the answer and nothing else, whatever the libraries print."""
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(sys.stderr):
        warnings.simplefilter("always", SimulationWarning)
        warnings.showwarning = _show_note
        text = make()
    sys.stdout.write(text)


def main(command: str, *words: str) -> int:
    try:
        if command == "report":
            _report(*words)
        elif command == "measure":
            _measure(*words)
        elif command == "explore":
            _explore(*words)
        elif command == "import" and is_launch(words[0]):
            _answer(lambda: import_launch(words[0], words[1:]))
        elif command == "import":
            _answer(lambda: import_file(words[0], dict(map(_dimension, words[1:]))))
        elif command == "fetch":
            from ._hub import fetch_config

            _answer(lambda: fetch_config(*words))
        else:
            from ._cluster import relay

            relay(*words)
    except MissingExtraError as error:
        print(f"ridgesim: {error}", file=sys.stderr)
        return 1
    except ImportError as error:
        print(
            f"ridgesim: {error}; in ridgesim's source folder, run `pip install '.[dask]'`",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        return 1
    except (ValueError, OSError, RuntimeError) as error:
        for line in str(error).splitlines():
            print(f"ridgesim: {line}", file=sys.stderr)
        return 2 if isinstance(error, ValueError) else 1
    return 0
