"""What each release offered is still offered: names and shapes, never predicted figures.

Each folder of tests/released was recorded from its release, and is not edited afterwards. To record
a new one, run `.venv/bin/python tests/python/test_released.py`, and save some descriptions in it.
"""

import contextlib
import inspect
import json
import re
import sqlite3
import tempfile
from collections import defaultdict
from pathlib import Path

import pytest
import ridgesim
import yaml
from conftest import ROOT, command, command_json
from ridgesim import plots, report

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")

RELEASED = ROOT / "tests" / "released"
each_release = pytest.mark.parametrize(
    "release", sorted(RELEASED.glob("[0-9]*")), ids=lambda path: path.name
)

SMALL = "dgx-h100 llama-3.2-1b"
TRAIN = f"{SMALL} job.kind=train job.batch=16 job.tokens=1e9"
SERVE = f"{SMALL} job.kind=serve job.requests=40"
# They run in this order, in one folder, so the later ones read what the earlier ones stored.
CASES = {
    "train": f"run {TRAIN}",
    "published": "run llama3-cluster llama-3.1-405b-pretrain --quick --no-db",
    "infer": f"run {SMALL} job.batch=8",
    "serve": f"run {SERVE} job.rate=5 job.target.tpot=1s plan.tp=8",
    "pools": f"run {SERVE} job.batch=4 job.prefill.chips=4 --quick",
    "graph": "run dgx-h100 parallel-layer",
    "too-large": "run h100-sxm llama-3.1-70b --quick",
    "scale": f"scale {TRAIN} chips=8,512",
    "search": f"search {TRAIN} --top 2",
    "sweep": f"sweep {SMALL} job.batch=1,2 --sensitivity --require area_mm2<=1e6",
    "infeasible": f"sweep {SMALL} job.batch=1,2 --require area_mm2<=1 --no-db",
    "dry-run": f"sweep {SMALL} job.batch=1,2 --dry-run",
    "study": "sweep b200-against-h100 --no-db",
    "compare": "compare h100-sxm b200 llama-3.2-1b",
    "gemm": "kernel h100-sxm gemm m=512 n=512 k=512",
    "detailed": "kernel h100-sxm gemm m=512 n=512 k=512 --fidelity detailed",
    "attention": "kernel h100-sxm attention heads=8 q_len=512",
    "mla": "kernel h100-sxm mla heads=16 kv_len=512",
    "moe": "kernel h100-sxm moe tokens=64 hidden=512 expert_ffn=512 experts=8 top_k=2",
    "vector": "kernel h100-sxm vector op=rmsnorm rows=512 cols=512",
    "collective": "kernel dgx-h100 collective op=all_reduce bytes=1e6",
    "list": "list",
    "show-system": "show dgx-h100",
    "show-software": "show vllm",
    "show-model": "show llama-3.2-1b",
    "show-graph": "show parallel-layer",
    "runs": "runs",
    "repeat": "runs 1",
    "studies": "runs --studies",
    "export": "export",
    "export-ladder": "export --table ladder",
    "validate": "validate timings.csv",
    "calibrate": "calibrate timings.csv --fit chip.memory.efficiency --dry-run",
}
# The times are made up.
TIMINGS = "chip,m,n,k,time_us\n" + "".join(f"h100-sxm,{m},8192,8192,60\n" for m in range(1, 11))
# What these hold follows from predicted figures, or repeats another case.
OPAQUE = (".remedies[].settings", ".oversized[]", ".about.a", ".about.b", ".about.points[]")
TYPES = {int: "", float: "", bool: ":bool", str: ":text", list: ":list", dict: ":map"}


# A fact is (case, place, word). A fixture gives each once, under all the cases that have it.


def read_facts(path):
    return {
        (case, place, word)
        for group in yaml.safe_load(path.read_text())
        for case in group["cases"].split()
        for place, words in group["have"].items()
        for word in words.split()
    }


def grouped(facts):
    cases = defaultdict(list)
    for case, place, word in sorted(facts):
        cases[place, word].append(case)
    groups = defaultdict(lambda: defaultdict(list))
    for (place, word), own in sorted(cases.items()):
        groups[" ".join(own)][place].append(word)
    return [
        {"cases": own, "have": {place: " ".join(words) for place, words in places.items()}}
        for own, places in groups.items()
    ]


def flags():
    for name in re.findall(r"^  ([a-z-]+)  ", command("--help").stdout, re.MULTILINE):
        options = command(f"{name} --help").stdout.split("\nOptions:")[1]
        for flag, value in re.findall(r"^  (--[\w-]+)( ['A-Z])?", options, re.MULTILINE):
            yield name, "with a value" if value else "alone", flag
        for flags in re.findall(r"^  (-\w) \[ (--[\w-]+)", options, re.MULTILINE):
            yield from ((name, "alone", flag) for flag in flags)


def presets():
    for kind, entries in command_json("list").items():
        yield from (("list", kind, entry["name"]) for entry in entries)


