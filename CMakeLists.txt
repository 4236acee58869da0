cmake_minimum_required(VERSION 3.22)
project(ridgesim VERSION 0.3.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The same libraries go into the command and the Python module.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# clang-tidy can read neither of these, so `./dev lint` turns both off.
option(RIDGESIM_PCH "Precompile the standard and third-party headers" ON)
option(RIDGESIM_UNITY "Compile each folder of sim/ as one file" ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without these settings ccache keeps nothing that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
  if(RIDGESIM_PCH)
    add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>"
                        "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()
endif()

# Fused multiply-adds would make results depend on the machine that built the simulator.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # False alarms inside Boost.Graph, std::optional and std::string.
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict)
  if(RIDGESIM_UNITY)
    # This one takes the files of a unity build for headers.
    add_compile_options(-Wno-subobject-linkage)
  endif()
endif()

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options regex)
find_package(Ceres 2.0 CONFIG REQUIRED)
find_package(date CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(Lua 5.4 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(NLOPT_LIBRARY NAMES nlopt_cxx nlopt REQUIRED)
find_library(LIBYAML yaml REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

option(RIDGESIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RIDGESIM_FUZZ "Build the fuzzer too, which needs Clang" OFF)
if(RIDGESIM_SANITIZE OR RIDGESIM_FUZZ)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  # At this level GCC has false alarms inside Boost.Graph.
  add_compile_options(-Wno-uninitialized)
endif()
if(RIDGESIM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(sim)

option(RIDGESIM_PYTHON "Build the Python module" OFF)
if(RIDGESIM_PYTHON)
  add_subdirectory(python)
endif()

option(RIDGESIM_TESTS "Build the tests and benchmarks, if Catch2 is installed" ON)
find_package(Catch2 QUIET)
if(RIDGESIM_TESTS AND Catch2_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
