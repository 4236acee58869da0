set(test_definitions
    RIDGESIM_BINARY="$<TARGET_FILE:ridgesim>" RIDGESIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(ridgesim_test_support STATIC support/main.cpp support/process.cpp)
target_include_directories(ridgesim_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(ridgesim_test_support PUBLIC ${test_definitions})
target_compile_options(ridgesim_test_support PRIVATE -O0)
target_link_libraries(ridgesim_test_support PUBLIC ridgesim_api Catch2::Catch2 nlohmann_json::nlohmann_json)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(ridgesim_tests ${test_sources})
target_link_libraries(ridgesim_tests PRIVATE ridgesim_test_support)
target_compile_options(ridgesim_tests PRIVATE -O0)
if(RIDGESIM_PCH)
  target_precompile_headers(ridgesim_tests PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp support/catch.hpp
                            <iostream> <random> <nlohmann/json.hpp>)
endif()
add_dependencies(ridgesim_tests ridgesim)

# A test that needs the measurements says so and is reported as skipped when they are absent.
include(Catch)
catch_discover_tests(ridgesim_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")

add_test(NAME "Includes follow the layers"
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/sim -P ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake)

add_executable(ridgesim_bench bench/bench.cpp support/process.cpp)
target_include_directories(ridgesim_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(ridgesim_bench PRIVATE ${test_definitions})
target_link_libraries(ridgesim_bench PRIVATE ridgesim_api)

# The fuzzer's checks also run over its seeds as an ordinary test.
target_sources(ridgesim_tests PRIVATE fuzz/parsers.cpp)
if(RIDGESIM_FUZZ)
  add_executable(ridgesim_fuzz fuzz/main.cpp fuzz/parsers.cpp support/process.cpp)
  target_include_directories(ridgesim_fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(ridgesim_fuzz PRIVATE ${test_definitions})
  target_link_libraries(ridgesim_fuzz PRIVATE ridgesim_api -fsanitize=fuzzer)
endif()
