#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <boost/program_options/variables_map.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "api/json.hpp"
#include "api/store.hpp"

namespace ridgesim::cli {

namespace po = boost::program_options;

enum Status : std::uint8_t { done = 0, failure = 1, bad_input = 2, does_not_fit = 3 };

/// What was typed after the command's name.
struct Arguments {
  std::vector<std::string> operands;
  api::Overrides settings;  ///< Those of the form KEY=VALUE.
  po::variables_map options;

  [[nodiscard]] bool flag(const char* name) const { return options.count(name) > 0; }
  [[nodiscard]] std::optional<std::string> text(const char* name) const;
  [[nodiscard]] std::vector<std::string> texts(const char* name) const;
  [[nodiscard]] std::optional<Count> count(const char* name, double least = 1) const;
  [[nodiscard]] bool json() const { return flag("json"); }
  [[nodiscard]] Fidelity fidelity() const;
  [[nodiscard]] std::string database() const { return text("db").value_or("ridgesim.db"); }
};

struct Command {
  const char* name;
  const char* usage;
  const char* summary;
  const char* details;  ///< With examples.
  std::size_t least_operands;
  std::size_t most_operands;
  bool traces;
  void (*declare)(po::options_description&);
  Status (*run)(const Arguments&);
};

extern const Command list_command, show_command, run_command, kernel_command, search_command,
    scale_command, validate_command, calibrate_command, runs_command, sweep_command,
    compare_command, export_command, report_command, import_command, deploy_command, design_command,
    explore_command, explain_command, measure_command;

/// Each of a list with commas between its names, unless the whole is the name of a file.
std::vector<api::Source> sources_of(const std::string& names,
                                    api::Source (*read)(const std::string&));

/// The constraints, objectives and columns of `sweep` and `design`.
void declare_aims(po::options_description& options);

/// The options by which `runs` and `export` choose runs.
void declare_filter(po::options_description& options);
RunFilter filter_of(const Arguments& arguments);

/// Prints a result, and then saves it unless --no-db was given. `save` returns the id of the
/// `what`.
Status finish(const Arguments& arguments, const std::string& output, Status status,
              const char* what, const std::function<Count()>& save);
void warn(const std::vector<std::string>& warnings);
/// Writes the trace if --trace was given.
void save_trace(const Arguments& arguments, const Trace& trace);

}  // namespace ridgesim::cli
