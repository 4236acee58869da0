#include "study/deploy_space.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "base/cancel.hpp"
#include "planning/engine_plans.hpp"
#include "planning/stack_rules.hpp"

namespace ridgesim {
namespace {

constexpr Count most_sequences_tried = 1024;
constexpr Count longest_draft_tried = 3;
/// The smallest limit on a pass that is tried is the usual one over this.
constexpr Count smallest_pass_share = 16;

Scenario for_screening(Scenario scenario, Count most_chips) {
  constexpr Count largest_engine = 4096;
  scenario.machine.chips = std::min(most_chips, std::max(scenario.machine.chips, largest_engine));
  Job& job = scenario.workload.job;
  if (job.serving.max_sequences == 0) job.serving.max_sequences = most_sequences_tried;
  job.batch = job.serving.max_sequences * largest_engine;
  return scenario;
}

Workload tuned_by(Workload workload, const Tuning& tuning) {
  workload.job.max_batch_tokens = tuning.pass_tokens;
  workload.job.serving.draft.tokens = tuning.draft_tokens;
  workload.job.serving.two_batch_overlap = tuning.two_batches;
  workload.job.serving.redundant_experts = tuning.redundant_experts;
  return workload;
}

/// Of each size, only the fastest for a full queue and the fastest for one prompt are of use.
void keep_useful(std::vector<EngineEstimate>& prefillers) {
  const std::vector<EngineEstimate> all = prefillers;
  std::erase_if(prefillers, [&](const EngineEstimate& own) {
    return std::ranges::any_of(all, [&](const EngineEstimate& other) {
      return other.chips == own.chips && other.prompts_per_s > own.prompts_per_s &&
             other.lone_prompt <= own.lone_prompt;
    });
  });
}

}  // namespace

struct DeploySpace::Timers {
  tbb::enumerable_thread_specific<std::shared_ptr<KernelTimer>> each;
};

DeploySpace::DeploySpace(const Scenario& scenario, Settings overrides, Count most_chips)
    : scenario_(&scenario),
      overrides_(std::move(overrides)),
      devices_(devices_in(scenario.machine.chip)),
      most_chips_(most_chips * devices_),
      screened_(for_screening(scenario, most_chips)),
      base_(std::make_unique<Simulator>(screened_.machine, screened_.workload, Fidelity::fast)),
      requests_(base_->job()),
      timers_(std::make_unique<Timers>()) {
  const ServingJob& serving = job().serving;
  const PrefillPool& pool = serving.prefill;
  const Count apart = serving.experts.chips + std::max<Count>(0, pool.chips);
  const Count room = std::min(base_->machine().chips, most_chips_ - apart);
  if (room < 1) (void)base_->planned_chips();
  // Small passes need less memory, so an engine may fit only with them.
  std::vector<Tuning> first{{job().max_batch_tokens, serving.draft.tokens,
                             serving.two_batch_overlap, serving.redundant_experts}};
  if (scenario.workload.job.max_batch_tokens == 0 && job().max_batch_tokens >= smallest_pass_share)
    first.emplace_back(Tuning(first.front())).pass_tokens /= smallest_pass_share;
  const Workload leanest = tuned_by(screened_.workload, first.back());
  Simulator lean(screened_.machine, leanest, Fidelity::fast, kernels());
  const std::vector<Plan> decoders =
      engine_plans(lean, PoolRole::decode, held_plan(), requests_, room);
  std::vector<Plan> prefillers;
  if (pool.chips != 0 || !holds("job.prefill.chips")) {
    const OpenPlan open{.tp = pool.tp, .pp = pool.pp, .ep = pool.ep, .expert_tp = pool.expert_tp};
    prefillers = engine_plans(lean, PoolRole::prefill, open, requests_,
                              pool.chips > 0 ? pool.chips : base_->machine().chips);
  }
  estimate(first, decoders, prefillers);
}

DeploySpace::~DeploySpace() = default;

bool DeploySpace::holds(std::string_view key) const {
  return std::ranges::count(overrides_, key, &Settings::value_type::first) > 0;
}

OpenPlan DeploySpace::held_plan() const {
  OpenPlan open = scenario_->workload.plan;
  for (const auto& [key, ranks] : {std::pair("plan.tp", &open.tp),
                                   {"plan.cp", &open.cp},
                                   {"plan.pp", &open.pp},
                                   {"plan.dp", &open.dp},
                                   {"plan.ep", &open.ep},
                                   {"plan.expert_tp", &open.expert_tp}}) {
    if (!holds(key)) ranks->reset();
  }
  return open;
}

std::shared_ptr<KernelTimer> DeploySpace::kernels() {
  std::shared_ptr<KernelTimer>& own = timers_->each.local();
  if (!own)
    own = std::make_shared<KernelTimer>(base_->machine().chip, base_->machine().software,
                                        Fidelity::fast);
  return own;
}

std::vector<Tuning> DeploySpace::other_tunings() const {
  const Job& given = scenario_->workload.job;
  const ServingJob& serving = given.serving;
  const Model& model = base_->model();
  std::vector<Tuning> tunings{tuned_.front().tuning};
  const auto vary = [&]<class T>(T Tuning::* key, bool open, std::initializer_list<T> values) {
    const std::vector<Tuning> known = tunings;
    for (const T value : open ? values : std::initializer_list<T>{}) {
      for (Tuning tuning : known) {
        if (std::exchange(tuning.*key, value) != value) tunings.push_back(tuning);
      }
    }
  };
  const Count usual = job().max_batch_tokens;
  vary(&Tuning::pass_tokens, given.max_batch_tokens == 0,
       {usual / smallest_pass_share, usual / 4, usual * 2});
  const bool shares_experts = model.experts > 0 && serving.experts.chips == 0;
  vary(&Tuning::two_batches,
       shares_experts && base_->machine().software.accepts.two_batches &&
           !holds("job.two_batch_overlap"),
       {true});
  vary(&Tuning::redundant_experts,
       shares_experts && serving.expert_spread > 0 && serving.redundant_experts == 0 &&
           !holds("job.redundant_experts"),
       {model.experts / 8});
  // A model with no prediction layers has a draft only if the user says how good one would be.
  const bool has_draft = model.prediction.layers > 0 || holds("job.draft.acceptance") ||
                         serving.draft.acceptance != Draft{}.acceptance;
  vary(&Tuning::draft_tokens,
       has_draft && serving.experts.chips == 0 && serving.draft.tokens == 0 &&
           !holds("job.draft.tokens"),
       {Count{1}, Count{2}, longest_draft_tried});
  std::erase_if(tunings, [&](const Tuning& tuning) {
    return tuning.pass_tokens < 1 || std::ranges::count(tuned_, tuning, &Tuned::tuning) > 0;
  });
  return tunings;
}

void DeploySpace::estimate(const std::vector<Tuning>& tunings, const std::vector<Plan>& decoders,
                           const std::vector<Plan>& prefillers) {
  const std::size_t plans = decoders.size() + prefillers.size();
  const Tuning first = tuned_.empty() ? tunings.front() : tuned_.front().tuning;
  std::vector<std::optional<EngineEstimate>> found(tunings.size() * plans);
  tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t index) {
    const Tuning& tuning = tunings[index / plans];
    const std::size_t place = index % plans;
    const bool decodes = place < decoders.size();
    const Plan& plan = decodes ? decoders[place] : prefillers[place - decoders.size()];
    const bool for_experts = tuning.two_batches != first.two_batches ||
                             tuning.redundant_experts != first.redundant_experts;
    if (decodes && for_experts && !exchanges_tokens(plan)) return;
    const Workload workload = tuned_by(screened_.workload, tuning);
    const PoolRole role = decodes ? PoolRole::decode : PoolRole::prefill;
    if (tuning.draft_tokens != first.draft_tokens &&
        !serving_objection(plan, screened_.machine.software, workload.job.serving, role).empty())
      return;
    Simulator simulator(screened_.machine, workload, Fidelity::fast, kernels());
    Pool pool(simulator, role, plan, requests_);
    if (has_room(pool))
      found[index] =
          decodes ? estimate_decoder(pool, requests_) : estimate_prefiller(pool, requests_);
  });
  stop_if_cancelled();
  for (std::size_t index = 0; index < tunings.size(); ++index) {
    Tuned& tuned = tuned_.emplace_back(Tuned{tunings[index]});
    for (std::size_t place = 0; place < plans; ++place) {
      if (auto& own = found[index * plans + place]) {
        (place < decoders.size() ? tuned.decoders : tuned.prefillers).push_back(std::move(*own));
        ++estimated_;
      }
    }
    keep_useful(tuned.prefillers);
  }
}

