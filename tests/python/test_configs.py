"""Hugging Face configs as Python values, and by their ids on a mock hub."""

import hashlib
import http.server
import json
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import ridgesim
from conftest import command

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")

CONFIG = {
    "model_type": "llama",
    "num_hidden_layers": 2,
    "hidden_size": 256,
    "num_attention_heads": 4,
    "intermediate_size": 512,
    "vocab_size": 1000,
}
# Each layer has four square matrices and three of its MLP. The rest is two tables and five norms.
MATRICES = 2 * (4 * 256 * 256 + 3 * 256 * 512)
PARAMETERS = MATRICES + 2 * 1000 * 256 + 5 * 256

COMMIT = "a" * 40
REPOSITORIES = {
    "maker/plain": {"config.json": CONFIG},
    "maker/narrow": {
        "config.json": CONFIG | {"auto_map": {"AutoConfig": "modeling.Config"}},
        "hf_quant_config.json": {"quantization": {"quant_algo": "FP8"}},
        "modeling.py": "code",
        "model.safetensors": "weights",
    },
    "maker/bare": {"model.gguf": "weights"},
}


class Hub(http.server.BaseHTTPRequestHandler):
    """Serves /OWNER/NAME/resolve/REVISION/FILE, with the hub's headers and error codes."""

    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        self.wfile.write(self.answer())

    def answer(self):
        model, _, rest = self.path[1:].partition("/resolve/")
        revision, _, file = rest.partition("/")
        if file:
            self.server.asked.add(file)
        if model == "maker/gated":
            if self.headers["Authorization"] != "Bearer made-up":
                return self.reply(401, {"X-Error-Code": "GatedRepo"})
            model = "maker/plain"
        if model == "maker/broken":
            return self.reply(500, {})
        if model not in REPOSITORIES:
            return self.reply(404, {"X-Error-Code": "RepoNotFound"})
        if revision not in ("main", COMMIT):
            return self.reply(404, {"X-Error-Code": "RevisionNotFound"})
        if file not in REPOSITORIES[model]:
            return self.reply(404, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": COMMIT})
        body = json.dumps(REPOSITORIES[model][file]).encode()
        tag = f'"{hashlib.sha1(body).hexdigest()}"'
        return self.reply(200, {"X-Repo-Commit": COMMIT, "ETag": tag}, body)

    def reply(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """huggingface_hub reads these variables once, so the tests use it in a process of its own."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = set()
        for name in list(os.environ):
            if name.startswith(("HF_", "HUGGING")) or name.lower().endswith("_proxy"):
                monkeypatch.delenv(name)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def refusing_endpoint():
    """A port that is held, and that nothing listens on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def shown(model):
    done = command(f"show {model} --json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def refusal(model):
    done = command(f"show {model}")
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    assert model in done.stderr
    return " ".join(done.stderr.split())


def test_a_hub_id_fetches_only_the_config_and_its_quantisation(hub):
    info = shown("maker/narrow")
    assert (info["name"], info["parameters"]) == ("maker/narrow", PARAMETERS)
    assert info["weight_bytes"] == MATRICES + 2 * (PARAMETERS - MATRICES)
    assert hub.asked == {"config.json", "hf_quant_config.json", "quantize_config.json"}


def test_the_cache_serves_a_model_without_the_hub(hub, refusing_endpoint, monkeypatch):
    online = shown("maker/narrow")
    hub.asked.clear()
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert shown("maker/narrow") == online
    assert not hub.asked
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.setenv("HF_ENDPOINT", refusing_endpoint)
    assert shown("maker/narrow") == online


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("maker/gated", "is gated"),
        ("maker/absent", "has no such model"),
        ("maker/plain@v9", "has no such revision"),
        ("maker/bare", "has no config.json"),
        ("maker/broken", "refusing it"),
    ],
)
def test_each_fault_on_the_hub_is_refused_with_its_cause(hub, model, cause):
    assert cause in refusal(model)


def test_a_token_opens_a_gated_model(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    assert shown("maker/gated")["parameters"] == PARAMETERS


def test_a_model_that_is_not_cached_is_refused_offline(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "not in the Hugging Face cache" in refusal("maker/plain")
    assert not hub.asked


def test_a_hub_out_of_reach_is_refused_without_waiting(hub, refusing_endpoint, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", refusing_endpoint)
    start = time.monotonic()
    assert "out of reach" in refusal("maker/plain")
    # huggingface_hub's own retries wait for 23 s.
    assert time.monotonic() - start < 15


def test_a_local_path_or_a_preset_wins_over_the_hub(hub):
    Path("maker/plain").mkdir(parents=True)
    Path("maker/plain/config.json").write_text(json.dumps(CONFIG | {"num_hidden_layers": 3}))
    assert shown("maker/plain")["layers"] == 3
    assert shown("qwen3-8b")["layers"] == 36
    assert not hub.asked


def test_python_takes_a_hub_id_and_raises_its_own_error(hub):
    script = """
import ridgesim
print(ridgesim.Workload({"model": "maker/plain"}).parameters)
try:
    ridgesim.run("h100-sxm", "maker/gated")
except ridgesim.InputError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.startswith(f"{PARAMETERS}\nmaker/gated: is gated"), done.stderr


class Config:
    """As much of a config of transformers as ridgesim uses. The real one is iterable too."""

    model_type = "llama"

    def __init__(self, keys):
        self.keys = keys

    def to_dict(self):
        return dict(self.keys)

    def __iter__(self):
        return iter(self.keys)


@pytest.fixture(params=[dict, Config])
def make(request):
    return request.param


def time_of_file(settings=None):
    Path("tiny.json").write_text(json.dumps(CONFIG))
    return ridgesim.run("h100-sxm", "tiny.json", settings).time_s


def test_a_config_is_a_workload(make):
    assert ridgesim.Workload(make(CONFIG)).parameters == PARAMETERS
    assert ridgesim.Workload(make(CONFIG), {"model.layers": 5}).layers == 5
    assert ridgesim.Workload(make(CONFIG | {"_name_or_path": "maker/tiny"})).name == "tiny"
    assert ridgesim.run("h100-sxm", make(CONFIG)).time_s == time_of_file()


def test_a_config_is_the_model_of_a_workload(make):
    workload = {"model": make(CONFIG), "job": {"batch": 4}}
    assert ridgesim.Workload(workload).parameters == PARAMETERS
    assert ridgesim.run("h100-sxm", workload).time_s == time_of_file({"job.batch": 4})


@pytest.mark.parametrize("preset", ["llama-3.1-8b", "gpt-oss-20b", "gemma-4"])
def test_a_config_in_the_settings_replaces_the_whole_model(make, preset):
    assert ridgesim.run("h100-sxm", preset, {"model": make(CONFIG)}).time_s == time_of_file()


def test_a_sweep_takes_a_list_of_configs(make):
    deeper = CONFIG | {"num_hidden_layers": 4, "_name_or_path": "maker/deeper"}
    table = ridgesim.sweep("h100-sxm", [make(CONFIG), make(deeper)], {"job.batch": [1, 2]})
    alone = [time_of_file({"model.layers": n, "job.batch": b}) for n in (2, 4) for b in (1, 2)]
    assert sorted(table["time_s"]) == pytest.approx(sorted(alone))
    assert set(table["workload"]) == {"llama", "deeper"}


def test_a_config_that_cannot_be_read_is_refused_by_name(make):
    with pytest.raises(ridgesim.InputError, match=r"'hyena' is not a family.*from_torch"):
        ridgesim.Workload(make(CONFIG | {"model_type": "hyena"}))
