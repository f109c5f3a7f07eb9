cmake_minimum_required(VERSION 3.22)
project(spherelab
  VERSION 0.1.0
  DESCRIPTION "A sphere tracer whose kernel runs through nvcc, PTX or NVRTC with the same bits"
  LANGUAGES CXX)

option(SPHERELAB_CUDA "Build the GPU backends if a CUDA Toolkit is found" ON)
option(SPHERELAB_VIEWER "Build the viewer if GLFW and Dear ImGui are found" ON)
option(SPHERELAB_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPHERELAB_WERROR "Treat compiler warnings as errors" OFF)
set(SPHERELAB_CUDA_ARCHITECTURES "75;80;86;89;90;100;120" CACHE STRING
  "GPU architectures that nvcc builds for, or 'native' for this machine's")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wnon-virtual-dtor
  $<$<BOOL:${SPHERELAB_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  add_compile_options(-Wno-restrict)  # It misfires inside std::string: GCC bug 105329.
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Kernels.cmake)

# Dependencies run one way: app -> backends -> scenes -> kernels.
add_subdirectory(kernels)
add_subdirectory(scenes)
add_subdirectory(backends)
add_subdirectory(app)

if(SPHERELAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/Lint.cmake)
endif()
