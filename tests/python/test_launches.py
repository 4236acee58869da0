"""Megatron-LM, torchtitan and DeepSpeed launches as workloads."""

import json
import random
import re
import runpy
import warnings
from pathlib import Path

import pytest
import ridgesim
import yaml
from conftest import ROOT, command
from ridgesim._launches import import_launch
from ridgesim._launches.options import data, flattened

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")

SHAPE = "--num-layers 24 --hidden-size 2048 --num-attention-heads 16 --vocab-size 50257"
BATCH = "--seq-length 2048 --micro-batch-size 2 --global-batch-size 64 --bf16"
ARGUMENTS = f"{SHAPE} {BATCH}"
LAUNCH = f"torchrun --nnodes 2 --nproc_per_node 8 pretrain_gpt.py {ARGUMENTS}"
TP = "--tensor-model-parallel-size"
PP = "--pipeline-model-parallel-size"

SCRIPT = f"""#!/bin/bash
#SBATCH --nodes=4
#SBATCH --gres=gpu:h100:8
set -euo pipefail
export HERE=$(dirname "$0")
TP=${{TP:-2}}
SIZE=${{1:-small}}
shift
case $SIZE in
  small|tiny) LAYERS=12 ;;
  large) LAYERS=48 ;;
  *) echo "no such size"; exit 1 ;;
esac
MODEL=(
  --num-layers $LAYERS  # and not --num-layers 2
  --hidden-size $((16 * 128)) --num-attention-heads 16
  "--vocab-size 32000"
)
OPTIONS="--seq-length 1024 \\
  --micro-batch-size 1
  --bf16"
if [[ $TP -gt 1 && "$SIZE" != tiny ]]; then
  OPTIONS+=" --sequence-parallel"
fi
if [ -d "$HERE/saved" ]; then MODEL+=(--load "$HERE/saved"); fi
srun torchrun --nnodes $SLURM_NNODES --nproc-per-node=$SLURM_GPUS_ON_NODE \\
  --rdzv_endpoint $(hostname):29500 "$HERE/pretrain_gpt.py" ${{MODEL[@]}} $OPTIONS \\
  {TP} "$TP" --global-batch-size $((SLURM_NNODES * 16)) "$@" 2>&1 | tee log.txt
"""

TITAN = """[model]
name = "llama3"
flavor = "8B"

[training]
local_batch_size = 4
seq_len = 4096

[parallelism]
"""

DEEPSPEED = {
    "train_micro_batch_size_per_gpu": 2,
    "gradient_accumulation_steps": 4,
    "bf16": {"enabled": True},
    "fp16": {"enabled": False, "loss_scale": 0},
    "zero_optimization": {"stage": 2, "offload_param": {"device": "none", "pin_memory": True}},
    "optimizer": {"type": "AdamW", "params": {"lr": 1e-4}},
}


def imported(text, words="", name="run.sh"):
    """The workload's dotted keys, and its notes under "notes"."""
    Path(name).write_text(text)
    with warnings.catch_warnings(record=True, action="always") as notes:
        document = yaml.safe_load(import_launch(name, words.split()))
    return dict(flattened(document)) | {"notes": "\n".join(str(own.message) for own in notes)}


def titan(more="", words="chips=32"):
    return imported(TITAN + more, words, "run.toml")


def deepspeed(changes=None, words="model=llama-3.2-1b chips=8"):
    config = {key: own for key, own in (DEEPSPEED | (changes or {})).items() if own is not None}
    return imported(json.dumps(config, indent=1), words, "run.json")


def check(keys, expected):
    for word in expected.split():
        key, value = word.split("=")
        assert keys.get(key) == yaml.safe_load(value), key


