#include <fmt/format.h>

#include <array>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/positional_options.hpp>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <sstream>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/python.hpp"

namespace ridgesim::cli {
namespace {

constexpr std::array commands{
    &run_command,     &scale_command,   &search_command,   &deploy_command,   &sweep_command,
    &design_command,  &explore_command, &compare_command,  &kernel_command,   &list_command,
    &show_command,    &runs_command,    &export_command,   &report_command,   &import_command,
    &explain_command, &measure_command, &validate_command, &calibrate_command};

std::string overview() {
  std::string text =
      "ridgesim: how fast does this model run on this machine, and why not faster?\n\n"
      "Usage: ridgesim COMMAND [ARGUMENTS] [KEY=VALUE...] [OPTIONS]\n\n";
  for (const Command* command : commands)
    text += fmt::format("  {:<11}{}\n", command->name, command->summary);
  return text +
         "\nStart with:\n  ridgesim run llama3-cluster llama-3.1-405b-pretrain\n  ridgesim run "
         "dgx-h100 llama-3.1-70b job.batch=32\n"
         "\n`ridgesim COMMAND --help` says more. Exit status: 0 done, 1 failure, 2 bad input, 3 "
         "does not fit.\n";
}

po::options_description options_of(const Command& command) {
  constexpr unsigned width = 100;
  po::options_description options("Options", width);
  if (command.declare != nullptr) command.declare(options);
  if (command.traces)
    options.add_options()("trace", po::value<std::string>()->value_name("FILE"),
                          "write a timeline that Perfetto opens");
  options.add_options()("json", "print JSON, in seconds, bytes and FLOP/s")(
      "fidelity", po::value<std::string>()->value_name("F"),
      "fast (closed form, the default) or detailed (events)")(
      "db", po::value<std::string>()->value_name("FILE"),
      "the results database (default ridgesim.db)")("no-db", "store nothing")(
      "jobs", po::value<std::string>()->value_name("N"), "threads to use (default: every core)")(
      "help,h", "print this help");
  return options;
}

/// Names the commands that have `option`, as the end of a sentence. It is empty if none has.
std::string commands_with(const std::string& option) {
  std::vector<std::string> names;
  for (const Command* command : commands) {
    if (option.starts_with("--") &&
        options_of(*command).find_nothrow(option.substr(2), false) != nullptr)
      names.push_back(fmt::format("`{}`", command->name));
  }
  return names.empty() ? "" : ", but of " + join(names);
}

Arguments parse(const po::options_description& visible, const std::vector<std::string>& words) {
  po::options_description options;
  options.add(visible).add_options()("operand", po::value<std::vector<std::string>>());
  po::positional_options_description positional;
  positional.add("operand", -1);
  Arguments arguments;

  try {
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    po::store(
        po::command_line_parser(words).options(options).positional(positional).style(style).run(),
        arguments.options);
  } catch (const po::unknown_option& error) {
    std::vector<std::string> known;
    for (const auto& option : visible.options()) known.push_back("--" + option->long_name());
    const std::string option = error.get_option_name();
    throw InputError(option, "is not an option of this command" + commands_with(option) + "; " +
                                 suggestion(option, known));
  } catch (const po::error& error) {
    throw InputError("", fmt::format("{}; see --help", error.what()));
  }
  for (const std::string& word : arguments.texts("operand")) {
    std::error_code ignored;
    const bool setting =
        word.find('=') != std::string::npos && !std::filesystem::exists(word, ignored);
    (setting ? arguments.settings : arguments.operands).push_back(word);
  }
  return arguments;
}

Status run(const Command& command, const std::vector<std::string>& words) {
  const po::options_description options = options_of(command);
  const Arguments arguments = parse(options, words);
  if (arguments.flag("help")) {
    std::ostringstream listed;
    listed << options;
    fmt::print("Usage: ridgesim {} {}\n\n{}.\n\n{}\n\n{}", command.name, command.usage,
               command.summary, command.details, listed.str());
    return done;
  }
  const std::string usage =
      fmt::format("the usage is `ridgesim {} {}`", command.name, command.usage);
  if (arguments.operands.size() < command.least_operands)
    throw InputError("", "too few arguments; " + usage);
  if (arguments.operands.size() > command.most_operands) {
    throw InputError(
        "", fmt::format(
                "'{}' is one argument too many (write a unit without a space, as in 1.5GHz); {}",
                arguments.operands[command.most_operands], usage));
  }
  const auto jobs = arguments.count("jobs");
  const auto limit = jobs ? api::limit_threads(static_cast<std::size_t>(*jobs)) : nullptr;
  return command.run(arguments);
}

Status dispatch(std::vector<std::string> words) {
  if (words.size() == 2 && words.front() == "help") words = {words.back(), "--help"};
  if (words.empty() || words.front() == "help" || words.front() == "--help" ||
      words.front() == "-h") {
    fmt::print(words.empty() ? stderr : stdout, "{}", overview());
    return words.empty() ? bad_input : done;
  }
  if (words.front() == "--version") {
    fmt::print("ridgesim {}\n", api::version());
    return done;
  }
  std::vector<std::string> names;
  for (const Command* command : commands) {
    if (command->name == words.front()) return run(*command, {words.begin() + 1, words.end()});
    names.emplace_back(command->name);
  }
  throw InputError("", fmt::format("'{}' is not a command; {}", words.front(),
                                   suggestion(words.front(), names)));
}

void complain(const char* message) {
  for (const std::string& line : split(message, "\n"))
    (void)std::fprintf(stderr, "ridgesim: %s\n", line.c_str());
}

}  // namespace
}  // namespace ridgesim::cli

int main(int argc, char** argv) {
  using namespace ridgesim::cli;
  // A limit on file size should be an error that is reported, as a full disk is.
  (void)std::signal(SIGXFSZ, SIG_IGN);
  try {
    ridgesim::api::set_model_importer(
        [](const std::string& path) { return imported_yaml(path, {}); });
    ridgesim::api::set_hub_fetcher(
        [](const std::string& id) { return PythonRelay({"fetch", id}).rest(); });
    const Status status = dispatch({argv + 1, argv + argc});
    if (std::fflush(stdout) == 0) return status;
    complain("the output could not be written");
  } catch (const PythonFailure& failed) {
    return failed.status() == bad_input ? bad_input : failure;
  } catch (const ridgesim::InputError& error) {
    complain(error.what());
    return bad_input;
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return failure;
}