def schema_words(node, place=""):
    """The properties of a JSON Schema, and the presets that `extends` takes."""
    for form in (*node.get("anyOf", []), *([node["items"]] if "items" in node else [])):
        yield from schema_words(form, place)
    if place == ".extends":
        yield from (("extends", name) for name in node.get("enum", []))
    for key, child in node.get("properties", {}).items():
        yield place or ".", key
        yield from schema_words(child, f"{place}.{key}")


def schemas():
    for subject in ("machine", "workload", "study"):
        for place, word in schema_words(json.loads(command(f"list --schema {subject}").stdout)):
            yield subject, place, word


def shape(value, place=""):
    """Each key as `name:type`, or bare if it is a number. A null gives only `name:any`."""
    if isinstance(value, list):
        for item in value:
            yield from shape(item, f"{place}[]")
    elif isinstance(value, dict) and not place.endswith(OPAQUE):
        for key, child in value.items():
            yield place or ".", f"{key}:any"
            if child is not None:
                yield place or ".", key + TYPES[type(child)]
            yield from shape(child, f"{place}.{key}")
    elif place.endswith("[]") and isinstance(value, int | float | str):
        yield place, "each" + TYPES[type(value)]


def json_keys():
    Path("timings.csv").write_text(TIMINGS)
    for case, words in CASES.items():
        done = command(f"{words} --json")
        assert done.stdout, f"{words}: {done.stderr}"
        yield case, "exit", f"status={done.returncode}"
        yield from ((case, *fact) for fact in shape(json.loads(done.stdout)))


def python_tables():
    Path("timings.csv").write_text(TIMINGS)
    small = SMALL.split()
    train = {"job.kind": "train", "job.batch": 16}
    result = ridgesim.run(*small, {"job.kind": "serve", "job.requests": 40}, db="python.db")
    database = ridgesim.open_database("python.db")
    tables = {
        "sweep": ridgesim.sweep(*small, {"job.batch": [1, 2]}, db="python.db"),
        "scale": ridgesim.scale(*small, [8, 512], train),
        "search": ridgesim.search(*small, train, top=2),
        "validate": ridgesim.validate("timings.csv"),
        "presets": ridgesim.presets(),
        "factors": ridgesim.compare("h100-sxm", "b200", small[1]).factors,
        "runs": database.runs(id=1, last=1, machine="dgx", workload="llama", feasible=True),
        "operators": database.table("operators"),
        "points": database.runs(study=1, pareto=True),
        "studies": database.studies(),
        "study": database.study(1),
    }
    for name in ("ops", "gap", "network", "sensitivity", "curve", "timeline"):
        tables[name] = getattr(result, name)
    for case, table in tables.items():
        yield from ((case, "columns", column) for column in table.columns)
        yield from ((case, "attrs", key) for key in table.attrs if not key.startswith("_"))


FACTS = {
    "flags": flags,
    "presets": presets,
    "schemas": schemas,
    "json": json_keys,
    "python-tables": python_tables,
}


@each_release
@pytest.mark.parametrize("subject", FACTS)
def test_nothing_is_gone(release, subject):
    gone = read_facts(release / f"{subject}.yaml") - set(FACTS[subject]())
    assert not gone, yaml.safe_dump(grouped(gone), sort_keys=False)


@each_release
def test_every_preset_opens(release):
    for _, _, name in read_facts(release / "presets.yaml"):
        done = command(f"show {name}")
        assert done.returncode == 0, done.stderr


def keys():
    """Each key of the reference with the values that it takes; a kernel's follow its kind."""
    found = {}
    for section in command("list --keys").stdout.split("\n## ")[1:]:
        title = section.split("\n")[0]
        kind = f"{title} " if title.startswith("kernel ") else ""
        rows = re.findall(r"^\| `(\S+)` \| (.*?) \| (.*?) \|.*\|$", section, re.MULTILINE)
        for key, values, default in rows:
            found[kind + key] = values + ("; required" if default == "required" else "")
    return found


def takes_all(new, old):
    if new.endswith("; required") and not old.endswith("; required"):
        return False
    new, old = (re.split(", (?:or )?", text.removesuffix("; required")) for text in (new, old))
    now, before = (re.fullmatch(r"(\S+) to (\S+)(.*)", values[0]) for values in (new, old))
    if now and before and now[3] == before[3]:
        covers = float(now[1]) <= float(before[1]) and float(now[2]) >= float(before[2])
        return covers and set(old[1:]) <= set(new)
    return set(old) <= set(new) or new == ["text"]


@each_release
def test_keys_take_the_values_that_they_took(release):
    now = keys()
    old = yaml.safe_load((release / "keys.yaml").read_text())
    assert not {
        key: (values, now.get(key))
        for key, values in old.items()
        if not takes_all(now.get(key, ""), values)
    }


SPECIAL = ("__init__", "__getitem__", "__iter__", "__eq__", "__hash__", "__enter__", "__exit__")


