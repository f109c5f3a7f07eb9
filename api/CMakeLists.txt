add_library(spherelab_api_objects OBJECT)
spherelab_sources(spherelab_api_objects)
target_include_directories(spherelab_api_objects PRIVATE include)
target_link_libraries(spherelab_api_objects PRIVATE spherelab_instruments)
set_target_properties(spherelab_api_objects PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_library(spherelab_api SHARED)
add_library(spherelab::spherelab ALIAS spherelab_api)
target_include_directories(spherelab_api PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(spherelab_api INTERFACE cxx_std_17)
target_link_libraries(spherelab_api PRIVATE spherelab_api_objects spherelab_instruments)
# A simulation may have a CUDA runtime and an stb of its own, so only the interface is exported.
target_link_options(spherelab_api PRIVATE LINKER:--exclude-libs,ALL)
if(NOT SPHERELAB_SANITIZE)  # Its runtime is in the program.
  target_link_options(spherelab_api PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(spherelab_api PROPERTIES
  OUTPUT_NAME spherelab EXPORT_NAME spherelab VERSION ${PROJECT_VERSION} SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
