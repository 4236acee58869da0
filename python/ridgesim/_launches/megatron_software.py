"""The number formats, and where a launch differs from the `megatron` profile.

That profile has the overlap and fusion of NVIDIA's recipes, most of which are off unless a flag
turns them on.
"""

from .draft import Draft
from .options import Options


def _read_types(options: Options, draft: Draft) -> None:
    bf16, fp16 = options.flag("--bf16"), options.flag("--fp16")
    if bf16 and fp16:
        raise options.error("--fp16", "cannot be given with --bf16; remove one")
    draft["job.dtype"] = "bf16" if bf16 else "fp16" if fp16 else "fp32"
    recipes = {own: own for own in ("delayed", "tensorwise", "blockwise", "mxfp8", "custom")}
    recipe = options.choice("--fp8-recipe", recipes, "delayed")
    if options.text("--fp8-format"):
        draft["job.dtype"] = "mxfp8" if recipe == "mxfp8" else "fp8"
        # Only current scaling reads a whole tensor for its largest value before the cast.
        draft["software.fusion.scale"] = recipe != "tensorwise" or None
    if options.text("--fp4-format"):
        draft["job.dtype"] = "nvfp4"
    if draft.settled()["job.dtype"] == "fp32" and "job.dtype" not in draft.given:
        draft.notes.append("has neither --bf16 nor --fp16, so it trains in fp32")

    in_fp32 = options.flag("--accumulate-allreduce-grads-in-fp32")
    in_bf16 = options.flag("--grad-reduce-in-bf16")
    if (bf16 and in_bf16) or (fp16 and not in_fp32):
        narrow = "bf16" if bf16 else "fp16"
        draft["software.gradient_dtype"] = draft["software.reduction_dtype"] = narrow


def _read_overlap(options: Options, draft: Draft, is_fsdp: bool) -> None:
    reduces, gathers = options.flag("--overlap-grad-reduce"), options.flag("--overlap-param-gather")
    draft["software.overlap.data"] = reduces or is_fsdp
    if reduces and not gathers and not is_fsdp and draft.keys["plan.zero"] == 1:
        draft.notes.append(
            "not modelled: --overlap-grad-reduce without --overlap-param-gather (the gather of "
            "the weights is overlapped too)"
        )
    draft["software.overlap.tensor"] = options.flag("--tp-comm-overlap")
    if options.flag("--no-overlap-p2p-communication"):
        draft["software.overlap.pipeline"] = False
    if options.flag("--overlap-moe-expert-parallel-comm"):
        draft["software.overlap.expert"] = True


def _read_kernels(options: Options, draft: Draft) -> None:
    for name, key in options.lists["unfused"].items():
        if options.flag(name):
            draft[f"software.fusion.{key}"] = False
    if not options.flag("--cross-entropy-loss-fusion"):
        draft["software.fusion.loss"] = False
    backends = {"auto": True, "flash": True, "fused": True, "unfused": False, "local": False}
    if not options.choice("--attention-backend", backends, "auto"):
        draft["software.fusion.attention"] = False
    graphs = options.flag("--enable-cuda-graph") | options.flag("--external-cuda-graph")
    if options.text("--cuda-graph-impl", "none") != "none" or graphs:
        draft["software.launch.capture"] = "all"


def _read_experts(options: Options, draft: Draft) -> None:
    dispatchers = {own: own for own in ("allgather", "alltoall", "alltoall_seq", "flex")}
    dispatcher = options.choice("--moe-token-dispatcher-type", dispatchers, "allgather")
    permutes, grouped = options.flag("--moe-permute-fusion"), options.flag("--moe-grouped-gemm")
    balanced = options.flag("--moe-router-force-load-balancing")
    experts = draft.model_size("experts")
    if not experts:
        return
    ep = int(draft.keys["plan.ep"])
    draft["job.routing"] = "balanced" if balanced else None
    if not permutes:
        draft["software.fusion.routing"] = False
    if dispatcher != "flex":
        draft["software.collectives.deduplicate"] = False
    if dispatcher == "allgather" and ep > 1:
        draft.notes.append(
            "not modelled: --moe-token-dispatcher-type allgather, the default (it is timed as an "
            "all-to-all)"
        )
    if not grouped and experts > ep:
        draft.notes.append(
            "not modelled: experts without --moe-grouped-gemm (they are timed as if it were given)"
        )


def read_software(options: Options, draft: Draft, is_fsdp: bool) -> None:
    draft["software"] = "megatron"
    _read_types(options, draft)
    _read_overlap(options, draft, is_fsdp)
    _read_kernels(options, draft)
    _read_experts(options, draft)
