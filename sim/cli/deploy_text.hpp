#pragma once

#include <string>

#include "api/deploy.hpp"

namespace ridgesim::cli {

/// The best deployment, the machines side by side, and each one's frontier.
std::string deploy_text(const api::Deployments& found);

}  // namespace ridgesim::cli
