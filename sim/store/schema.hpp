#pragma once

#include "store/sqlite.hpp"

namespace ridgesim {

/// Creates the tables in an empty file, or brings an older format up to date, in one transaction.
/// Throws StoreError, leaving the file untouched, if it is not ridgesim's or is of a newer format.
void prepare_schema(Sqlite& database);

}  // namespace ridgesim