def test_megatrons_defaults_are_gpt_2s():
    keys = imported(LAUNCH + " --max-position-embeddings 4096 --lr 1e-4 --save out")
    # 50257 is padded to 393 x 128, and the MLP is 4 x 2048 wide.
    check(keys, "model.vocab=50304 model.ffn=8192 model.mlp=gelu model.norm=layernorm")
    check(keys, "model.bias=true model.tied_embeddings=true model.rope=false model.positions=4096")
    check(keys, "job.dropout=true plan.dp=16 plan.zero=0 plan.recompute=none launch.chips=16")
    check(keys, "launch.software.overlap.data=false launch.software.overlap.tensor=false")
    assert keys["notes"] == ""


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        # Two thirds of 8192 is 5461, which is 85 x 64 and a little.
        ("--swiglu", "model.ffn=5440 model.mlp=swiglu"),
        # Four ranks pad to 99 x 512.
        (f"{TP} 4 --sequence-parallel", "model.vocab=50688 plan.dp=4 plan.sequence_parallel=true"),
        ("--sequence-parallel", "plan.sequence_parallel=false"),
        ("--num-query-groups 4", "model.kv_heads=null"),
        ("--group-query-attention --num-query-groups=4", "model.kv_heads=4"),
        ("--hidden-dropout 0 --attention-dropout 0.0", "job.dropout=false"),
        ("--num-layers 12", "model.layers=12"),
        ("--train-iters 10", f"job.tokens={10 * 64 * 2048}"),
        (f"{PP} 4 --num-layers-per-virtual-pipeline-stage 2", "plan.vpp=3 plan.layers=null"),
        (f"{PP} 4 --decoder-last-pipeline-num-layers 3", "plan.layers=7-7-7-3 plan.schedule=1f1b"),
        (
            f"{PP} 2 --decoder-first-pipeline-num-layers 10 "
            "--num-virtual-stages-per-pipeline-rank 2",
            "plan.layers=5-7-5-7 plan.schedule=interleaved",
        ),
        (
            f"{PP} 2 --account-for-embedding-in-pipeline-split "
            "--account-for-loss-in-pipeline-split --num-layers-per-virtual-pipeline-stage 13",
            "plan.vpp=1 plan.layers=null",
        ),
        (f"{PP} 2 --pipeline-model-parallel-layout 'Et*5|(t*7|)*2,t*5L'", "plan.layers=5-7-7-5"),
        ("--context-parallel-size 2 --cp-comm-type a2a", "plan.cp_method=all-to-all plan.dp=8"),
        (
            "--use-distributed-optimizer --num-distributed-optimizer-instances 2",
            "plan.zero=1 plan.fsdp_shard=8",
        ),
        ("--use-megatron-fsdp --data-parallel-sharding-strategy optim_grads", "plan.zero=2"),
        (
            "--recompute-granularity full --recompute-method block --recompute-num-layers 5",
            "plan.recompute=full plan.recompute_layers=5",
        ),
        (
            "--recompute-activations --recompute-modules core_attn layernorm",
            "plan.recompute=selective plan.recompute_operators=attention,norm",
        ),
        ("--fp8-format hybrid --fp8-recipe mxfp8", "job.dtype=mxfp8"),
        ("--grad-reduce-in-bf16", "launch.software.reduction_dtype=bf16"),
        (
            f"--num-experts 8 {TP} 2 --moe-layer-freq '([0]*3+[1]*21)'",
            "model.top_k=2 model.dense_layers=3 plan.ep=1 plan.expert_tp=2",
        ),
        ("--num-experts 8 --moe-layer-freq 3", "model.feed_forwards=experts,dense*2"),
        ("--multi-latent-attention --kv-lora-rank 512", "model.latent.kv_rank=512 model.rope=true"),
        ("--window-size 127,0 --window-attn-skip-freq 2", "model.mixers=window,attention"),
    ],
)
def test_a_megatron_option_sets_its_keys(more, expected):
    check(imported(f"{LAUNCH} {more}"), expected)


def test_options_that_are_left_out_are_noted_and_written_as_comments():
    notes = imported(f"{LAUNCH} --manual-gc --sequence-paralel --log-interval 1")["notes"]
    assert "not modelled: --manual-gc" in notes and "--log-interval" not in notes
    assert "unknown, and so left out: --sequence-paralel (did you mean --sequence-parallel" in notes
    assert import_launch("run.sh", []).startswith("# not modelled: --manual-gc")


def test_a_script_is_followed_with_its_variables():
    keys = imported(SCRIPT)
    check(keys, "launch.chips=32 plan.tp=2 model.layers=12 model.hidden=2048 job.batch=64")
    check(keys, "plan.sequence_parallel=true job.seq_len=1024 job.dtype=bf16")
    assert keys["notes"] == ""
    check(imported(SCRIPT, "TP=1 1=large"), "plan.dp=32 model.layers=48")
    check(imported(SCRIPT, "plan.tp=8 chips=16"), "plan.dp=2 launch.chips=16 model.vocab=32768")


