#include "support/testing.hpp"
#include "workload/footprint.hpp"
#include "workload/layer_list.hpp"

namespace ridgesim {
namespace {

/// Two layers of width 1,024 with 8 heads of 128, an MLP of 4,096 and 1,000 words.
const std::string small =
    "model.layers=2 model.hidden=1024 model.heads=8 model.kv_heads=8 model.head_dim=128 "
    "model.ffn=4096 model.vocab=1000 model.context=0 ";
const std::string latent = "model.latent.kv_rank=512 model.latent.q_rank=256 ";
const std::string sparse = latent + "model.mixers=sparse model.index.heads=4 ";
const std::string compressed =
    "model.compressed.q_rank=256 model.window=128 model.head_dim=512 model.mixers=attention "
    "model.compressed.out_groups=2 ";
const std::string tower =
    "model.vision.layers=3 model.vision.hidden=512 model.vision.heads=4 model.vision.patch=16 "
    "model.vision.merge=4 model.vision.stem=768x512 model.vision.projector=2048x1024/4 ";
const std::string ears =
    "model.audio.layers=2 model.audio.hidden=512 model.audio.heads=4 model.audio.conformer=5 "
    "model.audio.window=12 model.audio.merge=2 model.audio.projector=1024x1024/2 ";

/// Later keys replace earlier ones.
api::Inputs load_small(const std::string& keys, const std::string& machine = "h100-sxm") {
  std::map<std::string, std::string> last;
  for (const std::string& word : words_of(small + keys))
    last[word.substr(0, word.find('='))] = word;
  std::vector<std::string> overrides;
  for (const auto& [key, word] : last) overrides.push_back(word);
  return api::load(machine, "llama-3.1-8b", overrides);
}

Result run_small(const std::string& keys, const std::string& machine = "h100-sxm") {
  return api::run(load_small(keys, machine));
}

ModelSize size_of_small(const std::string& keys) {
  return model_size(load_small(keys).scenario.workload.model);
}

/// Summed over all its calls.
OpCost all_of(const Result& result, const std::string& name, Phase phase) {
  OpCost sum;
  sum.count = 0;
  for (const OpCost& op : result.ops) {
    if (op.name != name || op.phase != phase) continue;
    sum.count += op.count;
    sum.flops += op.flops * op.count;
    sum.bytes += op.bytes * op.count;
    sum.time += op.time * op.count;
  }
  return sum;
}

double needed_flops(const Result& result) {
  return result.flops_per_chip.value * result.time.value * real(result.chips);
}

bool notes(const Result& result, const std::string& text) {
  return mentions(join(result.warnings), text);
}

}  // namespace

TEST_CASE("A list by layer repeats, and is written as briefly as it can be") {
  CHECK(layer_items("a*2, b") == std::vector<std::string>{"a", "a", "b"});
  CHECK(layer_list_text({"a", "a", "b", "a", "a", "b", "a"}) == "a*2,b");
  CHECK(layer_list_text({"a", "b", "b"}) == "a,b*2");
  CHECK(mentions(error_of([] { load_small("model.by_layer.ffn=12,x"); }), "model.by_layer.ffn"));
  CHECK(mentions(error_of([] { load_small("model.mixers=window*0"); }), "model.mixers"));
  CHECK(mentions(error_of([] { load_small("model.by_layer.kv_heads=3"); }), "must divide"));
  CHECK(mentions(error_of([] { load_small("model.stored.mlp=int4@"); }), "model.stored.mlp"));
}

TEST_CASE("Heads and widths may differ by layer, and a layer may share a cache") {
  const ModelSize plain = size_of_small("");
  const ModelSize mixed =
      size_of_small("model.by_layer.kv_heads=auto,2 model.by_layer.ffn=8192,auto");
  CHECK(mixed.kv_per_token.value == (8 + 2) * 256 * 2);
  CHECK(mixed.parameters - plain.parameters == 3 * 1024 * 4096 - 2 * 1024 * 6 * 128);

  const std::string sharing = "model.by_layer.shares_cache=false,true ";
  CHECK(size_of_small(sharing).kv_per_token == plain.kv_per_token / 2);
  CHECK(plain.parameters - size_of_small(sharing).parameters == 2 * 1024 * 1024);
  // It still reads all of the cache that it shares.
  CHECK(all_of(run_small(sharing), "attention", Phase::decode).bytes ==
        all_of(run_small(""), "attention", Phase::decode).bytes);
}

TEST_CASE("A sparse layer attends to the keys that it picks, and scores them all") {
  const auto decode = [](const char* name, int length) {
    return all_of(run_small(sparse + "job.output_len=2 job.input_len=" + std::to_string(length)),
                  name, Phase::decode);
  };
  // Two layers, each with 8 heads on 2,048 entries of 576, of which 512 are the value.
  CHECK(decode("attention", 65535).flops.value == within(2.0 * 2 * 8 * 2048 * (576 + 512), 1e-9));
  CHECK(decode("attention", 65535).time == decode("attention", 8191).time);
  CHECK(decode("attention", 511).flops.value == within(2.0 * 2 * 8 * 512 * (576 + 512), 1e-9));
  CHECK(decode("index", 65535).time > decode("index", 8191).time);
  CHECK(decode("index", 65535).bytes.value >= 2 * 65536 * 128 * 2);

  // Position p sees min(p, 2,048) keys.
  const double pairs = 2048.0 * 2049 / 2 + (8192 - 2048) * 2048;
  CHECK(all_of(run_small(sparse + "job.input_len=8192"), "attention", Phase::prefill).flops.value ==
        within(2 * 2 * 8 * pairs * (576 + 512), 1e-9));

  CHECK(size_of_small(sparse).kv_per_token.value == 2 * (576 + 128) * 2);
  CHECK(size_of_small(sparse + "model.index.key_dtype=fp8").kv_per_token.value ==
        2 * (576 * 2 + 132));
  CHECK(size_of_small(sparse + "model.by_layer.shares_index=0,1").kv_per_token.value ==
        (2 * 576 + 128) * 2);
}

TEST_CASE("A compressed cache keeps a window, and one entry for every few tokens") {
  const Result result =
      run_small(compressed + "model.by_layer.compression=64 job.input_len=65535 job.output_len=2");
  CHECK(all_of(result, "attention", Phase::decode).flops.value ==
        within(2.0 * 2 * 8 * (128 + 65536 / 64.0) * (512 + 512), 1e-9));
  // Each layer also keeps the values and gates of an unfinished group, in fp32.
  const double layer = (128 + 65537 / 64.0) * 512 * 2 + 64 * 2 * 512 * 4;
  CHECK(result.memory[MemoryKind::kv_cache].value == within(2 * layer, 1e-9));
}

TEST_CASE("Latent experts are narrower, and so is what travels to them") {
  const std::string experts =
      "model.experts=16 model.top_k=2 model.expert_ffn=512 chips=8 plan.dp=8 plan.ep=8 "
      "job.batch=8 ";
  const std::string narrow = experts + "model.expert_hidden=256";
  CHECK(size_of_small(experts).parameters - size_of_small(narrow).parameters ==
        2 * (16 * 3 * 512 * (1024 - 256) - 2 * 1024 * 256));
  CHECK(all_of(run_small(narrow), "ep_dispatch", Phase::prefill).bytes * 4 ==
        all_of(run_small(experts), "ep_dispatch", Phase::prefill).bytes);
}

TEST_CASE("A recurrent layer's convolution and its state's type take time") {
  const std::string mamba = "model.mixers=recurrent model.recurrent.heads=32 job.batch=512 ";
  const auto decode = [&](const char* name, const std::string& keys) {
    return all_of(run_small(mamba + keys), name, Phase::decode);
  };
  // A sequence reads and writes each channel's new value and its taps - 1 older ones.
  CHECK(decode("convolution", "model.recurrent.conv=16").bytes /
            decode("convolution", "model.recurrent.conv=4").bytes ==
        within(4, 0.01));
  CHECK(decode("convolution", "model.recurrent.conv=16").time > decode("convolution", "").time);
  CHECK(decode("convolution", "model.recurrent.conv=1").count == 0);
  CHECK(decode("scan", "model.recurrent.state_dtype=bf16").bytes * 2 == decode("scan", "").bytes);

  // A server keeps a state for each of three guesses too. The draft is a third layer.
  const auto held = [&](const char* keys) {
    return run_small(mamba + "job.kind=serve job.batch=1 " + keys)
        .memory[MemoryKind::kv_cache]
        .value;
  };
  CHECK(held("job.draft.tokens=3") == within(4 * 1.5 * held(""), 1e-6));
}

TEST_CASE("Prediction layers are trained, and draft, and otherwise are not loaded") {
  const std::string ahead = "model.prediction.layers=1 ";
  const double layer = 4 * 1024 * 1024 + 3 * 1024 * 4096;
  const double join = 2 * 1024 * 1024;
  const double norms = 4 * 1024;
  CHECK(size_of_small(ahead).prediction_parameters == layer + join + norms);
  CHECK(size_of_small(ahead).parameters == size_of_small("").parameters);
  CHECK(run_small(ahead).time == run_small("").time);

  // It costs one more layer, its join and a second pass through the head.
  const std::string train = "job.kind=train job.batch=1 job.seq_len=1024 ";
  CHECK(needed_flops(run_small(train + ahead)) -
            needed_flops(run_small(train + "model.layers=3")) ==
        within(6 * 1024 * (join + 1024 * 1000), 1e-6));

  const auto weights = [](const std::string& keys) {
    return run_small("job.kind=serve job.batch=2 " + keys).memory[MemoryKind::weights].value;
  };
  CHECK(weights(ahead + "job.draft.tokens=2") - weights(ahead) == 2 * (layer + join + norms));
  CHECK(notes(run_small(ahead + "job.kind=serve job.batch=2"), "job.draft.tokens"));
}

TEST_CASE("A tower runs when the job has images, and their tokens enter the prompt") {
  CHECK(run_small(tower).time == run_small("").time);
  CHECK(notes(run_small(tower), "job.images"));
  CHECK(mentions(error_of([] { load_small("job.images=1"); }), "no vision tower"));

  // 512 x 256 pixels are 512 patches of 16, which merge into 128 tokens.
  const Result seen = run_small(tower + "job.images=3 job.image_width=512 job.image_height=256");
  const Result read = run_small("job.input_len=1408");
  const double layer = 2.0 * 512 * (4 * 512 * 512 + 2 * 512 * 2048) + 4.0 * 512 * 512 * 512;
  const double image = 2.0 * 512 * 768 * 512 + 3 * layer + 2.0 * 128 * 2048 * 1024;
  CHECK(needed_flops(seen) - needed_flops(read) == within(3 * image, 1e-6));
  CHECK(seen.memory[MemoryKind::kv_cache] == read.memory[MemoryKind::kv_cache]);
  CHECK(seen.tpot == read.tpot);
  CHECK((seen.memory[MemoryKind::weights] - read.memory[MemoryKind::weights]).value ==
        2 * size_of_small(tower).vision_parameters);

  // Ten seconds are 500 frames, or 250 tokens.
  CHECK(run_small(ears + "job.audio=10s job.kind=serve job.batch=2").job.prompt_len() == 1274);
  CHECK(
      mentions(error_of([] { load_small(tower + "job.kind=train job.images=8"); }), "job.seq_len"));
}

TEST_CASE("A head of labels sees one row of each sequence, and nothing is generated") {
  const Result ranked = run_small("model.head=labels model.labels=3 job.batch=4");
  CHECK(all_of(ranked, "head", Phase::prefill).flops.value == 2 * 4 * 1024 * 3);
  CHECK(ranked.memory[MemoryKind::kv_cache].value == 0);
  CHECK_FALSE(ranked.tpot);
  CHECK(all_of(run_small("model.head=token-labels job.batch=4"), "head", Phase::prefill)
            .flops.value == 2 * 4 * 1024 * 1024 * 2);
}

TEST_CASE("Every mechanism needs the same FLOPs under every plan, and its rungs add up") {
  const std::vector<std::string> models{
      sparse + "model.prediction.layers=2 model.attention_gate=true",
      "model.mixers=sparse model.index.heads=4 model.index.pool=4 model.head_gate=true",
      compressed +
          "model.mixers=sparse,attention model.by_layer.compression=4,32 "
          "model.index.heads=4 model.streams.count=4",
      ("model.streams.count=4 model.streams.mixing=layer model.residual_rank=64 "
       "model.layer_inputs.width=128 model.by_layer.shares_cache=0,1 "
       "model.by_layer.keys_as_values=1"),
      ("model.mixers=recurrent model.recurrent.heads=8 model.recurrent.groups=8 "
       "model.recurrent.gate_rank=64 model.experts=8 model.top_k=2 model.expert_hidden=256"),
      tower + ears + "job.images=2 job.audio=4s"};
  for (const std::string& model : models) {
    for (const std::string job : {" job.batch=4 ", " job.kind=train job.batch=4 "}) {
      const double alone = needed_flops(run_small(model + job + "plan.micro_batch=1"));
      for (const char* plan :
           {"plan.tp=4", "plan.tp=1 plan.pp=2 plan.dp=2", "plan.tp=2 plan.cp=2"}) {
        INFO(model << job << plan);
        const Result result = run_small(model + job + "chips=4 " + plan);
        CHECK(needed_flops(result) == within(alone, 0.01));
        double all = 0;
        for (const Rung& own : result.gap) all += own.cause == "achieved" ? 0 : own.time.value;
        CHECK(all == within(result.time.value, 1e-9));
      }
    }
  }
}

TEST_CASE("A model's key that describes nothing gets a note") {
  CHECK(notes(run_small("model.shared_experts=2"), "model.shared_experts"));
  CHECK(notes(run_small("model.index.keys=64"), "model.index"));
  CHECK(notes(run_small("job.image_width=64"), "job.image_width"));
}

}  // namespace ridgesim