void DeploySpace::tune(const std::vector<TunedLineup>& promising) {
  std::vector<Plan> decoders, prefillers;
  const auto add = [](std::vector<Plan>& plans, const EngineEstimate* engine) {
    if (engine != nullptr && std::ranges::count(plans, engine->plan) == 0)
      plans.push_back(engine->plan);
  };
  for (const TunedLineup& candidate : promising) {
    add(decoders, candidate.decoder);
    add(prefillers, candidate.prefiller);
  }
  if (!decoders.empty()) estimate(other_tunings(), decoders, prefillers);
}

std::vector<TunedLineup> DeploySpace::pairings() const {
  constexpr double worth_a_key = 0.99;
  const Tuning& first = tuned_.front().tuning;
  std::vector<TunedLineup> found;
  for (const Tuned& tuned : tuned_) {
    const Tuning& own = tuned.tuning;
    double preference = 1;
    for (const bool changed :
         {own.pass_tokens != first.pass_tokens, own.draft_tokens != first.draft_tokens,
          own.two_batches != first.two_batches, own.redundant_experts != first.redundant_experts})
      preference *= changed ? worth_a_key : 1;
    for (const EngineEstimate& decoder : tuned.decoders) {
      if (job().serving.prefill.chips == 0) found.push_back({{&decoder}, own, preference});
      if (decoder.plan.pp > 1 && !holds("plan.pp") &&
          !screened_.machine.software.accepts.pipelined_decoder)
        continue;
      for (const EngineEstimate& prefiller : tuned.prefillers)
        found.push_back({{&decoder, 1, &prefiller, 1}, own, preference * worth_a_key});
    }
  }
  return found;
}

