#include "serving/lane.hpp"

#include <algorithm>
#include <span>

namespace ridgesim {
namespace {

/// No steps add more pages to a sequence than their new tokens fill, and one at each end.
Count most_growth(const Job& job, const PagedCache& cache, Count steps) {
  return (steps + job.serving.draft.tokens) / cache.page_tokens + 2;
}

}  // namespace

void Lane::release(Count pages) {
  blocked_ = false;
  free_ += pages;
  context_->ledger.pages_returned += pages;
}

void Lane::hold(Sequence& sequence, Count length) {
  const PagedCache& cache = pool_->cache;
  const Count pages = length > 0 ? cache.pages_for(length, sequence.shared) : 0;
  sequence.covered = ceil_div(length, cache.page_tokens) * cache.page_tokens;
  const Count more = pages - std::exchange(sequence.pages, pages);
  free_ -= more;
  (more > 0 ? context_->ledger.pages_taken : context_->ledger.pages_returned) += std::abs(more);
}

/// A prompt has pages for all of itself from the start.
Count Lane::length_after(const Sequence& s, Count steps) const {
  const Count drafted = context_->job.serving.draft.tokens;
  Count length = s.request.input + s.produced;
  if (context_->batching.admission == Admission::reserve && !only_prefills_) {
    length = s.request.input + s.request.output + drafted;
  } else if (s.decoding()) {
    length += steps - 1 + drafted;
  }
  return length;
}

Count Lane::growth(Count steps) const {
  if (context_->batching.admission == Admission::reserve) return 0;
  Count pages = 0;
  for (const Sequence* s : running_) {
    if (const Count length = length_after(*s, steps); length > s->covered)
      pages += pool_->cache.pages_for(length, s->shared) - s->pages;
  }
  return pages;
}

void Lane::preempt_newest() {
  Sequence& sequence = *running_.back();
  running_.pop_back();
  hold(sequence, 0);
  blocks_in_use_ -= sequence.request.blocks.count;
  ++context_->ledger.preemptions;
  // The token that it was about to feed in becomes part of its prompt.
  context_->ledger.evicted_tokens +=
      sequence.cached - sequence.shared + (sequence.decoding() ? 1 : 0);
  sequence.cached = sequence.shared;
  waiting_.push_front(&sequence);
}

/// The `first` prompt of a round always goes in, however long it is.
bool Lane::take_chunk(Sequence& sequence, Count& budget, bool first) const {
  const Count widest = context_->job.max_batch_tokens * pool_->plan.pp;
  const Count chunk =
      context_->chunks ? std::min({sequence.pending(), budget, widest}) : sequence.pending();
  if (chunk <= 0 || (chunk > budget && !first)) return false;
  sequence.chunk = chunk;
  budget -= chunk;
  return true;
}

Count Lane::tokens_in(const BlockCache& cache, const Demanded& request) const {
  return std::min(cache.held(request.blocks) * context_->block_tokens, request.input - 1);
}

Count Lane::tokens_held(const Demanded& request) const {
  return std::max(tokens_in(blocks_, request), tokens_in(spilled_, request));
}

// Blocks stay in the pages of the running prompts, and in those that no sequence holds.
void Lane::trim_blocks() {
  blocks_.keep_at_most(blocks_in_use_ + free_ * pool_->cache.page_tokens / context_->block_tokens);
}

void Lane::keep_blocks(const Blocks& blocks, Count count) {
  blocks_.use(blocks, count);
  if (pool_->cache.spill.tokens == 0) return;
  spilled_.use(blocks, count);
  spilled_.keep_at_most(pool_->cache.spill.tokens / context_->block_tokens);
}

void Lane::admit(Count rounds, Count& budget, bool& any_prompt, std::vector<Sequence*>& admitted) {
  if (waiting_.empty()) return;
  // The running sequences' growth is counted only once the most that it could be would matter.
  Count kept = most_growth(context_->job, pool_->cache, 1) * running();
  bool counted = false;
  const Count seats = only_prefills_ ? most_requests : pool_->seats / pool_->lanes;
  while (!waiting_.empty() && running() < seats) {
    Sequence& sequence = *waiting_.front();
    const Count length = length_after(sequence, 1);
    const Count pages = pool_->cache.pages_for(length, sequence.shared);
    if (sequence.due > rounds) return;
    if (pages > free_ - kept && !std::exchange(counted, true)) kept = growth(1);
    if (pages > free_ - kept) return;
    const Blocks& blocks = sequence.request.blocks;
    if (!sequence.decoding()) {
      if (blocks.count > 0) trim_blocks();
      const Count near = std::max(sequence.cached, tokens_in(blocks_, sequence.request));
      const Count held = std::max(near, tokens_in(spilled_, sequence.request));
      const Count found = held - std::exchange(sequence.cached, held);
      if (!take_chunk(sequence, budget, !any_prompt)) {
        sequence.cached -= found;
        return;
      }
      // What an evicted sequence finds again was never lost.
      if (sequence.produced == 0) context_->ledger.prefix_tokens += found;
      if (sequence.produced > 0) context_->ledger.evicted_tokens -= found;
      if (sequence.produced == 0) sequence.found = held;
      context_->ledger.fetched_tokens += held - near;
      fetched_ += held - near;
      keep_blocks(blocks, blocks.count);
      any_prompt = true;
    }
    blocks_in_use_ += blocks.count;
    hold(sequence, length);
    running_.push_back(&sequence);
    admitted.push_back(&sequence);
    waiting_.pop_front();
  }
}

bool Lane::short_of_pages(Count steps) const {
  return most_growth(context_->job, pool_->cache, steps) * running() > free_ &&
         growth(steps) > free_;
}

LaneWork Lane::plan(Count rounds, std::vector<Sequence*>& admitted) {
  const bool may_admit = !waiting_.empty() && waiting_.front()->due <= rounds && !blocked_;
  if (coast_left_ > 0 && !may_admit) {
    LaneWork work = coasting_;
    work.cached += work.decoding * real(coasted_);
    return work;
  }
  catch_up();
  bool preempted = false;
  for (; short_of_pages(1); preempted = true) preempt_newest();

  const Job& job = context_->job;
  const bool mixes = context_->batching.mixes_prompts;
  Count budget = job.max_batch_tokens * pool_->plan.pp;
  // Sequences mostly finish their prompts in the order in which they came.
  const auto is_decoding = [](const Sequence* sequence) { return sequence->decoding(); };
  const std::span others(std::ranges::find_if_not(running_, is_decoding), running_.end());
  const Count decoding =
      running() - std::ssize(others) + std::ranges::count_if(others, is_decoding);
  if (mixes) budget -= decoding * (1 + job.serving.draft.tokens);
  bool any_prompt = false;
  for (Sequence* sequence : others) {
    if (!sequence->decoding()) any_prompt |= take_chunk(*sequence, budget, !any_prompt);
  }
  if (!preempted) admit(rounds, budget, any_prompt, admitted);
  decodes_ = mixes || !any_prompt;

  LaneWork work{.fetching = pool_->cache.spill.fetch * real(std::exchange(fetched_, 0))};
  for (const Sequence* sequence : running_) {
    if (const double chunk = real(sequence->chunk); chunk > 0) {
      ++work.prompts;
      work.tokens += chunk;
      work.pairs += chunk * (real(sequence->cached) + chunk / 2);
    } else if (decodes_ && sequence->decoding()) {
      ++work.decoding;
      work.cached += real(sequence->cached + 1);
    }
  }
  blocked_ = !waiting_.empty() && waiting_.front()->due <= rounds;
  look_ahead(work);
  return work;
}

// It stops a round short of the first sequence's end, and takes no more pages than are free.
void Lane::look_ahead(const LaneWork& work) {
  if (work.prompts > 0 || work.decoding < real(running()) || context_->job.serving.draft.tokens > 0)
    return;
  constexpr Count longest = 64;
  Count steps = longest;
  for (const Sequence* sequence : running_)
    steps = std::min(steps, sequence->request.output - sequence->produced - 1);
  while (steps > 0 && short_of_pages(steps + 1)) steps /= 2;
  coasting_ = work;
  coast_left_ = steps;
}

void Lane::catch_up() {
  coast_left_ = 0;
  if (coasted_ == 0) return;
  for (Sequence* s : running_) {
    if (const Count length = length_after(*s, coasted_); length > s->covered) hold(*s, length);
    s->cached += coasted_;
    s->produced += coasted_;
  }
  coasted_ = 0;
}

Count Lane::steps_within(Count steps, Count rounds) const {
  if (!waiting_.empty() && waiting_.front()->due > rounds)
    steps = std::min(steps, waiting_.front()->due - rounds);
  if (steps <= coast_left_ || coasted_ > 0) return std::min(steps, coast_left_);
  for (const Sequence* sequence : running_)
    steps = std::min(steps, sequence->request.output - sequence->produced);
  while (steps > 1 && short_of_pages(steps)) steps /= 2;
  return steps;
}

// The first k guesses are all right with the chance a^k, so one draw decides them all.
Count Lane::accepted_tokens() {
  const Draft& draft = context_->job.serving.draft;
  const double drawn = context_->guesses.uniform();
  Count tokens = 1;
  double chance = 1;
  for (Count guess = 0; guess < draft.tokens; ++guess) {
    chance *= draft.acceptance;
    tokens += static_cast<Count>(drawn < chance);
  }
  return tokens;
}

Count Lane::complete(Count steps, Seconds now, std::vector<Sequence*>& left) {
  Ledger& ledger = context_->ledger;
  const bool drafts = context_->job.serving.draft.tokens > 0;
  if (steps <= coast_left_) {
    coast_left_ -= steps;
    coasted_ += steps;
    ledger.output_tokens += steps * running();
    peak_pages_ = used_pages();
    return running();
  }
  coast_left_ = 0;
  Count active = 0;
  for (Sequence* s : running_) {
    Count tokens = 0;
    if (s->chunk > 0) {
      ledger.prompt_tokens += s->chunk;
      s->cached += std::exchange(s->chunk, 0);
      // If just one token of an evicted sequence is left, the next decode step takes it in.
      ledger.prompt_tokens += s->decoding() ? 1 : 0;
      tokens = s->pending() == 0 ? 1 : 0;
    } else if (decodes_ && s->decoding()) {
      if (const Count length = length_after(*s, steps); length > s->covered) hold(*s, length);
      tokens = std::min(drafts ? accepted_tokens() : steps, s->request.output - s->produced);
      s->cached += tokens;
    } else {
      continue;
    }
    ++active;
    if (s->produced == 0 && tokens > 0) s->first_token = now;
    s->produced += tokens;
    ledger.output_tokens += tokens;
  }

  peak_pages_ = used_pages();
  std::erase_if(running_, [&](Sequence* s) {
    const bool finished = s->produced == s->request.output;
    if (!finished && !(only_prefills_ && s->produced > 0)) return false;
    const Blocks& blocks = s->request.blocks;
    keep_blocks(blocks, only_prefills_ ? blocks.count : blocks.with_answer);
    blocks_in_use_ -= blocks.count;
    if (finished) {
      hold(*s, 0);
    } else {
      s->held_pages = std::exchange(s->pages, 0);
    }
    left.push_back(s);
    return true;
  });
  return active;
}

}  // namespace ridgesim
