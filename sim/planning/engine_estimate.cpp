#include "planning/engine_estimate.hpp"

#include "base/statistics.hpp"

namespace ridgesim {
namespace {

class RoundTimer {
 public:
  RoundTimer(Pool& pool, const RequestSource& source)
      : pool_(pool),
        job_(pool.simulator->job()),
        software_(pool.simulator->machine().software),
        prompt_(real(source.mean().input)),
        new_tokens_(source.mean_new_tokens()),
        output_(real(source.mean().output)),
        budget_(real(job_.max_batch_tokens * pool.plan.pp)) {}

  [[nodiscard]] Seconds front_end() const {
    return software_.host.request + software_.host.prompt_token * prompt_ + software_.host.delivery;
  }
  /// The passes into which a prompt is cut, when each has so much room.
  [[nodiscard]] double pieces(double room) const {
    return software_.batching.chunked_prefill ? std::ceil(new_tokens_ / room) : 1;
  }
  /// A round in which the busiest lane has so many pieces of prompts, and the mean lane `mean`.
  Seconds time(double decoding, double count = 0, double piece = 0, double mean = 0) {
    const double prompts = std::ceil(count);
    Round round{{0, 0, 0}, std::llround(decoding), decoding > 0 ? prompt_ + output_ / 2 : 0};
    if (count > 0) {
      const double length = std::max(1.0, piece * count / prompts);
      round.prompts = {prompts, length, std::max(length, prompt_ - (new_tokens_ - length) / 2)};
      round.routed_share = (decoding + mean * piece) / (decoding + count * piece);
    }
    return pool_.passes[pool_.passes.find(round)].time;
  }

  Pace decoding(double sequences) {
    const Seconds round = time(sequences);
    return {sequences, round / tokens_a_round(), round * (1 + ahead())};
  }

  /// Every sequence brings one prompt in its life, and a prompt in any lane holds up all of them.
  std::optional<Pace> with_prompts(double sequences) {
    const bool mixes = software_.batching.mixes_prompts;
    const double room = budget_ - (mixes ? sequences * real(1 + job_.serving.draft.tokens) : 0);
    if (room < 1) return std::nullopt;
    const double cuts = pieces(room);
    const double piece = new_tokens_ / cuts;
    const double steps = std::max(1.0, (output_ - 1) / tokens_a_round());
    const double others = sequences - 1 / real(pool_.lanes);
    const double arrivals = others * cuts / (steps + (mixes ? cuts : 0));
    const double busy = 1 - std::exp(-arrivals * real(pool_.lanes));
    const double mean = busy > 0 ? arrivals / busy : 1;
    const double most = std::max(1.0, room / piece);
    if (mixes && arrivals > most) return std::nullopt;
    const double luck = mean > 0.5 ? expected_largest(pool_.lanes) * std::sqrt(mean) : 0;
    const double count = std::clamp(mean + luck, 1.0, most);
    const double own = std::min(mean, count);
    const Seconds plain = time(sequences);
    const Seconds mixed = time(mixes ? sequences : 0, count, piece, own);
    const double rounds_with_prompts = std::min(mixes ? 1 : HUGE_VAL, arrivals / own);
    const Seconds round =
        mixed * rounds_with_prompts + plain * (mixes ? 1 - rounds_with_prompts : 1);
    return Pace{sequences, round / tokens_a_round(),
                front_end() + round * ahead() + mixed * (cuts + std::sqrt(busy))};
  }

  void add_prefill(EngineEstimate& estimate) {
    const double cuts = pieces(budget_);
    const double piece = new_tokens_ / cuts;
    const double fill = budget_ / piece;
    const double count =
        software_.batching.chunked_prefill ? fill : std::max(1.0, std::floor(fill));
    estimate.lone_prompt = front_end() + time(0, 1, piece, 1 / real(pool_.lanes)) * cuts;
    estimate.full_pass = time(0, count, piece, count);
    estimate.prompts_per_s = real(pool_.lanes) * count / cuts / estimate.full_pass.value;
  }

 private:
  [[nodiscard]] double ahead() const { return software_.batching.plans_ahead ? 1 : 0; }
  [[nodiscard]] double tokens_a_round() const { return job_.serving.draft.tokens_a_pass(); }

  Pool& pool_;
  const Job& job_;
  const Software& software_;
  double prompt_, new_tokens_, output_, budget_;
};

}  // namespace

EngineEstimate estimate_decoder(Pool& pool, const RequestSource& source) {
  EngineEstimate estimate{pool.plan, pool.engine_chips(), pool.lanes};
  RoundTimer timer(pool, source);
  const Count most = std::max<Count>(1, pool.concurrency(source) / pool.lanes);
  // Time rises slowly at first, so the small batches can be far apart.
  for (Count sequences = 1;; sequences = std::min(most, sequences * (sequences < 16 ? 4 : 2))) {
    estimate.decoding.push_back(timer.decoding(real(sequences)));
    if (const auto pace = timer.with_prompts(real(sequences))) estimate.alone.push_back(*pace);
    if (sequences == most) return estimate;
  }
}

EngineEstimate estimate_prefiller(Pool& pool, const RequestSource& source) {
  EngineEstimate estimate{pool.plan, pool.engine_chips(), pool.lanes};
  RoundTimer(pool, source).add_prefill(estimate);
  return estimate;
}

Pace pace_at(const std::vector<Pace>& paces, double sequences) {
  const auto above = std::ranges::lower_bound(paces, sequences, {}, &Pace::sequences);
  if (above == paces.begin() || above == paces.end()) {
    const Pace& nearest = above == paces.begin() ? paces.front() : paces.back();
    return {sequences, nearest.tpot, nearest.ttft};
  }
  const Pace& below = *(above - 1);
  const double share = (sequences - below.sequences) / (above->sequences - below.sequences);
  return {sequences, below.tpot + (above->tpot - below.tpot) * share,
          below.ttft + (above->ttft - below.ttft) * share};
}

}  // namespace ridgesim
