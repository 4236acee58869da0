#include "serving/scheduler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ridgesim {
namespace {

/// One of so many equal shares of some work. Unlike prompts become as many equal ones that attend
/// to the same number of pairs.
Round round_of(const LaneWork& work, double shares = 1) {
  Round round{{0, 0, 0},
              static_cast<Count>(std::ceil(work.decoding / shares)),
              work.decoding > 0 ? work.cached / work.decoding : 0};
  if (work.prompts > 0) {
    const double count = std::ceil(work.prompts / shares);
    const double length = std::max(1.0, work.tokens / shares / count);
    round.prompts = {count, length, std::max(length, work.pairs / work.tokens + length / 2)};
  }
  return round;
}

double tokens_of(const Round& round) { return round.prompts.tokens() + real(round.decoding); }

}  // namespace

Scheduler::Scheduler(ServerContext& context, Pool& pool, PoolUse& use, bool only_prefills)
    : context_(&context), pool_(&pool), use_(&use) {
  lanes_.reserve(static_cast<std::size_t>(pool.lanes));
  for (Count lane = 0; lane < pool.lanes; ++lane) lanes_.emplace_back(context, pool, only_prefills);
}

Count Scheduler::waiting() const {
  Count all = 0;
  for (const Lane& lane : lanes_) all += lane.waiting();
  return all;
}

Count Scheduler::used_pages() const {
  Count all = 0;
  for (const Lane& lane : lanes_) all += lane.used_pages();
  return all;
}

Count Scheduler::begun_at(Seconds now) const {
  return std::clamp(static_cast<Count>((now - start_) / round_time_) + 1, Count{1}, steps_);
}

// A stack that plans ahead has already fixed the round after the one that is running.
bool Scheduler::enqueue(Sequence& sequence, Seconds now) {
  const Count fixed = context_->batching.plans_ahead ? 1 : 0;
  sequence.due = busy() ? rounds_ + begun_at(now) + fixed : 0;
  lanes_[sequence.lane].enqueue(sequence);
  return busy() && interrupt(now, fixed);
}

// Attention and the dense layers take as long as the busiest lane's, and the experts get their
// share of every lane's tokens. The lane with the most tokens may not be the one with the most
// cache.
void Scheduler::try_round(Seconds now, std::vector<Sequence*>& admitted) {
  LaneWork all;
  LaneWork most_tokens;
  LaneWork most_cached;
  for (Lane& lane : lanes_) {
    const LaneWork own = lane.plan(rounds_, admitted);
    all = {all.prompts + own.prompts, all.tokens + own.tokens,
           all.pairs + own.pairs,     all.decoding + own.decoding,
           all.cached + own.cached,   std::max(all.fetching, own.fetching)};
    if (own.tokens + own.decoding > most_tokens.tokens + most_tokens.decoding) most_tokens = own;
    if (own.cached > most_cached.cached) most_cached = own;
  }
  if (all.prompts + all.decoding == 0) {
    ++rounds_;
    return;
  }

  const double lanes = real(pool_->lanes);
  const double mean_tokens = (all.tokens + all.decoding) / lanes;
  const Round mean = round_of(all, lanes);
  mean_entry_ = pool_->passes.find(mean);
  fill_ = std::min(1.0, mean_tokens / tokens_of(mean));
  round_time_ = pool_->passes[mean_entry_].time * fill_;
  steps_ = PassTable::steps_left(mean.cached);
  for (const LaneWork* work : {&most_tokens, &most_cached}) {
    if (lanes == 1 || work->prompts + work->decoding == 0) continue;
    Round round = round_of(*work);
    round.routed_share = std::min(1.0, mean_tokens / tokens_of(round));
    round_time_ = std::max(round_time_, pool_->passes[pool_->passes.find(round)].time);
  }

  // Blocks come a layer ahead of the pass that needs them, if the stack overlaps that.
  const bool hidden = pool_->simulator->machine().software.overlap.tiers;
  fetching_ = std::max(Seconds{}, all.fetching - (hidden ? round_time_ : Seconds{}));
  sharing_ = std::exchange(owed_, {});
  start_ = now + fetching_ + sharing_;
  if (all.prompts > 0 || context_->job.serving.draft.tokens > 0) steps_ = 1;
  for (const Lane& lane : lanes_) steps_ = steps_ > 1 ? lane.steps_within(steps_, rounds_) : 1;
  used_at_start_ = used_pages();
}

// A round that was fixed ahead with nothing in it takes no time.
void Scheduler::start(Seconds now, std::vector<Sequence*>& admitted) {
  try_round(now, admitted);
  if (!busy() && waiting() > 0) try_round(now, admitted);
}

bool Scheduler::interrupt(Seconds now, Count later) {
  const Count kept = begun_at(now) + later;
  return std::exchange(steps_, std::min(steps_, kept)) > kept;
}

void Scheduler::share_links(const LinkTime& busy) {
  if (rounds_ == 0 || (!this->busy() && used_pages() == 0)) return;
  const PassTable::Entry& entry = pool_->passes[mean_entry_];
  Seconds longest;
  for (std::size_t link = 0; link < busy.size(); ++link)
    longest = std::max(longest, busy[link] * (entry.cost.busy[link] / entry.time));
  owed_ += longest / real(pool_->lanes);
}

void Scheduler::complete(std::vector<Sequence*>& left, Trace* trace, const std::string& track) {
  const Seconds now = end();
  const Seconds duration = now - start_ + fetching_ + sharing_;
  Count active = 0;
  Count used_at_end = 0;
  for (Lane& lane : lanes_) {
    active += lane.complete(steps_, now, left);
    used_at_end += lane.peak_pages();
    use_->peak_pages = std::max(use_->peak_pages, lane.peak_pages());
  }

  if (use_->rounds.size() <= mean_entry_) use_->rounds.resize(mean_entry_ + 1);
  use_->rounds[mean_entry_].filled += real(steps_) * fill_;
  use_->rounds[mean_entry_].time += duration;
  use_->rounds[mean_entry_].fetching += fetching_;
  use_->rounds[mean_entry_].sharing += sharing_;
  use_->page_seconds += real(used_at_start_ + used_at_end) / 2 * duration.value;
  use_->sequence_seconds += real(active) * duration.value;
  use_->busy += duration;
  if (trace != nullptr)
    trace->add({"serving", track,
                fmt::format("{}, {} sequences", name(pool_->passes[mean_entry_].phase()), active),
                now - duration, duration});
  rounds_ += std::exchange(steps_, 0);
}

}  // namespace ridgesim
