# Writes every preset under ROOT into the C++ source OUTPUT.
file(GLOB_RECURSE paths RELATIVE ${ROOT} ${ROOT}/arch/*.yaml ${ROOT}/workloads/*.yaml)
list(SORT paths)
set(rows "")
foreach(path IN LISTS paths)
  file(READ ${ROOT}/${path} text)
  string(APPEND rows "    {\"${path}\", R\"preset(${text})preset\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"input/presets.hpp\"
namespace ridgesim {
std::span<const Preset> presets() {
  static constexpr Preset table[] = {
${rows}  };
  return table;
}
}  // namespace ridgesim
")
