#pragma once

#include <deque>
#include <vector>

#include "base/random.hpp"
#include "serving/block_cache.hpp"
#include "serving/pool.hpp"
#include "serving/service.hpp"

namespace ridgesim {

/// A request on its way through the server.
struct Sequence {
  Demanded request;
  Count cached = 0;    ///< Tokens whose keys and values are in the cache.
  Count produced = 0;  ///< Output tokens so far.
  Count shared = 0;    ///< Tokens that the prefix's pages hold.
  Count pages = 0;
  Count covered = 0;     ///< The length up to which it needs no more pages.
  Count chunk = 0;       ///< Prompt tokens in the round that is running.
  Count due = 0;         ///< The rounds that its engine must have finished before it may be let in.
  Count found = 0;       ///< Tokens of its prompt that it did not have to run.
  Seconds admitted{-1};  ///< When it first left a queue.
  Seconds first_token;
  Seconds finish;
  /// Where it was last sent, and the prefill lane that keeps its pages until they have been read.
  std::uint32_t engine = 0, lane = 0, holder_engine = 0, holder_lane = 0;
  Count held_pages = 0;

  [[nodiscard]] Count pending() const { return request.input + produced - cached; }
  [[nodiscard]] bool decoding() const { return produced > 0 && pending() == 1; }
};

/// What the lanes of one run share.
struct ServerContext {
  const Job& job;
  const Batching& batching;
  bool chunks;  ///< Prompts may be split.
  Ledger ledger;
  Random guesses;
  Count block_tokens;
};

/// What one lane runs in a round.
struct LaneWork {
  double prompts = 0;
  double tokens = 0;  ///< Of the prompts.
  double pairs = 0;   ///< Of their queries and keys.
  double decoding = 0;
  double cached = 0;      ///< Summed over the decoding sequences.
  Seconds fetching = {};  ///< Of the blocks that its prompts find only in a memory tier.
};

/// One replica's queue, running sequences and pages, with continuous batching: first come first
/// served.
class Lane {
 public:
  /// A lane that `only_prefills` lets each sequence go after its first token.
  Lane(ServerContext& context, const Pool& pool, bool only_prefills)
      : context_(&context), pool_(&pool), only_prefills_(only_prefills), free_(pool.cache.pages) {}

  void enqueue(Sequence& sequence) { waiting_.push_back(&sequence); }
  void release(Count pages);
  [[nodiscard]] Count waiting() const { return std::ssize(waiting_); }
  [[nodiscard]] Count running() const { return std::ssize(running_); }
  [[nodiscard]] Count used_pages() const { return pool_->cache.pages - free_; }
  /// Those that were in use as its last round ended, before any sequence left.
  [[nodiscard]] Count peak_pages() const { return peak_pages_; }
  /// The tokens of a prompt that it holds as blocks, in memory or in a tier. The last is always
  /// run, for its output.
  [[nodiscard]] Count tokens_held(const Demanded& request) const;

  /// Chooses the work of the round after `rounds` others, and adds those let in to `admitted`.
  LaneWork plan(Count rounds, std::vector<Sequence*>& admitted);
  /// The most rounds of only decoding, up to `steps`, that need no decision between them.
  [[nodiscard]] Count steps_within(Count steps, Count rounds) const;
  /// Hands out the tokens of so many rounds, and adds those that leave to `left`. Returns how many
  /// sequences took part.
  Count complete(Count steps, Seconds now, std::vector<Sequence*>& left);

 private:
  /// Gives each sequence the tokens of the rounds in which the lane has only counted them.
  void catch_up();
  /// Finds for how many rounds it can go on so.
  void look_ahead(const LaneWork& work);
  [[nodiscard]] Count length_after(const Sequence& sequence, Count steps) const;
  [[nodiscard]] Count growth(Count steps) const;
  [[nodiscard]] bool short_of_pages(Count steps) const;
  /// Takes or returns pages, to leave it with those that `length` needs: none for 0.
  void hold(Sequence& sequence, Count length);
  void preempt_newest();
  bool take_chunk(Sequence& sequence, Count& budget, bool first) const;
  void admit(Count rounds, Count& budget, bool& any_prompt, std::vector<Sequence*>& admitted);
  [[nodiscard]] Count tokens_in(const BlockCache& cache, const Demanded& request) const;
  void trim_blocks();
  void keep_blocks(const Blocks& blocks, Count count);
  Count accepted_tokens();

  ServerContext* context_;
  const Pool* pool_;
  bool only_prefills_;
  bool decodes_ = true;   ///< In the round that is running.
  bool blocked_ = false;  ///< The first in the queue was refused, and nothing has left since.
  Count free_;
  /// While all its sequences decode and none comes or goes, a round need not visit them.
  LaneWork coasting_;
  Count coast_left_ = 0;
  Count coasted_ = 0;
  Count peak_pages_ = 0;
  Count blocks_in_use_ = 0;
  std::deque<Sequence*> waiting_;
  std::vector<Sequence*> running_;  ///< The oldest first.
  BlockCache blocks_;
  BlockCache spilled_;  ///< Every block is written through to the tier.
  Count fetched_ = 0;   ///< Tokens that the round being planned reads from there.
};

}  // namespace ridgesim
