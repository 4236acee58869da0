import gzip
import json
import random
from pathlib import Path

import pytest
import ridgesim
from conftest import ROOT, command, command_json
from ridgesim import report
from traces import ADD, FLASH, GEMM, H100, REDUCE, Trace

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")
SAMPLE = ROOT.parent / "shared" / "cases" / "runs" / "a100-profile.json.gz"


def microseconds(found, column="measured_s"):
    return dict(zip(found.ladder["activity"], 1e6 * found.ladder[column], strict=True))


def test_each_moment_of_a_step_is_counted_once():
    trace = Trace()
    for start in (0, 1000):
        trace.step(start, 1000).event("user_annotation", "load a batch", start, 95)
        trace.kernel(GEMM, start + 110, 300, launched=start + 100)
        trace.kernel(REDUCE, start + 310, 400, launched=start + 120)
        trace.kernel(FLASH, start + 410, 100, launched=start + 130)
        trace.kernel(ADD, start + 470, 100, launched=start + 140)
        trace.kernel("Memcpy DtoH", start + 690, 310, launched=start + 150, category="gpu_memcpy")
    found = ridgesim.explain(trace.step(2000, 5).write("trace.json.gz"))
    assert (found.steps, found.chip, found.time_s) == (2, "h100-sxm", pytest.approx(1e-3))
    assert microseconds(found) == pytest.approx(
        {"product": 300, "attention": 80, "vector": 80, "exposed_network": 140}
        | {"copies": 290, "host": 100, "gaps": 10}
    )
    assert found.hidden_network_s == pytest.approx(260e-6)
    assert found.measured_s_by_class == pytest.approx(
        {"product": 600e-6, "attention": 200e-6, "vector": 200e-6, "network": 800e-6}
    )
    assert list(found.host_waits["name"]) == ["load a batch"]
    assert found.findings["activity"][0] == "copies"


def test_a_backlog_and_a_step_that_had_only_begun_are_left_out():
    trace = Trace().kernel(GEMM, 0, 600)
    for start in (0, 1000):
        trace.step(start, 1000).kernel(GEMM, start + 600, 1000, launched=start + 10)
    trace.step(2000, 3).kernel("Memcpy", 2600, 5, launched=2002, category="gpu_memcpy")
    found = ridgesim.explain(trace.write())
    assert (found.steps, found.time_s) == (2, pytest.approx(1e-3))
    assert found.measured_s_by_class["product"] == pytest.approx(2600e-6)


def test_a_kernel_that_waits_on_its_stream_takes_only_its_own_time():
    trace = Trace().kernel(GEMM, 0, 900, stream=7).kernel(ADD, 10, 900, stream=7)
    ladder = microseconds(ridgesim.explain(trace.write()))
    assert (ladder["product"], ladder["vector"]) == pytest.approx((900, 10))


def test_any_overlap_of_kernels_adds_up_to_the_span():
    draw = random.Random(1)
    for _ in range(20):
        trace, spans = Trace(), [(draw.randrange(999), draw.randrange(1, 99)) for _ in range(25)]
        for start, length in spans:
            trace.kernel(
                draw.choice([GEMM, FLASH, ADD, REDUCE]), start, length, draw.randrange(999)
            )
        found = ridgesim.explain(trace.write())
        ladder = microseconds(found)
        busy = {moment for start, length in spans for moment in range(start, start + length)}
        assert min(ladder.values()) >= 0
        assert 1e6 * found.time_s == pytest.approx(max(busy) + 1 - min(busy))
        assert 1e6 * found.time_s - ladder["host"] - ladder["gaps"] == pytest.approx(len(busy))