@pytest.mark.parametrize(
    "start",
    [
        "N=4",
        "A=9; N=$(( (A - 1) / 2 ))",
        "N=$((2 ** 3 - 2 * 2))",
        "N=3; ((N++))",
        "N=2; ((N *= 2))",
        "N=$((1 > 2 ? 8 : 4))",
        ': "${N:=4}"',
        'if [ -z "$N" ]; then N=4; fi',
        "N=2; [ a = b -o 1 -lt 2 ] && N=4",
        "A=x; if [ $A = y ]; then N=1; elif [[ $A == x* ]]; then N=4; else N=2; fi",
        "A=(1 2 4 8); N=${A[2]}",
        "A=(a b c d); N=${#A[@]}",
        "set_size() { local A=$1; N=$A; }; set_size 4",
        "N=4; (N=2); N=8 true",
        "N=4; while [ $# -gt 0 ]; do N=$1; shift; done",
        "if [ -f a ]; then N=4; else N=4; fi",
        "if [ -f a ]; then N=4; else N=2; exit 1; fi",
        "if [ $# -ne 2 ]; then echo usage; exit; fi; N=4",
        "N=4; cat <<END\nN=2\nEND",
    ],
)
def test_bash_gives_four(start):
    check(imported(f"{start}\n{LAUNCH} {TP} $N"), "plan.tp=4")


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        (ARGUMENTS.replace(" --", "\n--"), None),
        (f"python pretrain_gpt.py {ARGUMENTS}", None),
        (f"torchrun --nnodes $(wc -l < hosts) --nproc_per_node 8 a.py {ARGUMENTS}", None),
        (f"torchrun $LAUNCHER_OPTIONS a.py {ARGUMENTS}", None),
        (f"python -m torch.distributed.run --nproc_per_node 4 a.py {ARGUMENTS}", 4),
        (f"torchrun --nproc_per_node 4 $PROGRAM {ARGUMENTS}", 4),
        (f"mpirun -np 32 -x PATH python a.py {ARGUMENTS}", 32),
        (f"deepspeed --num_nodes 2 --num_gpus 4 a.py {ARGUMENTS}", 8),
        (f'#SBATCH -N 2 --ntasks-per-node 4\nC="python a.py {ARGUMENTS}"\nsrun -l sh -c "$C"', 8),
        (f'C="{LAUNCH}"\necho $C\neval $C > log', 16),
    ],
)
def test_the_launcher_gives_the_chips(text, chips):
    keys = imported(text)
    assert (keys.get("launch.chips"), keys["model.layers"]) == (chips, 24)
    assert ("add chips=N" in keys["notes"]) == (chips is None)


def test_a_pasted_command_may_have_a_prompt_and_comments():
    check(imported(f"$ {LAUNCH} `# größer` \\\n  {TP} 2"), "launch.chips=16 plan.tp=2")


