"""The notebooks, the manual's examples, the schemas and the published figures."""

import json
import re
import shlex
import subprocess

import accuracy_tables
import claims
import jsonschema
import measured
import nbformat
import pytest
import ridgesim
import yaml
from conftest import BINARY, ROOT
from nbclient import NotebookClient

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "python" / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem
)
def test_a_notebook_runs_and_draws(path):
    notebook = NotebookClient(nbformat.read(path, 4), timeout=300).execute()
    assert any("vega" in json.dumps(cell.get("outputs", [])) for cell in notebook.cells)


@pytest.mark.parametrize("path", sorted((ROOT / "docs").glob("*.md")), ids=lambda path: path.stem)
def test_a_page_works_as_written(path, tmp_path):
    """A block that starts with a file's name is written to it, for the commands that name it."""
    text = path.read_text()
    for name, body in re.findall(
        r"```\w+(?:\n# | title=.)(\S+\.(?:yaml|csv|sh|toml|json|log)).?\n(.*?)```", text, re.DOTALL
    ):
        (tmp_path / name).write_text(body)
    for line in re.findall(r"^    ridgesim (.*)$", text, re.MULTILINE):
        words = shlex.split(line.split(" > ")[0].split(" | ")[0], comments=True)
        files = re.findall(
            r"[\w.-]+\.(?:yaml|csv|json|sh|toml|log)\b", line.split(" > ")[0].split("--out")[0]
        )
        if (files or "'" in line or " > " in line) and all(
            (tmp_path / name).exists() for name in files
        ):
            done = subprocess.run([BINARY, *words], capture_output=True, text=True)
            assert done.returncode == 0, line + done.stderr
    scope = {}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        if "SLURMCluster" not in code:
            exec(code, scope)
    ridgesim.run("h100-sxm", "llama-3.1-8b", db="q.db")
    for queries in re.findall(r"```sql\n(.*?)```", text, re.DOTALL):
        for query in filter(str.strip, queries.split(";")):
            ridgesim.open_database("q.db").query(query)
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (path.parent / link).exists(), link


def validator(subject):
    schema = json.loads((ROOT / "schemas" / f"{subject}.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


@pytest.mark.parametrize(
    ("subject", "folders"),
    [
        ("machine", "chips systems software families"),
        ("workload", "models jobs"),
        ("study", "studies"),
    ],
)
def test_the_schemas_accept_every_preset(subject, folders):
    checker = validator(subject)
    for folder in folders.split():
        for path in ROOT.glob(f"[aw]*/{folder}/*.yaml"):
            checker.validate(yaml.safe_load(path.read_text()))


def test_the_schemas_refuse_slips():
    for chip in (
        {"clok": "1 GHz"},
        {"clock": 1830},
        {"cores": {"count": -1}},
        {"caches": [{"capacity": "1 MB"}]},
    ):
        assert not validator("machine").is_valid({"chip": chip})
    assert not validator("workload").is_valid({"job": {"kind": "trian"}})


def test_the_claims_pages_are_current():
    for path, text, tables in claims.pages():
        assert path.read_text() == text, "run ./dev results"
        assert all(
            (claims.RESULTS / "charts" / f"{section.study}.svg").exists() for section, _ in tables
        )


def test_no_published_error_has_grown_by_half_a_point():
    data = ROOT.parent / "shared" / "measurements"
    if not data.exists():
        pytest.skip("needs ../shared/measurements")
    page = (claims.RESULTS / "accuracy.md").read_text()
    for kind, rows in accuracy_tables.by_kind(measured.measured_rows(data)).items():
        assert rows["predicted"].notna().all()
        section = page.split(f"### {kind}\n")[1]
        for name, *cells in accuracy_tables.group_rows(rows):
            published = section.split(f"| {name} | ")[1].split(" | ")
            for column in (1, 4):
                if "-" not in (cells[column], published[column]):
                    assert float(cells[column][:-1]) <= float(published[column][:-1]) + 0.5, (
                        kind,
                        name,
                    )
