#include "workload/workload.hpp"

#include "base/error.hpp"

namespace ridgesim {

void declare(const Fields& f, Workload& workload) {
  f.value("name", workload.name, "Name to show; by default the file's");
  f.value("description", workload.description, "One line for `list` and `show`");
  if (!workload.graph.given()) declare(f / "model", workload.model);
  declare(f / "graph", workload.graph);
  declare(f / "job", workload.job);
  if (!workload.graph.given()) declare(f / "plan", workload.plan);
  const Fields published = f / "published";
  published.quantity("flops_per_chip", workload.published.flops_per_chip, 0, 1e9, "TFLOP/s",
                     "A published rate to print beside the result");
  published.choice("convention", workload.published.convention,
                   "Whether it counts attention as causal or unmasked");
  published.value("machine", workload.published.machine,
                  "The machine on which it was measured; it is shown only for that one, unchanged");
  published.value("source", workload.published.source, "Who published it");
}

void check(const Workload& workload) {
  const Job& job = workload.job;
  if (workload.graph.given()) {
    if (job.kind != JobKind::infer)
      throw InputError("job.kind", "a graph runs just as it is written; leave this out");
    check(workload.graph);
    return;
  }
  check(workload.model);
  if (job.kind == JobKind::serve) check(job.serving);
  const DType weights = job.weight_dtype.value_or(DType::bf16);
  if (job.kind == JobKind::train && job.lora_rank == 0 && bits(weights) < 16 &&
      weights != job.dtype) {
    throw InputError(
        "job.weight_dtype",
        "weights quantised below job.dtype cannot be trained; set job.lora_rank or leave it out");
  }
  if (workload.job.sparse && workload.job.kind == JobKind::train) {
    throw InputError("job.sparse", "applies to inference only; leave it out");
  }
}

}  // namespace ridgesim
