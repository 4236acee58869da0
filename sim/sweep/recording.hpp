#pragma once

#include <map>

#include "store/database.hpp"
#include "study/sweeper.hpp"

namespace ridgesim {

/// A short name for all that decides a study's points, by which the database knows it again.
std::string signature_of(const std::string& identity);

/// Makes points into records for the database. Each variant is written out only once.
class Recorder {
 public:
  /// It refers to the row and to this recorder.
  RunRecord record(Sweeper::Site site, const Summary& row, Fidelity fidelity);

 private:
  std::map<const Scenario*, Provenance> provenances_;
};

}  // namespace ridgesim
