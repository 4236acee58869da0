#include "input/profile_patterns.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "input/description.hpp"
#include "input/expand.hpp"
#include "input/presets.hpp"

namespace ridgesim {
namespace {

struct DeviceRule {
  std::vector<std::string> chips;
  bool by_size_alone = false;
};

template <class Meaning>
using Patterns = std::vector<std::pair<boost::regex, Meaning>>;

struct ProfilePatterns {
  Patterns<KernelClass> kernels;
  boost::regex tf32;
  Patterns<OperatorRule> operators;
  std::map<std::string, DType> types;
  Patterns<DeviceRule> devices;
};

boost::regex pattern_in(const YAML::Node& node) {
  return boost::regex(node.as<std::string>(), boost::regex::icase | boost::regex::mod_x);
}

template <class Enum>
Enum choice_in(const YAML::Node& node) {
  if (const auto value = named<Enum>(node.as<std::string>())) return *value;
  throw std::logic_error("the patterns have the unknown word " + node.as<std::string>());
}

const ProfilePatterns& profile_patterns() {
  static const ProfilePatterns patterns = [] {
    const YAML::Node file = YAML::Load(std::string(find_preset("pytorch", {"profiles"})->text));
    ProfilePatterns read{.tf32 = pattern_in(file["tf32"])};
    for (const auto& row : file["kernels"])
      read.kernels.emplace_back(pattern_in(row["pattern"]), choice_in<KernelClass>(row["class"]));
    for (const auto& row : file["operators"])
      read.operators.emplace_back(
          pattern_in(row["pattern"]),
          OperatorRule{choice_in<QueryKind>(row["kind"]), row["first"].as<std::size_t>(0),
                       row["causal"].as<std::size_t>(0), row["tokens_first"].as<bool>(false),
                       row["backward"].as<bool>(false),
                       row["op"] ? choice_in<VectorKind>(row["op"]) : VectorKind::add,
                       row["window"].as<std::size_t>(0)});
    for (const auto& row : file["types"])
      read.types[row.first.as<std::string>()] = choice_in<DType>(row.second);
    for (const auto& row : file["devices"])
      read.devices.emplace_back(pattern_in(row["pattern"]),
                                DeviceRule{row["chips"].as<std::vector<std::string>>(),
                                           row["by_size_alone"].as<bool>(false)});
    return read;
  }();
  return patterns;
}

/// A name's start says what it is, and a template's arguments can run to megabytes.
bool is_match(const boost::regex& pattern, const std::string& text) {
  constexpr std::size_t longest_start = 512;
  return boost::regex_search(text.substr(0, longest_start), pattern);
}

template <class Meaning>
std::optional<Meaning> first_match(const Patterns<Meaning>& patterns, const std::string& text) {
  for (const auto& [pattern, meaning] : patterns) {
    if (is_match(pattern, text)) return meaning;
  }
  return std::nullopt;
}

/// As a logarithm. A size that is not known does not differ.
double mismatch(double reported, double described) {
  return reported > 0 ? std::abs(std::log(reported / described)) : 0;
}

}  // namespace

ProfileName kernel_named(std::string text) {
  ProfileName name{.kernel_class = first_match(profile_patterns().kernels, text),
                   .tf32 = is_match(profile_patterns().tf32, text)};
  name.text = std::move(text);
  return name;
}

ProfileName operator_named(std::string text) {
  ProfileName name{.rule = first_match(profile_patterns().operators, text)};
  name.text = std::move(text);
  return name;
}

std::optional<DType> profiled_type(const std::string& text) {
  const auto& types = profile_patterns().types;
  const auto found = types.find(lower(text.substr(text.find_last_of(": ") + 1)));
  return found != types.end() ? std::optional(found->second) : std::nullopt;
}

std::string chip_preset_of(const ProfiledDevice& device) {
  const auto rule = first_match(profile_patterns().devices, device.name);
  if (!rule || (rule->by_size_alone && (device.cores == 0 || !device.memory.positive()))) return "";
  constexpr double cores_tolerance = 0.05;
  constexpr double memory_tolerance = 0.15;
  for (const std::string& preset : rule->chips) {
    const Chip chip =
        make_machine(with_default_software(load_entries(preset, Side::machine), JobKind::train))
            .chip;
    if (mismatch(real(device.cores), real(chip.cores.count)) < cores_tolerance &&
        mismatch(device.memory.value, memory_capacity(chip).value) < memory_tolerance)
      return preset;
  }
  return "";
}

}  // namespace ridgesim
