#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace ridgesim {

/// Where a piece of input came from. Line 0 means that the source has no lines.
struct Location {
  std::string file;
  int line = 0;
};

/// One fault in the user's input. The message says what is wrong and how to mend it.
struct Problem {
  Location where;
  std::string key;
  std::string message;
};

/// "file:line: key: message", leaving out what is unknown.
std::string to_string(const Problem& problem);

/// The user's mistake. Any other exception is a failure of the simulator or its surroundings.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Problem> problems);
  InputError(Location where, std::string key, std::string message);
  InputError(std::string key, std::string message);

  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

}  // namespace ridgesim