def test_a_command_is_never_run_and_its_value_can_be_given():
    text = f"N=$(touch ran; echo 2)\n`touch ran`\n{LAUNCH} {TP} $N"
    with pytest.raises(ridgesim.InputError, match=f"run.sh:3: {TP}: .*never run, on line 1"):
        imported(text)
    check(imported(text, "N=2"), "plan.tp=2")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{LAUNCH} {TP} $N", r"\$N, which is not set; add N=VALUE"),
        (f"N=2; [ -f a ] && N=4\n{LAUNCH} {TP} $N", "condition on line 1"),
        (f"N=2; f() {{ [ -f a ] && return; N=4; }}; f\n{LAUNCH} {TP} $N", "condition on line 1"),
        (f'if [ "$T" = fp8 ]; then A="--fp8-format e4m3"; fi\n{LAUNCH} $A', "add T=VALUE"),
        (f"case $S in a) N=1;; b) N=2;; esac\n{LAUNCH} {TP} $N", "add S=VALUE"),
        (f"for N in 1 2; do {LAUNCH} {TP} $N; done", "the loop on line 1"),
        (f"[ -f a ] && A=$(cat a)\n{LAUNCH} $A", "some arguments come from a command"),
        (f"{LAUNCH} $(cat more)", "some arguments come from a command"),
        (f"{LAUNCH} {TP} $((1 / 0))", "arithmetic"),
        (f"{LAUNCH}\n{LAUNCH} --swiglu", "another on line 2"),
        (f"{LAUNCH}\n  --swiglu", "run.sh:2: --swiglu starts a new command"),
        (f"{LAUNCH} '", "cannot be read as bash"),
        (f"{LAUNCH} {TP} two", "give a whole number"),
        (f"{LAUNCH} {TP}", "has no value"),
        (f"{LAUNCH} {TP} 3", "16 chips are not"),
        (f"{LAUNCH} {PP} 16", "evenly among 16 stages"),
        (f"{LAUNCH} --swiglu false", "stray 'false'"),
        (f"{LAUNCH} --global-batch-size 48", "not a multiple"),
        (f"{LAUNCH} --num-experts 2 --moe-router-topk 4", "run.sh: model.top_k"),
        (LAUNCH.replace("gpt", "t5"), "add model=NAME"),
        ("--num-layers 2 --hidden-size 64", "model.heads=N model.vocab=N job.seq_len=N .*chips=N"),
        ("A=x\n" + "A=$A$A\n" * 99 + LAUNCH, "expands too far"),
        (f"f() {{ f; f; }}; f\n{LAUNCH}", "nested too deeply"),
    ],
)
def test_a_script_that_cannot_be_read_says_why(text, message):
    with pytest.raises(ridgesim.InputError, match=message):
        imported(text)


@pytest.mark.parametrize(
    ("words", "message"),
    [("TP=2", "does not take TP"), ("chips", "not KEY=VALUE"), ("job.bach=2", "job.batch")],
)
def test_a_word_that_would_do_nothing_is_refused(words, message):
    with pytest.raises(ridgesim.InputError, match=message):
        imported(LAUNCH, words)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        # By default every second layer of the 32 is recomputed.
        ("", "plan.zero=3 plan.dp=32 job.batch=128 plan.recompute=full plan.recompute_layers=16"),
        ("tensor_parallel_degree = 4", "plan.dp=8 job.batch=32 plan.sequence_parallel=true"),
        ("data_parallel_replicate_degree = 4\ncontext_parallel_degree = 2", "plan.fsdp_shard=8"),
        ("data_parallel_replicate_degree = 32", "plan.zero=0"),
        # With the embedding and the head there are 34 layers, as 9, 9, 8 and 8.
        ("pipeline_parallel_degree = 4", "plan.layers=8-9-8-7 plan.micro_batch=1 plan.zero=2"),
        (
            'pipeline_parallel_degree = 2\npipeline_parallel_schedule = "Interleaved1F1B"',
            "plan.vpp=2 plan.schedule=interleaved",
        ),
        (
            'pipeline_parallel_degree = 2\npipeline_parallel_split_points = ["layers.20"]',
            "plan.layers=20-12",
        ),
        ('[activation_checkpoint]\nmode = "none"', "plan.recompute=none"),
        ("[activation_checkpoint]\nselective_ac_option = 'op'", "plan.recompute=selective"),
        (
            "enable_async_tensor_parallel = true\n[compile]\nenable = true",
            "launch.software=torch-compile launch.software.overlap.tensor=true",
        ),
    ],
)
def test_a_torchtitan_key_sets_its_keys(more, expected):
    check(titan(more), "model=llama-3.1-8b " + expected)


def test_torchtitans_chips_come_from_its_degrees_or_are_left_to_the_machine():
    check(titan("data_parallel_shard_degree = 4\ntensor_parallel_degree = 2", ""), "launch.chips=8")
    keys = titan(words="")
    check(keys, "launch.chips=null job.batch=null plan.micro_batch=4")
    assert "add chips=N" in keys["notes"]


def test_every_torchtitan_flavor_is_a_model():
    for name, flavors in data("flavors").items():
        for flavor in flavors:
            text = f'[model]\nname = "{name}"\nflavor = "{flavor}"\nconverters = ["float8"]'
            check(imported(text, "chips=8", "run.toml"), "job.dtype=fp8")


