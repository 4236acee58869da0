#include "serving/pass_table.hpp"

#include <algorithm>

namespace ridgesim {

namespace {

/// Sizes fall into bins that keep `bits` significant bits. A bin ends on its round number, since a
/// kernel's time steps up just past those.
struct Bin {
  Bin(double size, int bits)
      : width(size > 1 ? std::max(1.0, std::ldexp(1, std::ilogb(std::ceil(size) - 1) + 1 - bits))
                       : 1),
        end(round_up(size, width)) {}
  [[nodiscard]] double middle() const { return end - (width - 1) / 2; }

  double width;
  double end;
};

constexpr int count_bits = 6;
constexpr int length_bits = 5;
constexpr double shares_a_doubling = 8;

}  // namespace

PassTable::PassTable(Simulator& simulator, const Program& program, const Allotment& allotment,
                     double mean_input, ExpertPool* experts)
    : simulator_(&simulator),
      program_(&program),
      allotment_(&allotment),
      mean_input_(mean_input),
      experts_(experts),
      draft_(program) {
  if (simulator.job().serving.two_batch_overlap && exchanges_tokens(program.plan) &&
      program.plan.pp == 1) {
    Overlap overlap = program.overlap;
    overlap.expert = true;
    halved_ = simulator.compile(program.plan, overlap);
  }
  const Count layers = simulator.job().serving.draft.layers;
  draft_.plan.pp = 1;
  draft_.blocks.erase(draft_.blocks.begin(), draft_.blocks.end() - 2);
  draft_.stages = std::make_shared<Stages>(Stages{{{{0, layers}, {1, 1}}}, {real(layers), 1}});
}

Count PassTable::steps_left(double cached) {
  return static_cast<Count>(Bin(cached, length_bits).end - cached) + 1;
}

// A bin is timed at the first shape that falls in it, which is exact when all prompts are alike.
// Caches grow through their bins, so they are timed at the middle.
std::size_t PassTable::find(const Round& round) {
  const int coarser =
      round.prompts.count > 0 ? 2 : 0;  // Beside a prompt, decoding is a small part.
  const Bin cached(round.cached, length_bits - coarser);
  const auto [place, added] = places_.try_emplace(
      {Bin(round.prompts.count, length_bits - 2).end, Bin(round.prompts.tokens(), length_bits).end,
       Bin(round.prompts.kv_len, length_bits - 1).end,
       Bin(real(round.decoding), count_bits - coarser).end, cached.end,
       std::round(shares_a_doubling * std::log2(round.routed_share))},
      entries_.size());
  if (!added) return place->second;
  Entry& entry = entries_.emplace_back(Entry{round, {}, {}});
  entry.round.cached = std::round(cached.middle());
  entry.cost = time_round(entry, {});
  entry.time = entry.cost.time();
  return place->second;
}

void PassTable::observe(std::size_t index, double count, OperatorTable& ops) {
  time_round(entries_[index], {{&ops}, entries_[index].phase(), count});
}

Pass PassTable::micro_batch_of(const Round& round, double micro_batches) const {
  const Model& model = simulator_->model();
  Pass pass;
  if (round.prompts.count > 0) {
    const double prompts = std::max(1.0, std::round(round.prompts.count / micro_batches));
    const double length = std::ceil(round.prompts.tokens() / micro_batches / prompts);
    pass = prefill_pass(model, prompts, length);
    // The pieces of a prompt share the encoding of its images.
    if (model.caches_prompts()) pass.media = pass.prefill.tokens() / mean_input_;
    if (model.architecture == Architecture::decoder)
      pass.prefill.kv_len =
          std::max(length, std::round(round.prompts.kv_len - (round.prompts.q_len - length) / 2));
  }
  if (const double decoding = std::ceil(real(round.decoding) / micro_batches); decoding > 0) {
    const double drafted = real(simulator_->job().serving.draft.tokens);
    const bool encodes = model.architecture == Architecture::encoder_decoder;
    const double cached = encodes ? std::max(1.0, round.cached - mean_input_) : round.cached;
    pass.decode = {decoding + pass.decode.count, 1 + drafted, cached + drafted};
    pass.logits += decoding * (1 + drafted);
    if (pass.sources == 0) pass.source_len = mean_input_;
  }
  pass.routed_share = round.routed_share;
  return pass;
}

// The model needs none of the draft's work.
void PassTable::add_draft_passes(PassCost& timed, const Pass& pass, double passes,
                                 Occasion occasion) {
  if (passes == 0) return;
  const double per_chip = passes / real(program_->plan.pp);
  occasion.count *= per_chip;
  const PassCost guess = time_pass(*simulator_, draft_, pass, *allotment_, occasion);
  Cost work = guess.work;
  work.causes = {};
  work.causes[Cause::recompute] = guess.work.time();
  work.needed = work.unmasked = {};
  timed.work.add(work, per_chip);
  timed.interval += guess.latency * passes;
  timed.latency += guess.latency * passes;
}

void PassTable::add_draft(PassCost& timed, const Pass& pass, Occasion occasion) {
  const Draft& draft = simulator_->job().serving.draft;
  const double drafted = real(draft.tokens);
  // Only the accepted part of the model's own check of the guesses is needed.
  const double accepted = draft.tokens_a_pass();
  const double wasted =
      pass.decode.count * (drafted + 1 - accepted) / (pass.decode.tokens() + pass.prefill.tokens());
  timed.work.causes[Cause::recompute] += timed.work.causes[Cause::dense] * wasted;
  timed.work.causes[Cause::dense] *= 1 - wasted;
  timed.work.needed *= 1 - wasted;
  timed.work.unmasked *= 1 - wasted;

  // A prediction layer makes its first guess from every token of the pass, to fill its own cache.
  const bool own_layers = simulator_->model().prediction.layers > 0;
  if (own_layers) {
    Pass first = pass;
    first.logits = pass.prefill.count + pass.decode.count;
    add_draft_passes(timed, first, 1, occasion);
  }
  const Sequences guessing{pass.decode.count, 1, pass.decode.kv_len};
  if (guessing.count > 0)
    add_draft_passes(timed, {{}, guessing, guessing.count, pass.source_len},
                     drafted - (own_layers ? 1 : 0), occasion);
}

Cost PassTable::time_on_device(const Round& round, Occasion occasion) {
  const Job& job = simulator_->job();
  const double sequences = round.prompts.count + real(round.decoding);
  const double tokens =
      round.prompts.tokens() + real(round.decoding * (1 + job.serving.draft.tokens));
  // A pipeline runs the round as micro-batches, each of which must come all the way round.
  const double pieces =
      std::max(sequences, std::ceil(round.prompts.tokens() / real(job.max_batch_tokens)));
  double micro_batches = std::min(real(program_->plan.pp), pieces);
  const double divisible = round.prompts.tokens() + real(round.decoding);
  const bool halves = halved_ && divisible >= 2 &&
                      tokens >= real(simulator_->machine().software.batching.two_batch_tokens);
  if (halves) micro_batches = 2;
  if (experts_ != nullptr)
    micro_batches = std::min(real(job.serving.experts.micro_batches), std::floor(divisible));
  const Pass pass = micro_batch_of(round, micro_batches);

  occasion.count *= micro_batches;
  Occasion own = occasion;
  if (experts_ != nullptr) own.count *= experts_->attention_share();
  PassCost timed = time_pass(*simulator_, halves ? *halved_ : *program_, pass, *allotment_, own);
  if (experts_ != nullptr) return experts_->join(timed, pass, micro_batches, occasion);
  if (job.serving.draft.tokens > 0 &&
      (round.decoding > 0 || simulator_->model().prediction.layers > 0))
    add_draft(timed, pass, occasion);
  return timed.over(micro_batches, timed.in_a_loop(micro_batches));
}

Cost PassTable::time_round(const Entry& entry, Occasion occasion) {
  const Software& software = simulator_->machine().software;
  const double unsent = 1 - 1 / real(simulator_->job().serving.stream_tokens);
  const double sequences = entry.round.prompts.count +
                           real(entry.round.decoding) * (1 - software.host.output_share * unsent);
  Cost cost = time_on_device(entry.round, occasion);
  cost.charge(Cause::launch, Bound::latency, exposed_host_time(software, sequences, cost.time()));
  return cost;
}

}  // namespace ridgesim
