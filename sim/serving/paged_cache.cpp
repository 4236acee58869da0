#include "serving/paged_cache.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "execute/forward_pass.hpp"
#include "execute/stack_memory.hpp"

namespace ridgesim {

namespace {

/// What a server's rule keeps it from using. A share of all memory leaves the rest of it for the
/// pool of captured graphs.
Bytes left_alone(const Batching& batching, Bytes capacity, const Footprint& rest) {
  if (batching.cache_share > 0) return (capacity - rest.sum()) * (1 - batching.cache_share);
  return std::max(Bytes{}, capacity * (1 - batching.memory_share) - rest[MemoryKind::graphs]);
}

/// One stage's weights, working memory and cache. The last stage also holds the draft.
PagedCache stage_cache(const Simulator& simulator, const Program& program, const Pass& widest,
                       std::size_t stage) {
  std::vector<BlockRun> runs = program.stages->chunks[stage];
  const Draft& draft = simulator.job().serving.draft;
  if (draft.tokens > 0 && stage + 1 == program.stages->chunks.size()) {
    // Each guess has a prediction layer of its own, as far as they go.
    const Count own = std::min(simulator.model().prediction.layers, draft.tokens);
    runs.push_back({program.blocks.size() - 2, std::max(draft.layers, own)});
  }
  PagedCache cache;
  cache.window = simulator.model().window;
  cache.rest = pass_footprint(program, runs, widest);
  if (stage + 1 == program.stages->chunks.size()) {
    // Each tensor rank samples from the whole vocabulary, for as many sequences as may run.
    const Software& software = simulator.machine().software;
    const double sequences =
        real(std::min(simulator.job().serving.max_sequences, simulator.job().max_batch_tokens));
    const Bytes logits = software.memory.logit * sequences * real(simulator.model().vocab);
    Bytes& peak = cache.rest[MemoryKind::activations];
    peak = std::max(peak, std::min(logits, memory_capacity(simulator.machine().chip) / 20));
  }
  // A recurrent state cannot be wound back, so one is kept for each guess that may be the last
  // right.
  const double states = simulator.model().recurrent.heads > 0 ? real(1 + draft.tokens) : 1;
  for (const BlockRun& run : runs) {
    const BlockProgram& block = *program.blocks[run.kind];
    cache.fixed += real(run.count) * states * block.holdings.state;
    cache.per_token += real(run.count) * block.holdings.cache_per_token;
    cache.per_windowed += real(run.count) * block.holdings.windowed_per_token;
  }
  return cache;
}

/// Gives the weights and the cache their homes, and returns the room for pages outside the main
/// store. A server moves nothing out while it can hold `least`, which is one request. Once it must,
/// it makes room for the sequences that it expects, in up to half of its memory.
Bytes house_server(PagedCache& cache, const Simulator& simulator, const Program& program,
                   std::size_t stage, Bytes least) {
  using enum MemoryKind;
  const Stores& stores = simulator.stores();
  const Batching& batching = simulator.machine().software.batching;
  const Bytes capacity = stores.all[stores.main].room;
  const double sequences = real(std::min(ceil_div(simulator.batch(), program.plan.dp),
                                         simulator.job().serving.max_sequences));
  Footprint whole = cache.rest;
  const Bytes free = capacity - whole.sum();
  const Bytes usual = free - left_alone(batching, capacity, cache.rest);
  const auto chosen = stores.chosen[Placed::kv_cache];
  const bool elsewhere = chosen && *chosen != stores.main;
  whole[kv_cache] =
      elsewhere
          ? least
          : std::max(least, std::min(least * sequences, usual >= least ? usual : capacity / 2));
  if (usual < least)
    whole[unused] =
        capacity * (1 - (batching.cache_share > 0 ? batching.cache_share : batching.memory_share));

  HousedMemory housed = house(simulator, program.plan, whole,
                              {.experts = expert_weights(program, program.stages->chunks[stage])});
  cache.allotment = std::move(housed.allotment);
  cache.rest = housed.footprint;
  cache.rest[kv_cache] = cache.rest[unused] = {};
  Bytes room = elsewhere ? stores.all[*chosen].room : Bytes{};
  for (const Allotment::Part& part : cache.allotment.parts) {
    const bool pages = part.kind == Placed::kv_cache;
    if (elsewhere && !pages && part.store == *chosen) room -= part.size;
    if (!elsewhere && pages && stores.all[part.store].kind == Store::Kind::tier) room += part.size;
  }
  if (elsewhere) cache.in_main_store = 0;
  return room;
}

/// The tier that `job.cache_tier` names takes blocks in whatever room its other contents leave.
Spill spill_of(const Simulator& simulator, const PagedCache& cache) {
  const std::string name = lower(trim(simulator.job().serving.cache_tier));
  if (name.empty()) return {};
  const std::vector<Store>& stores = simulator.stores().all;
  const auto tier = std::ranges::find_if(stores, [&](const Store& store) {
    return store.kind == Store::Kind::tier && !store.layer_inputs_only && lower(store.name) == name;
  });
  if (tier == stores.end())
    throw InputError("job.cache_tier",
                     fmt::format("{} has no memory tier '{}'; describe one, such as with "
                                 "chip.memory_tiers.host.kind=host-dram "
                                 "chip.memory_tiers.host.capacity=256GiB",
                                 simulator.machine().chip.name, name));
  Bytes room = tier->room;
  for (const Allotment::Part& part : cache.allotment.parts)
    room -= &stores[part.store] == &*tier ? part.size : Bytes{};
  const Bytes token = cache.page / real(cache.page_tokens);
  constexpr double most_tokens = 1e15;
  return {std::llround(std::clamp(room / token, 0.0, most_tokens)), token / tier->bandwidth};
}

}  // namespace

PagedCache paged_cache(const Simulator& simulator, const Program& program,
                       const RequestSource& requests) {
  const Request& longest = requests.longest();
  const Job& job = simulator.job();
  const Batching& batching = simulator.machine().software.batching;
  const Count widest_pass =
      std::max(job.max_batch_tokens, batching.chunked_prefill ? 1 : requests.longest_prompt());
  const Pass widest = prefill_pass(simulator.model(), 1, real(widest_pass));
  const Count length = longest.input + longest.output + job.serving.draft.tokens;

  PagedCache scarcest;
  double fewest = HUGE_VAL;
  for (std::size_t stage = 0; stage < program.stages->chunks.size(); ++stage) {
    PagedCache cache = stage_cache(simulator, program, widest, stage);
    add_stack_memory(simulator, program.plan, cache.rest);
    cache.page_tokens = batching.page_tokens;
    cache.page =
        std::max(Bytes{1}, (cache.per_token + cache.per_windowed) * real(cache.page_tokens));
    if (cache.per_token.positive()) {
      cache.prefix_tokens = job.serving.prefix_len / cache.page_tokens * cache.page_tokens;
      cache.prefix_pages =
          static_cast<Count>(std::ceil(cache.per_token * real(cache.prefix_tokens) / cache.page));
    }
    const Count needed = std::max<Count>(1, cache.pages_for(length, 0));
    const Bytes outside = house_server(cache, simulator, program, stage,
                                       cache.page * real(needed + cache.prefix_pages));
    const Bytes capacity = memory_capacity(simulator.machine().chip);
    const Bytes unused = left_alone(batching, capacity, cache.rest);
    const Bytes inside = (capacity - cache.rest.sum() - unused) * cache.in_main_store;
    if (outside.positive()) cache.in_main_store = std::max(0.0, inside / (inside + outside));
    const double pages = std::floor((inside + outside) / cache.page) - real(cache.prefix_pages);
    constexpr double most_pages = 1e11;
    cache.pages = std::max(needed, static_cast<Count>(std::clamp(pages, 0.0, most_pages)));
    if (pages < real(needed)) {
      cache.shortage = cache.page * real(needed + cache.prefix_pages);
      cache.rest[MemoryKind::unused] =
          batching.cache_share > 0 ? cache.shortage * (1 / batching.cache_share - 1) : unused;
    }
    if (pages / real(needed) >= fewest) continue;
    fewest = pages / real(needed);
    scarcest = cache;
  }
  if (requests.names_blocks()) scarcest.spill = spill_of(simulator, scarcest);
  return scarcest;
}

}  // namespace ridgesim