bool DeploySpace::allows(const Lineup& lineup) const {
  const ServingJob& serving = job().serving;
  const std::optional<Count> replicas =
      holds("plan.dp") ? scenario_->workload.plan.dp : std::nullopt;
  return lineup.engines >= 1 && (lineup.prefiller == nullptr || lineup.prefill_engines >= 1) &&
         lineup.chips() <= most_chips_ && lineup.chips() % devices_ == 0 &&
         lineup.prefill_chips() % devices_ == 0 &&
         replicas.value_or(lineup.replicas()) == lineup.replicas() &&
         (serving.prefill.chips <= 0 || lineup.prefill_chips() == serving.prefill.chips) &&
         (serving.experts.chips == 0 || lineup.engines == 1);
}

std::vector<TunedLineup> DeploySpace::filling() const {
  std::vector<TunedLineup> found;
  for (TunedLineup candidate : pairings()) {
    Lineup even = candidate;
    if (even.prefiller != nullptr) {
      const Count replicas = holds("plan.dp") ? scenario_->workload.plan.dp.value_or(0) : 0;
      const Count engines = job().serving.experts.chips > 0 ? 1 : replicas / even.decoder->lanes;
      const Count chips =
          engines > 0 ? most_chips_ - engines * even.decoder->chips : job().serving.prefill.chips;
      even.prefill_engines = std::max<Count>(0, chips) / even.prefiller->chips;
    }
    even.engines = (most_chips_ - even.prefill_chips()) / even.decoder->chips;
    const bool open = even.prefiller != nullptr && even.prefill_engines == 0;
    for (const Lineup& lineup :
         open ? balanced_lineups(*even.decoder, *even.prefiller, most_chips_, output())
              : std::vector{even}) {
      static_cast<Lineup&>(candidate) = lineup;
      if (lineup.chips() == most_chips_ && allows(lineup) && !lineup.paces().empty())
        found.push_back(candidate);
    }
  }
  return found;
}

Settings DeploySpace::pool_settings(const Lineup& lineup) const {
  Settings keys;
  const auto set = [&](const char* key, Count value) {
    keys.emplace_back(key, std::to_string(value));
  };
  const Plan& plan = lineup.decoder->plan;
  set("plan.tp", plan.tp);
  set("plan.cp", plan.cp);
  set("plan.pp", plan.pp);
  set("plan.dp", lineup.replicas());
  set("plan.ep", plan.ep);
  set("plan.expert_tp", plan.expert_tp);
  if (lineup.prefiller == nullptr) return keys;
  set("job.prefill.chips", lineup.prefill_chips() / devices_);
  set("job.prefill.tp", lineup.prefiller->plan.tp);
  set("job.prefill.pp", lineup.prefiller->plan.pp);
  set("job.prefill.ep", lineup.prefiller->plan.ep);
  return keys;
}

Settings DeploySpace::settings(const TunedLineup& candidate, double sequences) const {
  Settings keys = pool_settings(candidate);
  keys.emplace(keys.begin(), "chips", std::to_string(candidate.chips() / devices_));
  const auto set = [&](const char* key, Count value) {
    keys.emplace_back(key, std::to_string(value));
  };
  const Tuning& tuning = candidate.tuning;
  const ServingJob& given = scenario_->workload.job.serving;
  set("job.max_batch_tokens", tuning.pass_tokens);
  constexpr double round_number = 8;
  if (given.max_sequences == 0)
    set("job.max_sequences",
        std::llround(std::min(round_up(sequences, round_number), real(2 * most_sequences_tried))));
  if (tuning.draft_tokens != given.draft.tokens) set("job.draft.tokens", tuning.draft_tokens);
  if (tuning.redundant_experts != given.redundant_experts)
    set("job.redundant_experts", tuning.redundant_experts);
  if (tuning.two_batches != given.two_batch_overlap)
    keys.emplace_back("job.two_batch_overlap", "true");
  if (requests_.names_blocks() && given.router == ServingJob{}.router && !holds("job.router") &&
      (candidate.prefiller != nullptr ? candidate.prefill_engines * candidate.prefiller->lanes
                                      : candidate.replicas()) > 1)
    keys.emplace_back("job.router", name(Router::cache_aware));
  return keys;
}

}  // namespace ridgesim
