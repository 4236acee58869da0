#pragma once

#include <deque>
#include <vector>

#include "base/random.hpp"
#include "serving/pool.hpp"
#include "serving/service.hpp"

namespace ridgesim {

/// A request on its way through the server.
struct Sequence {
  Request request;
  Count cached = 0;    ///< Tokens whose keys and values are in the cache.
  Count produced = 0;  ///< Output tokens so far.
  Count shared = 0;    ///< Tokens that the prefix's pages hold.
  Count pages = 0;
  Count covered = 0;  ///< The length up to which it needs no more pages.
  Count chunk = 0;    ///< Prompt tokens in the round that is running.
  Seconds first_token;
  Seconds finish;
  std::size_t holder = 0;  ///< The prefill engine that keeps its pages until they have been sent.
  Count held_pages = 0;

  [[nodiscard]] Count pending() const { return request.input + produced - cached; }
  [[nodiscard]] bool decoding() const { return produced > 0 && pending() == 1; }
};

/// How much the engines of one pool ran and held.
struct PoolUse {
  struct Rounds {
    double all = 0;
    double filled = 0;  ///< Weighted by the share of the lanes' work that is not padding.
  };
  std::vector<Rounds> rounds;  ///< By entry of the pass table.
  double page_seconds = 0;
  double sequence_seconds = 0;
  Seconds busy;
  Count peak_pages = 0;  ///< In one engine.
};

/// One scheduler with continuous batching: first come first served, tokens before prompts.
class Scheduler {
 public:
  struct Context {
    const Job& job;
    const Batching& batching;
    bool chunks;  ///< Prompts may be split.
    Ledger ledger;
    Random guesses;
  };
  /// An engine that `only_prefills` lets each sequence go after its first token.
  Scheduler(Context& context, Pool& pool, PoolUse& use, bool only_prefills)
      : context_(&context),
        pool_(&pool),
        use_(&use),
        only_prefills_(only_prefills),
        free_(pool.cache.pages * pool.lanes) {}

  void enqueue(Sequence& sequence) { waiting_.push_back(&sequence); }
  void release(Count pages);
  [[nodiscard]] Count waiting() const { return std::ssize(waiting_); }
  [[nodiscard]] Count outstanding() const { return std::ssize(waiting_) + std::ssize(running_); }
  [[nodiscard]] bool busy() const { return steps_ > 0; }

  /// Begins the next rounds, if there is work: as many as can run with no decision between them.
  /// Sequences that are let in are added to `admitted`.
  void start(Seconds now, std::vector<Sequence*>& admitted);
  [[nodiscard]] Seconds end() const { return start_ + pool_->passes[entry_].time * real(steps_); }
  /// Stops after the round that is running at `now`. Returns whether that is any sooner.
  bool interrupt(Seconds now);
  /// Hands out the tokens. Sequences that leave are added to `left`.
  void complete(std::vector<Sequence*>& left, Trace* trace, const std::string& track);

 private:
  [[nodiscard]] Count length_after(const Sequence& sequence, Count steps) const;
  [[nodiscard]] Count growth(Count steps) const;
  /// Takes or returns pages, to leave it with those that `length` needs: none for 0.
  void hold(Sequence& sequence, Count length);
  void preempt_newest();
  bool take_chunk(Sequence& sequence, Count& budget, bool first) const;
  void admit(Count& budget, bool any_prompt, std::vector<Sequence*>& admitted);
  Round gather();
  Count accepted_tokens();

  Context* context_;
  Pool* pool_;
  PoolUse* use_;
  bool only_prefills_;
  Count free_;
  std::deque<Sequence*> waiting_;
  std::vector<Sequence*> running_;  ///< The oldest first.
  Seconds start_;
  Count steps_ = 0;
  Count free_at_start_ = 0;
  std::size_t entry_ = 0;
  double fill_ = 1;
};

}  // namespace ridgesim
