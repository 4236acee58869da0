#include "input/model_import.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace ridgesim {
namespace {

ModelImporter& model_importer() {
  static ModelImporter importer;
  return importer;
}

}  // namespace

void use_model_importer(ModelImporter importer) { model_importer() = std::move(importer); }

bool is_model_file(const std::filesystem::path& path) {
  const std::string suffix = lower(path.extension().string());
  return suffix == ".onnx" || suffix == ".pt2";
}

std::string import_model(const std::filesystem::path& path) {
  if (!model_importer())
    throw InputError({path.string()}, "",
                     "needs Python to be read; save it as YAML first, with `ridgesim import`");
  return model_importer()(path.string());
}

}  // namespace ridgesim