def test_any_two_of_deepspeeds_batch_sizes_give_the_third():
    check(deepspeed(), "job.batch=64 plan.micro_batch=2 plan.zero=2 job.dtype=bf16")
    total = {"train_batch_size": 128}
    check(deepspeed(total | {"train_micro_batch_size_per_gpu": "auto"}), "plan.micro_batch=4")
    check(deepspeed(total, "model=llama-3.2-1b"), "launch.chips=16")


def test_deepspeed_overlaps_by_default_only_in_stage_three():
    check(deepspeed(), "launch.software.overlap.data=false")
    assert "not modelled" not in deepspeed()["notes"]
    keys = deepspeed({"zero_optimization": {"stage": 3, "offload_optimizer": {"device": "cpu"}}})
    check(keys, "launch.software.overlap.data=true")
    assert "not modelled: zero_optimization.offload_optimizer" in keys["notes"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", json.dumps(DEEPSPEED), "add model=NAME chips=N, .* job.seq_len=N"),
        ("a.json", '{\n"zero_optimization": {\n"stage": 7}}', "a.json:3: zero_optimization.stage"),
        ("a.json", '{"bf16": {},\n}', "a.json:2: is not JSON"),
        ("a.json", '{"bf16": {}, "bf16": {}}', "given twice"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("config.json", '{"model_type": "llama"}', "Hugging Face config"),
        ("a.toml", TITAN.replace("8B", "9B"), "flavors of llama3 are.*add model=NAME"),
        ("a.toml", TITAN.replace("4096", '"long"'), "a.toml:7: training.seq_len"),
        ("a.toml", "[project]\nname = 1", "not a torchtitan config"),
        ("a.toml", "[model]\nname\n", "a.toml:2: is not TOML"),
        ("notes.txt", "It's only prose.", "is not a launch"),
        ("a.yaml", "model: llama-3.1-8b", "ridgesim run"),
        ("a", "\0\1", "not UTF-8"),
        ("a.sh", " ", "is empty"),
        ("a.sh", "#" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_file_that_cannot_be_read_says_why(name, content, message):
    with pytest.raises(ridgesim.InputError, match=message):
        imported(content, name=name)


def test_a_file_from_windows_reads_the_same():
    assert imported("\ufeff" + SCRIPT.replace("\n", "\r\n")) == imported(SCRIPT)


def test_the_command_and_python_give_the_same_run():
    Path("run.sh").write_text(SCRIPT)
    assert command("import run.sh TP=4 --out run.yaml").returncode == 0
    workload = ridgesim.Workload.from_launch("run.sh", {"TP": 4})
    assert workload["plan.tp"] == ridgesim.Workload("run.yaml")["plan.tp"] == 4
    done = command("run dgx-h100 run.yaml --quick --json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["chips"] == 32


def mangled(text, generator):
    pieces = re.findall(r"\w+|\W", text)
    odd = [*"\"'`$(){}[]\\\n#=-;|&*.,é", "0", "-1", "9" * 30, "1e999", "nan", "true", '"auto"', ""]
    for _ in range(generator.randint(1, 3)):
        pieces[generator.randrange(len(pieces))] = generator.choice(generator.choice([odd, pieces]))
    return "".join(pieces)


MANGLED = {
    "script.sh": (SCRIPT, ""),
    "bare.txt": (f"{LAUNCH} {PP} 2 --num-experts 4 --moe-layer-freq '[0,1]*12'", ""),
    "run.toml": (TITAN + "pipeline_parallel_degree = 2\ndata_parallel_shard_degree = 4", ""),
    "run.json": (json.dumps(DEEPSPEED), "model=llama-3.2-1b chips=8"),
}


@pytest.mark.parametrize("name", MANGLED)
def test_a_mangled_launch_is_a_workload_or_an_input_error(name):
    text, words = MANGLED[name]
    generator = random.Random(1)
    for _ in range(150):
        try:
            assert imported(mangled(text, generator), words, name)["job.kind"] == "train"
        except ridgesim.InputError as error:
            assert str(error).startswith(name)


@pytest.mark.parametrize(
    "seed", sorted((ROOT / "tests/fuzz/launches").iterdir()), ids=lambda p: p.name
)
def test_the_fuzzers_seeds_are_read_or_refused_cleanly(seed):
    feed = runpy.run_path(ROOT / "tests/fuzz/launches.py")["feed"]
    assert feed(seed.read_bytes(), ".") == (not seed.name.startswith("refused"))
