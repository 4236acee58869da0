find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
pybind11_add_module(_core NO_EXTRAS ${bindings})
set_target_properties(_core PROPERTIES UNITY_BUILD ${RIDGESIM_UNITY})
target_link_libraries(_core PRIVATE ridgesim_api)
if(SKBUILD)
  install(TARGETS _core DESTINATION ridgesim)
else()
  # In a checkout, the package is used where it stands.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/ridgesim)
endif()
