#include "input/benchmark_logs.hpp"

namespace ridgesim {

std::optional<Table> read_benchmark_log(const std::string& text, const std::string& file,
                                        Entries& arguments) {
  std::optional<Table> table = read_vllm_benchmark(text, file, arguments);
  return table ? table : read_nccl_tests(text, file, arguments);
}

}  // namespace ridgesim
