#pragma once

#include <filesystem>
#include <string>

#include "base/text.hpp"

namespace ridgesim {

/// A temporary folder, in which the command can be run.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::string path(const std::string& name) const {
    return (folder_ / name).string();
  }
  /// Returns its path.
  std::string write(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
    double seconds = 0;
    double peak_bytes = 0;
  };
  /// `arguments` are split at spaces.
  Outcome ridgesim(const std::string& arguments) const;

 private:
  std::filesystem::path folder_;
};

std::string read_file(const std::filesystem::path& path);

}  // namespace ridgesim
