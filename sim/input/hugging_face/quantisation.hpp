#pragma once

#include "input/hugging_face/shape.hpp"
#include "workload/model.hpp"

namespace ridgesim::hugging_face {

/// Adds the entries and notes for the formats that a quantisation config gives each matrix of
/// `model`. Throws InputError, with no location.
void add_quantisation(ConfigShape& shape, Model model, const Json& config, const Location& where);

}  // namespace ridgesim::hugging_face
