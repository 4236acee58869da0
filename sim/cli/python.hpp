#pragma once

#include <cstdio>
#include <string>
#include <vector>
/// Charts and Dask live in the Python package, to which these hand their work.

namespace ridgesim::cli {

/// Replaces this process. Throws if there is no Python.
[[noreturn]] void become_python(const std::vector<std::string>& words);

/// A Python process that answers each line with a line.
class PythonRelay {
 public:
  explicit PythonRelay(const std::vector<std::string>& words);
  ~PythonRelay();
  PythonRelay(const PythonRelay&) = delete;
  PythonRelay& operator=(const PythonRelay&) = delete;

  /// `line` ends in a newline. These throw if the process has gone.
  void tell(const std::string& line) const;
  std::string ask(const std::string& line);

 private:
  int process_ = 0;
  int socket_ = -1;
};

}  // namespace ridgesim::cli
