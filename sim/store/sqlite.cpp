#include "store/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "base/overloaded.hpp"

namespace ridgesim {
namespace {

const char* cure(int code) {
  switch (code & 0xff) {
    case SQLITE_NOTADB: return "it is not a ridgesim database, so name another file with --db";
    case SQLITE_BUSY:
      return "another program holds it, so try again or name another file with --db";
    case SQLITE_FULL:
    case SQLITE_IOERR: return "free some space, or name a file elsewhere with --db";
    default: return "name a file that you can write with --db, or pass --no-db";
  }
}

SqlValue column(sqlite3_stmt* statement, int index) {
  switch (sqlite3_column_type(statement, index)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return static_cast<std::int64_t>(sqlite3_column_int64(statement, index));
    case SQLITE_FLOAT: return sqlite3_column_double(statement, index);
    default: break;
  }
  const auto* text = static_cast<const char*>(sqlite3_column_blob(statement, index));
  return text == nullptr
             ? std::string()
             : std::string(text, static_cast<std::size_t>(sqlite3_column_bytes(statement, index)));
}

}  // namespace

void Sqlite::Closer::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Sqlite::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Sqlite::Sqlite(const std::string& path, bool create) : path_(path) {
  sqlite3* opened = nullptr;
  const int code = sqlite3_open_v2(
      path.c_str(), &opened, SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
  connection_.reset(opened);
  check(code);
  constexpr int patience_ms = 10'000;
  sqlite3_busy_timeout(opened, patience_ms);
}

void Sqlite::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return;
  throw StoreError(fmt::format("{}: {}; {}", path_, sqlite3_errmsg(connection_.get()), cure(code)));
}

void Sqlite::script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Sqlite::read_only() const { return sqlite3_db_readonly(connection_.get(), "main") == 1; }

void Sqlite::detach() {
  // An empty name is a temporary database, which spills to disk if it is large.
  Sqlite copy("", true);
  sqlite3_backup* backup =
      sqlite3_backup_init(copy.connection_.get(), "main", connection_.get(), "main");
  if (backup != nullptr) sqlite3_backup_step(backup, -1);
  copy.check(backup != nullptr ? sqlite3_backup_finish(backup) : SQLITE_ERROR);
  statements_.clear();
  connection_ = std::move(copy.connection_);
}

void Sqlite::roll_back() noexcept {
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

SqlTable Sqlite::query(const std::string& sql, const SqlRow& values) {
  auto& kept = statements_[sql];
  if (!kept) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr));
    kept.reset(prepared);
  }
  sqlite3_stmt* statement = kept.get();
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> reset_at_exit(statement,
                                                                            sqlite3_reset);
  int index = 0;
  for (const SqlValue& value : values) {
    ++index;
    check(std::visit(
        Overloaded{
            [&](std::monostate) { return sqlite3_bind_null(statement, index); },
            [&](std::int64_t number) { return sqlite3_bind_int64(statement, index, number); },
            [&](double number) { return sqlite3_bind_double(statement, index, number); },
            [&](const std::string& text) {
              return sqlite3_bind_text(statement, index, text.data(), static_cast<int>(text.size()),
                                       SQLITE_STATIC);
            }},
        value));
  }
  SqlTable table;
  const int width = sqlite3_column_count(statement);
  for (int i = 0; i < width; ++i) table.columns.emplace_back(sqlite3_column_name(statement, i));
  int code = 0;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    SqlRow& row = table.rows.emplace_back();
    for (int i = 0; i < width; ++i) row.push_back(column(statement, i));
  }
  check(code);
  return table;
}

std::int64_t Sqlite::insert(const std::string& sql, const SqlRow& values) {
  query(sql, values);
  return sqlite3_last_insert_rowid(connection_.get());
}

std::optional<std::int64_t> Sqlite::integer(const std::string& sql, const SqlRow& values) {
  const SqlTable table = query(sql, values);
  const auto* number =
      table.rows.empty() ? nullptr : std::get_if<std::int64_t>(&table.rows.front().front());
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

}  // namespace ridgesim
