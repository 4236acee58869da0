"""A real model, by its id on the Hugging Face hub."""

import json
import os
import pathlib
import subprocess
import sys

import pytest
from huggingface_hub import get_hf_file_metadata, hf_hub_url

BINARY = pathlib.Path(__file__).parents[2] / "build" / "ridgesim"
MODEL = "openai-community/gpt2"

# Tables for 50,257 words and 1,024 positions, 12 layers of 12 w^2 + 13 w, and the last norm.
WIDTH = 768
PARAMETERS = (50257 + 1024) * WIDTH + 12 * (12 * WIDTH**2 + 13 * WIDTH) + 2 * WIDTH

SCRIPT = f"import json, ridgesim; print(json.dumps(ridgesim.Workload('{MODEL}').info))"


@pytest.fixture(scope="module", autouse=True)
def hub_in_reach():
    try:
        get_hf_file_metadata(hf_hub_url(MODEL, "config.json"))
    except Exception as error:
        pytest.skip(f"cannot reach {MODEL} on the Hugging Face hub: {type(error).__name__}")


@pytest.mark.parametrize(
    "words",
    [[sys.executable, "-c", SCRIPT], [BINARY, "show", MODEL, "--json"]],
    ids=["python", "command"],
)
def test_a_real_model_loads_by_its_id_from_its_config_alone(words, tmp_path):
    cache = tmp_path / "cache"
    environment = os.environ | {"HF_HUB_CACHE": str(cache)}
    done = subprocess.run(words, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    info = json.loads(done.stdout)
    assert (info["name"], info["parameters"], info["note"]) == (MODEL, PARAMETERS, "")
    assert [path.name for path in cache.glob("*/snapshots/*/*")] == ["config.json"]
    assert len(list(cache.glob("*/blobs/*"))) == 1
