#pragma once

#include <functional>
#include <string>
#include <vector>

#include "api/sweep.hpp"

/// Tables with a row for each point of a sweep or a design.
namespace ridgesim::cli {

struct Column {
  std::string title;
  char alignment;
  std::function<std::string(const Summary&)> read;
};

/// The shortest end of a key that tells it from the others.
std::string short_key(const std::string& key, const std::vector<std::string>& keys);
/// Empty if the point does not set the key.
std::string setting_of(const Summary& row, const std::string& key);

Column key_column(const std::string& key, const std::vector<std::string>& keys);
Column figure_column(const Figure& figure);

std::string table_of(const std::vector<Column>& columns, const std::vector<Summary>& rows);

}  // namespace ridgesim::cli
