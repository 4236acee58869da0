#include "base/error.hpp"

#include <utility>

namespace ridgesim {
namespace {

std::string one_a_line(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) {
    text += (text.empty() ? "" : "\n") + to_string(problem);
  }
  return text;
}

}  // namespace

std::string to_string(const Problem& problem) {
  std::string text = problem.where.file;
  if (problem.where.line > 0) text += ":" + std::to_string(problem.where.line);
  if (!text.empty()) text += ": ";
  if (!problem.key.empty()) text += problem.key + ": ";
  return text + problem.message;
}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(one_a_line(problems)), problems_(std::move(problems)) {}

InputError::InputError(Location where, std::string key, std::string message)
    : InputError(std::vector<Problem>{{std::move(where), std::move(key), std::move(message)}}) {}

InputError::InputError(std::string key, std::string message)
    : InputError({}, std::move(key), std::move(message)) {}

}  // namespace ridgesim
