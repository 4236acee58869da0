#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace ridgesim {

/// The database cannot be used. What it held is unharmed.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string>;
using SqlRow = std::vector<SqlValue>;

template <class T>
SqlValue or_null(const std::optional<T>& value) {
  return value ? SqlValue(*value) : SqlValue();
}

struct SqlTable {
  std::vector<std::string> columns;
  std::vector<SqlRow> rows;
};

/// One connection. Values are always bound, never spliced into the SQL.
class Sqlite {
 public:
  Sqlite(const std::string& path, bool create);

  void script(const std::string& sql);
  /// Statements are prepared once and kept.
  SqlTable query(const std::string& sql, const SqlRow& values = {});
  /// Returns the new row's id.
  std::int64_t insert(const std::string& sql, const SqlRow& values);
  /// The first cell of the first row, if there is one.
  std::optional<std::int64_t> integer(const std::string& sql, const SqlRow& values = {});

  /// Takes the write lock, runs `work` and commits. An exception undoes all of it.
  template <class Work>
  void transaction(const Work& work) {
    script("BEGIN IMMEDIATE");
    try {
      work();
      script("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

  [[nodiscard]] bool read_only() const;
  /// Goes on with a copy in memory, and leaves the file alone.
  void detach();
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  void check(int code) const;
  void roll_back() noexcept;

  std::string path_;
  std::unique_ptr<sqlite3, Closer> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
};

}  // namespace ridgesim
