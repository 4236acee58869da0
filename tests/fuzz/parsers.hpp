#pragma once

#include <string>

namespace ridgesim {

/// Gives `input` to the parser that its first byte picks. Bad input must end in an InputError, and
/// anything else that is thrown is a fault. What is accepted must survive being written out.
void feed_parsers(const std::string& input);

}  // namespace ridgesim
