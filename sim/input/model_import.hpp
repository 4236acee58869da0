#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace ridgesim {

/// Turns an ONNX or torch.export file into a workload's YAML. Reading those takes Python, so the
/// program that has it says how.
using ModelImporter = std::function<std::string(const std::string& path)>;

/// Call it before any description is read.
void use_model_importer(ModelImporter importer);

/// Whether it ends in .onnx or .pt2.
bool is_model_file(const std::filesystem::path& path);

/// Throws InputError if the program has no importer.
std::string import_model(const std::filesystem::path& path);

}  // namespace ridgesim