def signature(member):
    """The parameters without types or defaults' values, or None if it is not a Python function."""
    if not inspect.isfunction(member):
        return None
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(member).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def python_names():
    found = {f"report.{name}": signature(getattr(report, name)) for name in ("to_html", "write")}
    found |= {f"plots.{name}": signature(getattr(plots, name)) for name in plots.__all__}
    found["__version__"] = signature(ridgesim.__version__)
    for name in ridgesim.__all__:
        member = getattr(ridgesim, name)
        found[name] = signature(member)
        for base in reversed(member.__mro__[:-1]) if inspect.isclass(member) else ():
            if not base.__name__.startswith("_") and base not in (member, BaseException):
                found[f"{name} derives from {base.__name__}"] = None
            for own, value in vars(base).items() if base.__module__ != "builtins" else ():
                if (own in SPECIAL and inspect.isfunction(value)) or not own.startswith("_"):
                    found[f"{name}.{own}"] = signature(value)
    # Its arguments are of the private module.
    found.pop("Result.__init__", None)
    return found


def accepts_all(new, old):
    """Whether every call that suits the `old` parameters means the same to the `new`."""
    if new is None or old is None:
        return new == old
    new, old = (inspect.signature(eval(f"lambda {s[1:-1]}: 0")).parameters for s in (new, old))
    placed = [name for name, p in old.items() if p.kind <= p.POSITIONAL_OR_KEYWORD]

    def optional(p):
        return p.default is not p.empty or p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD)

    return (
        list(new)[: len(placed)] == placed
        and all(name in new and new[name].kind == p.kind for name, p in old.items())
        and all(optional(p) or (name in old and not optional(old[name])) for name, p in new.items())
    )


@each_release
def test_python_takes_the_calls_that_it_took(release):
    now = python_names()
    old = yaml.safe_load((release / "python.yaml").read_text())
    assert not {
        name: (parameters, now.get(name, "gone"))
        for name, parameters in old.items()
        if name not in now or not accepts_all(now[name], parameters)
    }


@pytest.mark.parametrize(
    ("check", "old", "kept", "broken"),
    [
        (takes_all, "a, b", ["b, c, a", "text"], ["a", "", "a, b; required"]),
        (takes_all, "1 to 8 us; required", ["0 to 9 us"], ["2 to 8 us", "1 to 7 us", "1 to 8 B"]),
        (takes_all, "1 to 8, or auto", ["0 to 8, or auto"], ["1 to 8"]),
        (
            accepts_all,
            "(a, b=..., *, c=...)",
            ["(a=..., b=..., d=..., *, e=..., c=...)"],
            [
                "(a, b, *, c=...)",
                "(a, d=..., b=..., *, c=...)",
                "(a, *, b=..., c=...)",
                "(a, b=..., *, c=..., d)",
                "(a, b=...)",
                None,
            ],
        ),
    ],
)
def test_only_additions_pass(check, old, kept, broken):
    assert all(check(new, old) for new in (old, *kept))
    assert not any(check(new, old) for new in broken)


def leaves(node, place=""):
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(child, f"{place}.{key}")
    else:
        yield place, node


@each_release
@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("system", "run saved.yaml llama-3.2-1b"),
        ("chip", "run saved.yaml llama-3.2-1b"),
        ("software", "run h100-sxm llama-3.2-1b software=saved.yaml"),
        ("job", "run dgx-h100 saved.yaml"),
        ("graph", "run dgx-h100 saved.yaml"),
        ("serving", "run h100-sxm saved.yaml"),
    ],
)
def test_a_saved_description_opens_whole(release, name, use):
    text = (release / "descriptions" / f"{name}.yaml").read_text()
    Path("saved.yaml").write_text(text)
    for words in (f"{use} --quick", "show saved.yaml --yaml"):
        done = command(words)
        assert done.returncode == 0, done.stderr
    assert not set(leaves(yaml.safe_load(text))) - set(leaves(yaml.safe_load(done.stdout)))


@each_release
def test_a_saved_study_runs(release):
    Path("study.yaml").write_text((release / "descriptions" / "study.yaml").read_text())
    outcome = command_json("sweep study.yaml")
    assert (outcome["feasible"], len(outcome["objectives"]), len(outcome["published"])) == (4, 2, 1)


def columns(connection):
    return set(
        connection.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        )
    )


@pytest.mark.parametrize(
    "dump", sorted((ROOT / "tests" / "store").glob("format-*.sql")), ids=lambda path: path.stem
)
def test_a_new_database_has_the_old_tables_and_views(dump):
    command(f"run {SMALL} --quick")
    with (
        contextlib.closing(sqlite3.connect(":memory:")) as old,
        contextlib.closing(sqlite3.connect("ridgesim.db")) as new,
    ):
        old.executescript(dump.read_text())
        assert not columns(old) - columns(new)


def record():
    folder = RELEASED / ridgesim.__version__
    folder.mkdir(exist_ok=True)
    fixtures = {"keys": keys(), "python": python_names()}
    for subject, find in FACTS.items():
        facts = set(find())
        implied = {
            (case, place, word.split(":")[0] + ":any")
            for case, place, word in facts
            if not word.endswith(":any")
        }
        fixtures[subject] = grouped(facts - implied)
    for subject, content in fixtures.items():
        with (folder / f"{subject}.yaml").open("x") as file:
            file.write(f"# Recorded from release {folder.name} by tests/python/test_released.py.\n")
            yaml.safe_dump(content, file, sort_keys=False, width=88)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        record()
