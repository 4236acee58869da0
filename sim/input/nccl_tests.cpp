// The layout is that of NVIDIA/nccl-tests (src/common.cu and doc/PERFORMANCE.md), which
// ROCm/rccl-tests shares.
#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <sstream>

#include "base/text.hpp"
#include "input/benchmark_logs.hpp"
#include "input/profile_patterns.hpp"

namespace ridgesim {
namespace {

/// The collective that a test's program or a file is named for, as ridgesim spells it.
std::string collective_named_in(const std::string& text) {
  std::string letters = lower(text);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
  for (const CollectiveOp op : all<CollectiveOp>()) {
    std::string own(name(op));
    std::erase(own, '_');
    if (letters.find(own) != std::string::npos) return std::string(name(op));
  }
  return "";
}

class NcclLog {
 public:
  NcclLog(const std::string& file, Entries& arguments)
      : table_{file, split("chip timer op ranks ranks_per_node bytes time_us", " "), {}},
        chip_(take_argument(arguments, "chip")),
        op_(take_argument(arguments, "op")),
        ranks_(take_argument(arguments, "ranks")),
        per_node_(take_argument(arguments, "ranks_per_node")) {}

  void read_line(const std::string& line) {
    static const boost::regex title(R"(^#\s*Collective test starting:\s*(\S+))");
    static const boost::regex threads(R"(^#\s*nThreads?\s+(\d{1,6})\s+nGpus\s+(\d{1,6}))");
    static const boost::regex rank(
        R"(^#\s*Rank\s+\d+.*? on\s+(\S+)\s+device\s+\d+\s+\[[^\]]*\]\s*(.*))");
    static const boost::regex later_group(R"(Group\s+[1-9])");
    // mpirun and srun can put a tag before each line.
    static const boost::regex tag(R"(^\s*(\[\d+,\d+\]<stdout>:|\d+:\s)?\s*)");
    ++line_;
    constexpr std::size_t longest_line = 1000;
    const std::string text =
        boost::regex_replace(line.substr(0, longest_line), tag, "", boost::format_first_only);
    const std::vector<std::string> words = split(lower(text), " \t#");
    if (boost::smatch found; boost::regex_search(text, found, title)) {
      program_ = found[1];
    } else if (boost::regex_search(text, found, threads)) {
      test_ = {std::stoll(found[1]) * std::stoll(found[2])};
    } else if (boost::regex_search(text, found, rank)) {
      // Under NCCL_TESTS_SPLIT, each group runs a collective of its own, and all are alike.
      if (boost::regex_search(text, later_group)) return;
      ++test_.listed;
      test_.hosts.insert(found[1]);
      test_.device = trim(found.str(2));
    } else if (text.starts_with('#') && std::ranges::count(words, "busbw") > 0) {
      header_ = words;
    } else if (!header_.empty() && words.size() >= header_.size() && words[0] != "0" &&
               words[0].find_first_not_of("0123456789") == std::string::npos) {
      add_row(words);
    }
  }

  std::optional<Table> table() && {
    return header_.empty() ? std::nullopt : std::optional(std::move(table_));
  }

 private:
  struct Test {
    Count in_a_process = 0;
    Count listed = 0;
    std::set<std::string> hosts;
    std::string device;
  };

  /// Of a column that stands twice, the first is out of place, which is the usual figure.
  [[nodiscard]] std::string cell(const std::vector<std::string>& words, const char* column) const {
    const auto place = std::ranges::find(header_, column) - header_.begin();
    return place < std::ssize(header_) ? words[static_cast<std::size_t>(place)] : "";
  }

  /// A sum whose bus bandwidth is its own or more is an all-reduce. One with less is scattered.
  [[nodiscard]] std::string collective_of(const std::vector<std::string>& words) const {
    if (const std::string named = collective_named_in(program_); !named.empty()) {
      if (op_.empty() || lower(op_) == named) return named;
      throw InputError({table_.file, line_}, "op",
                       fmt::format("is {}, and the log says {}; leave it out", op_, named));
    }
    if (!op_.empty() || !program_.empty()) return op_.empty() ? program_ : op_;
    const std::string reduction = cell(words, "redop");
    const std::string root = cell(words, "root");
    const double own = std::strtod(cell(words, "algbw").c_str(), nullptr);
    if (!reduction.empty() && reduction != "none" && (root.empty() || root == "-1") && own >= 1)
      return std::strtod(cell(words, "busbw").c_str(), nullptr) > 0.9999 * own ? "all_reduce"
                                                                               : "reduce_scatter";
    return collective_named_in(std::filesystem::path(table_.file).filename().string());
  }

  void add_row(const std::vector<std::string>& words) {
    const auto lacks = [&](const char* key, const std::string& what) {
      return InputError({table_.file, line_}, key, what);
    };
    if (test_.device != known_device_.first)
      known_device_ = {test_.device, chip_preset_of({test_.device})};
    const std::string chip = chip_.empty() ? known_device_.second : chip_;
    if (chip.empty())
      throw lacks("chip", fmt::format("the log names {}; add chip=NAME, with a preset or a file",
                                      test_.device.empty() ? "no device"
                                                           : "the unknown '" + test_.device + "'"));
    const Count ranks = test_.listed > 0 ? test_.listed : test_.in_a_process;
    if (ranks_.empty() && ranks < 2)
      throw lacks("ranks", "the log lists fewer than two; add ranks=N and ranks_per_node=N");
    const std::string per_node =
        test_.hosts.empty() ? "" : std::to_string(ranks / std::ssize(test_.hosts));
    table_.rows.push_back(
        {line_,
         {chip, "stream", collective_of(words), ranks_.empty() ? std::to_string(ranks) : ranks_,
          per_node_.empty() ? per_node : per_node_, words[0], cell(words, "time")}});
  }

  Table table_;
  std::string chip_, op_, ranks_, per_node_;
  int line_ = 0;
  std::string program_;
  Test test_;
  std::pair<std::string, std::string> known_device_;
  std::vector<std::string> header_;
};

/// Small sizes round their bandwidths to nothing, and take the collective of the larger ones.
void fill_collectives(Table& table) {
  const auto column =
      static_cast<std::size_t>(std::ranges::find(table.columns, "op") - table.columns.begin());
  std::string later;
  for (auto row = table.rows.rbegin(); row != table.rows.rend(); ++row) {
    std::string& op = row->cells[column];
    if (op.empty() && later.empty())
      throw InputError({table.file, row->line}, "op",
                       "the log does not say which collective it timed; add op=NAME, such as "
                       "op=all_gather or op=all_to_all");
    later = op = op.empty() ? later : op;
  }
}

}  // namespace

std::optional<Table> read_nccl_tests(const std::string& text, const std::string& file,
                                     Entries& arguments) {
  if (text.find("busbw") == std::string::npos) return std::nullopt;
  Entries rest = arguments;
  NcclLog log(file, rest);
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) log.read_line(line);
  std::optional<Table> table = std::move(log).table();
  if (!table) return table;
  fill_collectives(*table);
  arguments = std::move(rest);
  return table;
}

}  // namespace ridgesim
