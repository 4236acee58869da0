#include <algorithm>

#include "study/summary.hpp"
#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("A metric is present in just the jobs that it declares") {
  using enum AppliesTo;
  const std::vector<std::pair<std::string, std::vector<AppliesTo>>> cases{
      {"job.kind=infer", {inference}},
      {"job.kind=serve job.batch=4", {inference, serving}},
      {"job.kind=serve job.batch=4 job.target.tpot=50ms", {inference, serving, serving_to_target}},
      {"job.kind=train job.batch=8", {training}},
      {"job.kind=train job.batch=8 job.tokens=1e9", {training, whole_training}}};
  for (const auto& [keys, covered] : cases) {
    const Result result = run("dgx-h100", "llama-3.2-1b", keys);
    for (const Metric& metric : metrics()) {
      INFO(keys << ": " << metric.key);
      CHECK(metric.read(result).has_value() ==
            (metric.jobs == every_job || std::ranges::count(covered, metric.jobs) > 0));
    }
  }
}

TEST_CASE("A figure is read and written in its metric's unit") {
  CHECK(Figure("tpot_s", "").parse("50ms") == Approx(0.05));
  CHECK(Figure("area_mm2", "").parse("800mm2") == 800);
  CHECK(Figure("cost_usd", "").parse("$2") == 2);
  CHECK(Figure("cost_usd", "").text(2.5).starts_with("$2.5"));
  CHECK(Figure("goodput", "").text(0.5).ends_with('%'));
  CHECK(Figure("tokens_per_s", "").unit().empty());
  CHECK(mentions(Figure("max_requests_per_s", "").absence(), "job.kind=serve and job.target"));
}

}  // namespace ridgesim
