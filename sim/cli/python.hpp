#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>
/// Charts, importers and Dask live in the Python package, to which these hand their work.

namespace ridgesim::cli {

/// Replaces this process. Throws if there is no Python.
[[noreturn]] void become_python(const std::vector<std::string>& words);

/// A Python process has ended with this status, and has said why itself.
class PythonFailure : public std::runtime_error {
 public:
  explicit PythonFailure(int status) : std::runtime_error("Python failed"), status_(status) {}
  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

/// The workload in an ONNX or torch.export file. `dimensions` are NAME=SIZE.
std::string imported_yaml(const std::string& path, const std::vector<std::string>& dimensions);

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
  /// All that it writes until it ends. Throws PythonFailure unless it ends well.
  std::string rest();

 private:
  int process_ = 0;
  int socket_ = -1;
};

}  // namespace ridgesim::cli
