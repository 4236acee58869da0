#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace ridgesim {

/// Fetches the config files of a model on the Hugging Face hub, and gives the folder that holds
/// them. That takes Python, so the program that has it says how.
using HubFetcher = std::function<std::string(const std::string& id)>;

/// Call it before any description is read.
void use_hub_fetcher(HubFetcher fetcher);

/// Whether it is written as OWNER/NAME or OWNER/NAME@REVISION, and not as a file's name is.
bool is_hub_id(const std::string& name);

/// Each is fetched once in a process. Throws InputError if the program has no fetcher.
std::filesystem::path hub_folder(const std::string& id);

}  // namespace ridgesim