@pytest.mark.parametrize(
    ("kind", "names"),
    {
        "product": "nvjet_tst_128x256_64x4_2x1_v_bz_coopA_TNT ampere_sgemm_128x64_nn "
        "Custom_Cijk_Alik_Bljk_BBS_BH_Bias bmm_E4m3_E4m3E4m3 aiter::fmoe_bf16_blockscaleFp8 "
        "triton_tem_fused_all_gather_into_tensor_mm_1 "
        "Cijk_Alik_Bljk_BBS_BH_MT256x256x32 triton_tem_fused_mm_3 fused_moe_kernel "
        "cublasLt::splitKreduce_kernel<32> cutlass::Kernel2<cutlass_80_wmma_tensorop_bf16>",
        "attention": "cutlass::device_kernel<flash::FlashAttnBwdSm90> attn_fwd bwd_kernel_dk_dv "
        "cudnn_generated_fort_native_sdpa_sm90_flash_fprop fmha_cutlassF_bf16_aligned_64x128 "
        "flashinfer::BatchDecodeWithPagedKVCacheKernel vllm::paged_attention_v2_reduce_kernel",
        "vector": "triton_poi_fused__scaled_dot_product_flash_attention_mm_1 "
        "_fwd_kernel_ep_scatter_1 set_mla_kv_buffer_kernel flashinfer::RopeQuantizeKernel "
        "fbgemm_gpu::permute_indices_weights_kernel vllm::reshape_and_cache_flash_kernel "
        "transformer_engine::rmsnorm_fwd_tuned_kernel flashinfer::norm::RMSNormKernel "
        "multi_tensor_apply_kernel<AdamFunctor> scaled_upper_triang_masked_softmax_warp_forward",
        "network": "ncclKernel_SendRecv_RING_SIMPLE rccl_main_kernel deep_ep::intranode::dispatch "
        "vllm::cross_device_reduce_1stage userbuffers_fp16_sum_inplace_gpu_rr_rs",
    }.items(),
)
def test_kernels_are_classed_by_their_names(kind, names):
    for name in names.split():
        found = ridgesim.explain(Trace().kernel(name, 0, 5).write())
        assert (name, found.measured_s_by_class[kind], len(found.unmatched)) == (
            name,
            pytest.approx(5e-6),
            0,
        )


def test_kernels_with_shapes_get_the_predictions_of_kernel():
    trace = Trace().step(0, 20_000)
    trace.operator("aten::linear", 0, 30, [[4096, 1024], [2048, 1024]])
    trace.operator("aten::addmm", 1, 20, [[2048], [4096, 1024], [1024, 2048]])
    trace.kernel(GEMM, 10, 90, launched=5).kernel("splitKreduce_kernel", 100, 10, launched=9)
    query, keys = [2, 32, 4096, 128], [2, 8, 4096, 128]
    flags = ["", "", "", "0.", "False"]
    trace.operator(
        "aten::_scaled_dot_product_flash_attention", 40, 20, [query, keys, keys], values=flags
    )
    trace.operator("aten::_flash_attention_forward", 41, 10, []).kernel(FLASH, 110, 9000, 45)
    trace.operator("aten::mul", 70, 9, [[4096, 1], [1, 512]], "float").kernel(ADD, 9110, 1, 75)
    found = ridgesim.explain(trace.write()).kernels
    assert list(found["measured_s"]) == pytest.approx([9000e-6, 100e-6, 1e-6])
    assert list(found["shape"]) == [
        "batch=2 q_len=4096 kv_len=4096 heads=32 kv_heads=8 head_dim=128 causal=false dtype=bf16",
        "m=4096 n=2048 k=1024 dtype=bf16",
        "op=copy rows=4096 cols=512 dtype=fp32",
    ]
    product = command_json(f"kernel h100-sxm gemm {found['shape'][1]} software=megatron")
    assert found["predicted_s"][1] == pytest.approx(product["time_s"])
    assert found["winnable_s"][2] == 0


def test_a_simulation_stands_beside_the_profile():
    job = "dgx-h100", "llama-3.1-8b", {"job.kind": "train", "job.batch": 16, "plan.tp": 2}
    run = ridgesim.run(*job)
    first = ridgesim.explain(Trace().kernel(GEMM, 0, 5).write(), *job)
    simulated = microseconds(first, "simulated_s")
    assert sum(simulated.values()) == pytest.approx(1e6 * run.time_s)
    assert first.mfu is None
    assert simulated["product"] > simulated["vector"] > 0 < simulated["attention"]

    # The same step, in which attention takes half of the whole step longer.
    simulated["attention"] += 0.5e6 * run.time_s
    trace, now = Trace(ranks=16).step(0, 1.5e6 * run.time_s), 0
    kernels = {"product": GEMM, "attention": FLASH, "vector": ADD, "exposed_network": REDUCE}
    for activity, name in kernels.items():
        trace.kernel(name, now, simulated[activity], launched=1)
        now += simulated[activity]
    found = ridgesim.explain(trace.write(), *job)
    assert list(found.findings["activity"]) == ["attention"]
    assert found.mfu == pytest.approx(run.mfu / 1.5)
    assert any("set chips=16" in note for note in found.warnings)


