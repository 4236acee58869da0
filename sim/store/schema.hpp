#pragma once

#include "store/sqlite.hpp"

namespace ridgesim {

/// Creates the tables in an empty file, or brings an older format up to date, in one transaction.
/// Throws StoreError, leaving the file untouched, if it is not ridgesim's or is of a newer format.
/// An older file that is only to be read, and cannot be written, is upgraded in a copy.
void prepare_schema(Sqlite& database, bool writing);

}  // namespace ridgesim
