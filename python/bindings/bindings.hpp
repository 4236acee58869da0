#pragma once

#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/json.hpp"
#include "api/store.hpp"
#include "api/study.hpp"

/// Thin wrappers of sim/api. Results cross as the command line's JSON, so the two cannot differ.
namespace ridgesim {

namespace py = pybind11;
using Unlocked = py::call_guard<py::gil_scoped_release>;
using Texts = std::vector<std::string>;
using Tick = std::function<void()>;

template <NamedEnum E>
E chosen(const char* key, const std::string& word) {
  E value{};
  FieldTable table;
  Fields(table).choice(key, value, "").set(word);
  return value;
}

/// Works on another thread, while this one ticks and looks for Ctrl-C. Call it without the GIL.
template <class Work>
auto patiently(const Tick& tick, const Work& work) {
  std::optional<decltype(work())> result;
  api::supervise([&] { result = work(); },
                 [&] {
                   const py::gil_scoped_acquire locked;
                   if (PyErr_CheckSignals() != 0) throw py::error_already_set();
                   tick();
                 });
  return std::move(*result);
}

void bind_descriptions(py::module_& m);
void bind_runs(py::module_& m);
void bind_serving(py::module_& m);
void bind_profiles(py::module_& m);
void bind_sweeps(py::module_& m);
void bind_designs(py::module_& m);
void bind_measurements(py::module_& m);
void bind_store(py::module_& m);
void bind_words(py::module_& m);

}  // namespace ridgesim