@pytest.mark.parametrize(
    ("device", "chip"),
    [
        (("NVIDIA A100-SXM4-80GB", 108, 85e9), "a100-sxm-80gb"),
        (("NVIDIA A100-PG509-200", 108, 42.5e9), "a100-sxm-40gb"),
        (("NVIDIA H200", 132, 150e9), "h200-sxm"),
        (("NVIDIA B200", 148, 191.5e9), "b200"),
        (("NVIDIA GB200", 152, 197.6e9), "gb200"),
        (("NVIDIA L4", 58, 23.6e9), "l4"),
        (("AMD Instinct MI300X", 304, 206e9), "mi300x"),
        (("AMD Radeon Graphics", 304, 274.8e9), "mi325x"),
        (("NVIDIA H100 PCIe", 114, 85e9), None),
        (("Tesla V100-SXM2-32GB", 80, 34e9), None),
    ],
)
def test_the_chip_is_found_or_said_to_be_unknown(device, chip):
    described = dict(zip(("name", "numSms", "totalGlobalMem"), device, strict=True))
    done = command(f"explain {Trace(described).kernel(GEMM, 0, 5).write()} --json")
    assert json.loads(done.stdout)["chip"] == chip
    assert (f"'{device[0]}' is unknown" in done.stderr) == (chip is None)


def test_a_bad_profile_is_refused_with_its_cause():
    whole = Path(Trace().kernel(GEMM, 0, 5).write()).read_bytes()
    host_only = Path(Trace().operator("aten::mm", 0, 5, []).write()).read_bytes()
    for contents, cause in [
        (whole[:-40], "cut short"),
        (whole[:90], "cut short"),
        (gzip.compress(whole)[:-12], "cut short"),
        (host_only, "no device events"),
        (b'{"model_type": "llama"}', "traceEvents"),
        (b"step,time\n1,2\n", "not JSON"),
        (b"", "not JSON"),
        (b"[" * 1000, "too deeply"),
    ]:
        Path("bad.json").write_bytes(contents)
        done = command("explain bad.json")
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    with Path("bad.json").open("wb") as sparse:
        sparse.truncate(2_000_000_001)
    assert "over 2" in command("explain bad.json").stderr
    assert not Path("ridgesim.db").exists()


def test_it_is_stored_and_its_report_keeps_names_as_text():
    name = "<script>alert(1)</script>\x1b[2J"
    trace = Trace({**H100, "name": H100["name"] + name}).operator("aten::mm", 0, 9, [[64, 64]] * 2)
    trace.kernel(GEMM + name, 10, 500, launched=5).kernel("<b>" + name, 510, 5).write()
    command("run h100-sxm llama-3.2-1b")
    assert "\x1b" not in command("explain trace.json").stdout
    assert command("report").returncode == 0
    page = Path("report.html").read_text()
    assert "<script" not in page
    assert "&lt;b&gt;&lt;script&gt;" in page.split("matched no pattern")[1]
    assert page.count("<svg") == 2
    assert "m=64 n=64 k=64" in report.to_html(ridgesim.explain("trace.json"))
    command("run h100-sxm llama-3.2-1b")
    command("report")
    assert "llama-3.2-1b on h100-sxm" in Path("report.html").read_text()


@pytest.mark.skipif(not SAMPLE.exists(), reason="needs ../shared/cases")
def test_a_real_profile_adds_up_and_its_products_are_predicted():
    found = ridgesim.explain(SAMPLE)
    assert sum(found.measured_s_by_class.values()) == pytest.approx(0.4468, abs=5e-5)
    assert (found.steps, found.chip) == (6, "a100-sxm-40gb")
    products = found.kernels[found.kernels["class"] == "product"]
    assert 6 * products["measured_s"].sum() > 0.99 * found.measured_s_by_class["product"]
