#include "execute/pipeline_run.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

/// Equal chunks whose forward pass takes 1 s and backward pass 2 s, with free communication.
struct EvenPipeline {
  Plan plan = single_chip_plan();
  Stages stages;
  Overlap overlap;
  PipelineWork work{plan, stages, overlap, std::vector<BlockWork>(1)};

  EvenPipeline(Count count, Count chunks, Schedule schedule) {
    plan.pp = count;
    plan.vpp = chunks;
    plan.schedule = schedule;
    stages.chunks.assign(static_cast<std::size_t>(count * chunks), {{0, 1}});
    stages.counts = {real(count * chunks)};
    const double deferred = holds_weights_back(schedule) ? 1 : 0;
    work.blocks[0].tasks = {
        {Folded{Seconds{1}}, Folded{Seconds{2 - deferred}}, Folded{Seconds{deferred}}}};
  }
  /// Idle time over work.
  [[nodiscard]] double bubble(Count micro_batches) const {
    return run_training(work, micro_batches).time.value / real(3 * micro_batches * plan.vpp) - 1;
  }
};

}  // namespace

TEST_CASE("The bubble is the textbook's") {
  for (const Count p : {2, 4, 16}) {
    for (const Count m : {p, 3 * p, 100 * p}) {
      const double textbook = real(p - 1) / real(m);
      for (const Count v : {1, 2, 8})
        CHECK(EvenPipeline(p, v, Schedule::interleaved).bubble(m) == Approx(textbook / real(v)));
      CHECK(EvenPipeline(p, 1, Schedule::gpipe).bubble(m) == Approx(textbook));
      // ZB-H1 leaves (p - 1)(F + B - W), a third.
      CHECK(EvenPipeline(p, 1, Schedule::zero_bubble).bubble(m) == Approx(textbook / 3));
    }
  }
}

TEST_CASE("No count of micro-batches stalls a schedule") {
  for (const Schedule schedule : {Schedule::one_f_one_b, Schedule::gpipe, Schedule::zero_bubble}) {
    for (Count p = 2; p <= 7; ++p) {
      for (Count m = 1; m <= 5 * p; ++m) {
        for (const Count v : {1, 2, 3}) REQUIRE(EvenPipeline(p, v, schedule).bubble(m) > 0);
      }
    }
  }
}

TEST_CASE("A schedule that stalls says what waits on what") {
  const EvenPipeline even(2, 1, Schedule::one_f_one_b);
  std::vector orders{training_order(even.plan, 1, 0), training_order(even.plan, 1, 1)};
  std::swap(orders[0][0], orders[0][1]);
  try {
    run_orders(even.work, orders, 1);
    FAIL("it ran");
  } catch (const std::logic_error& error) {
    CHECK(mentions(error.what(),
                   "stage 1: forward of micro-batch 0 in chunk 1 waits on forward of micro-batch 0 "
                   "in chunk 0"));
  }
}

TEST_CASE("DualPipe's bubble is the paper's") {
  // (p / 2 - 1)(F&B + B - 3W), where B is the whole backward pass: with F&B = 3, B = 2 and W = 1,
  // that is p - 2.
  for (const Count p : {2, 4, 8, 16}) {
    for (const Count m : {2 * p, 2 * p + 2, 5 * p, 100 * p})
      CHECK(EvenPipeline(p, 1, Schedule::dual_pipe).bubble(m) * real(3 * m) ==
            Approx(real(p - 2)).margin(1e-6));
  }
}

TEST_CASE("The critical path holds each send that the fill and the drain wait for") {
  EvenPipeline even(4, 1, Schedule::gpipe);
  even.work.blocks[0].send = {Seconds{0.25}};
  const Path path = run_training(even.work, 8);
  // 8 + 3 micro-batches of 3 s, and three sends each way.
  CHECK(path.time.value == Approx(33 + 6 * 0.25));
  CHECK(path.sends.value == Approx(6 * 0.25));
  CHECK(path.even.value == Approx(33));
}

TEST_CASE("Passes in a row follow at the pace that the second one shows") {
  EvenPipeline uneven(3, 1, Schedule::one_f_one_b);
  uneven.stages.chunks[1] = {{0, 4}};
  uneven.work.blocks[0].send = {Seconds{0.5}};
  const PipelineEnd two = run_forward(uneven.work, 2);
  CHECK(two.first.time.value == Approx(1 + 4 + 1 + 2 * 0.5));
  CHECK((two.last.time - two.first.time).value == Approx(4));
  CHECK(run_forward(uneven.work, 50).last.time.value == Approx(7 + 49 * 4));
}

TEST_CASE("Sharded weights are gathered one layer ahead") {
  EvenPipeline one(1, 1, Schedule::one_f_one_b);
  one.stages.chunks[0] = {{0, 10}};
  one.plan.zero = 3;
  one.work.blocks[0].gather = {Seconds{0.5}};
  // Only the first gather shows while each is shorter than a layer.
  CHECK(run_training(one.work, 1).time.value == Approx(0.5 + 10 * 3));
  // At 1.5 s, each forward layer waits for its gather, and so does the first backward one.
  one.work.blocks[0].gather = {Seconds{1.5}};
  CHECK(run_training(one.work, 1).time.value == Approx(11 * 1.5 + 10 * 2));
  one.overlap.data = false;
  CHECK(run_training(one.work, 1).data.value == Approx(20 * 1.5));
}

}  // namespace ridgesim
