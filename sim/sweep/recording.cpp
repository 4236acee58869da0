#include "sweep/recording.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "base/version.hpp"
#include "input/loading.hpp"

namespace ridgesim {

std::string signature_of(const std::string& identity) {
  const boost::uuids::name_generator_sha1 generator(boost::uuids::ns::oid());
  return boost::uuids::to_string(generator(identity.data(), identity.size()));
}

RunRecord Recorder::record(Sweeper::Site site, const Summary& row, Fidelity fidelity) {
  const auto [known, added] = provenances_.try_emplace(site.variant);
  if (added)
    known->second = {release_version(), yaml_of(site.variant->machine),
                     yaml_of(site.variant->workload)};
  return {&known->second, &row, row.detail.get(), std::move(site.changes), fidelity};
}

}  // namespace ridgesim
