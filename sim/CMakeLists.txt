# A precompiled header serves only code with the same flags, so all folders link the same basics.
set(basics Boost::headers fmt::fmt Threads::Threads)
if(RIDGESIM_PCH)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(ridgesim_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(ridgesim_precompiled PRIVATE ${basics})
  target_precompile_headers(ridgesim_precompiled PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
endif()

# One library for each folder. tests/check_layers.cmake keeps includes to the same order.
#
# A folder is compiled as one file, which instantiates each template once. The private names of its
# files must therefore differ; a file listed after APART is compiled alone.
function(ridgesim_layer name)
  cmake_parse_arguments(ARG "" "" "USES;PRIVATE;APART" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(ridgesim_${name} STATIC ${sources})
  target_include_directories(ridgesim_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM ARG_USES PREPEND ridgesim_)
  target_link_libraries(ridgesim_${name} PUBLIC ${ARG_USES} ${basics} PRIVATE ${ARG_PRIVATE})
  set_target_properties(ridgesim_${name} PROPERTIES UNITY_BUILD ${RIDGESIM_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  foreach(source IN LISTS ARG_APART)
    set_source_files_properties(${name}/${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  if(RIDGESIM_PCH)
    target_precompile_headers(ridgesim_${name} REUSE_FROM ridgesim_precompiled)
  endif()
endfunction()

ridgesim_layer(base PRIVATE TBB::tbb)
ridgesim_layer(machine USES base)
ridgesim_layer(graph USES base)
ridgesim_layer(engine USES base)
ridgesim_layer(workload USES graph machine)
ridgesim_layer(kernel USES machine engine APART attention_mapper.cpp)
ridgesim_layer(network USES machine engine)
ridgesim_layer(compile USES workload engine APART graphviz.cpp)
ridgesim_layer(execute USES compile kernel network)
ridgesim_layer(serving USES execute)
ridgesim_layer(analysis USES execute)
ridgesim_layer(planning USES serving analysis PRIVATE TBB::tbb)
ridgesim_layer(study USES planning PRIVATE TBB::tbb)
ridgesim_layer(launch USES study)
ridgesim_layer(design USES study PRIVATE TBB::tbb Eigen3::Eigen ${NLOPT_LIBRARY})
ridgesim_layer(drawing USES study)
ridgesim_layer(calibration USES study PRIVATE TBB::tbb Ceres::ceres Eigen3::Eigen)
ridgesim_layer(profile USES calibration)
ridgesim_layer(input USES profile PRIVATE ZLIB::ZLIB yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json Boost::regex date::date
               TBB::tbb ${CSV_LIBRARY} ${LIBYAML} ${LUA_LIBRARIES})
target_include_directories(ridgesim_input SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
ridgesim_layer(store USES study PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)
ridgesim_layer(sweep USES input store design PRIVATE nlohmann_json::nlohmann_json TBB::tbb APART packing.cpp)
ridgesim_layer(reference USES input PRIVATE nlohmann_json::nlohmann_json)
ridgesim_layer(api USES sweep reference launch drawing PRIVATE nlohmann_json::nlohmann_json TBB::tbb Boost::regex)
target_compile_definitions(ridgesim_base PRIVATE RIDGESIM_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/arch/*.yaml ${PROJECT_SOURCE_DIR}/workloads/*.yaml)
add_custom_command(
  OUTPUT embedded_presets.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=embedded_presets.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_presets.cmake
  DEPENDS ${presets} ${PROJECT_SOURCE_DIR}/cmake/embed_presets.cmake
  COMMENT "Embedding the presets")
target_sources(ridgesim_input PRIVATE embedded_presets.cpp)

ridgesim_layer(cli USES api PRIVATE Boost::program_options)
# It is never hot. At -O0, its copies of shared templates would slow the layers that also use them.
target_compile_options(ridgesim_cli PRIVATE -O1)
add_executable(ridgesim $<TARGET_OBJECTS:ridgesim_cli>)
target_link_libraries(ridgesim PRIVATE ridgesim_api Boost::program_options)
set_target_properties(ridgesim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(SKBUILD)
  install(TARGETS ridgesim DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS ridgesim)
endif()
