# One library for each folder. tests/check_layers.cmake keeps includes to the same order.
function(ridgesim_layer name)
  cmake_parse_arguments(ARG "" "" "USES;PRIVATE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(ridgesim_${name} STATIC ${sources})
  target_include_directories(ridgesim_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM ARG_USES PREPEND ridgesim_)
  target_link_libraries(ridgesim_${name} PUBLIC ${ARG_USES} Boost::headers fmt::fmt PRIVATE ${ARG_PRIVATE})
endfunction()

ridgesim_layer(base)
ridgesim_layer(machine USES base)
ridgesim_layer(workload USES base)
ridgesim_layer(engine USES base)
ridgesim_layer(kernel USES machine engine)
ridgesim_layer(network USES machine engine)
ridgesim_layer(schedule USES kernel network workload)
ridgesim_layer(analysis USES schedule)
ridgesim_layer(study USES analysis PRIVATE TBB::tbb Eigen3::Eigen)
ridgesim_layer(input USES study PRIVATE yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json ${CSV_LIBRARY})
ridgesim_layer(store USES study PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)
ridgesim_layer(api USES input store PRIVATE nlohmann_json::nlohmann_json TBB::tbb)
target_compile_definitions(ridgesim_api PRIVATE RIDGESIM_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/arch/*.yaml ${PROJECT_SOURCE_DIR}/workloads/*.yaml)
add_custom_command(
  OUTPUT embedded_presets.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=embedded_presets.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_presets.cmake
  DEPENDS ${presets} ${PROJECT_SOURCE_DIR}/cmake/embed_presets.cmake
  COMMENT "Embedding the presets")
target_sources(ridgesim_input PRIVATE embedded_presets.cpp)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(ridgesim ${cli_sources})
target_link_libraries(ridgesim PRIVATE ridgesim_api Boost::program_options)
set_target_properties(ridgesim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(SKBUILD)
  install(TARGETS ridgesim DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS ridgesim)
endif()
