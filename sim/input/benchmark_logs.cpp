#include "input/benchmark_logs.hpp"

namespace ridgesim {

std::string take_argument(Entries& arguments, const std::string& key) {
  const Entry* given = find_entry(arguments, key);
  std::string value = given != nullptr ? given->value : "";
  std::erase_if(arguments, [&](const Entry& entry) { return entry.key == key; });
  return value;
}

std::optional<Table> read_benchmark_log(const std::string& text, const std::string& file,
                                        Entries& arguments) {
  std::optional<Table> table = read_vllm_benchmark(text, file, arguments);
  return table ? table : read_nccl_tests(text, file, arguments);
}

}  // namespace ridgesim
