cmake_minimum_required(VERSION 3.22)
project(spherelab
  VERSION 0.2.0
  DESCRIPTION "A sphere tracer whose kernel runs through nvcc, PTX or NVRTC with the same bits"
  LANGUAGES CXX)

# scikit-build-core sets SKBUILD when it builds the wheel, which has to stay small.
if(SKBUILD)
  set(wants_tests OFF)
  set(wants_packing ON)
  set(usual_architectures 75 80 90 100 120)
else()
  set(wants_tests ${PROJECT_IS_TOP_LEVEL})
  set(wants_packing OFF)
  set(usual_architectures 75 80 86 89 90 100 120)
endif()

option(SPHERELAB_CUDA "Build the GPU backends if a CUDA Toolkit is found" ON)
option(SPHERELAB_VIEWER "Build the viewer if GLFW and Dear ImGui are found" ${PROJECT_IS_TOP_LEVEL})
option(SPHERELAB_TESTS "Build the tests" ${wants_tests})
option(SPHERELAB_PACK_GPU_CODE "Compress the built-in PTX and cubins with xz" ${wants_packing})
option(SPHERELAB_UNITY "Compile each target as a few files: quicker from scratch, slower after an edit" ON)
option(SPHERELAB_RECORDING "Build in the kernel that diff replays with; else nvcc compiles it when needed" ON)
option(SPHERELAB_CCACHE "Compile through ccache if it is found" ${PROJECT_IS_TOP_LEVEL})
set(SPHERELAB_SANITIZE "" CACHE STRING "What to give -fsanitize=, such as address,undefined or thread")
option(SPHERELAB_WERROR "Treat compiler warnings as errors" OFF)
set(SPHERELAB_CUDA_ARCHITECTURES "${usual_architectures}" CACHE STRING
  "GPU architectures that nvcc builds for, or 'native' for this machine's")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "spherelab needs g++ 12 or newer, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. Name another with -DCMAKE_CXX_COMPILER, or build in the conda "
    "environment of environment.yml, which needs no root: see docs/installing.md.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)  # In a project that chose none, the cpu backend would crawl.
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# The wheel's programs share one library, so symbols are visible. None is ever interposed.
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_compile_options(-fno-semantic-interposition)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wnon-virtual-dtor
  $<$<BOOL:${SPHERELAB_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  add_compile_options(-Wno-restrict)  # It misfires inside std::string: GCC bug 105329.
endif()

if(SPHERELAB_SANITIZE)
  add_compile_options(-fsanitize=${SPHERELAB_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SPHERELAB_SANITIZE})
  add_compile_definitions(SPHERELAB_SANITIZED)
endif()

include(GNUInstallDirs)
include(cmake/Architectures.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/HostCompiler.cmake)
include(cmake/Kernels.cmake)
include(cmake/Licences.cmake)
include(cmake/Sources.cmake)
if(SPHERELAB_CCACHE)
  include(cmake/Ccache.cmake)
endif()
if(SPHERELAB_HAS_CUDA)
  spherelab_choose_architectures(SPHERELAB_ARCHITECTURES)
  spherelab_choose_host_compiler(SPHERELAB_CUDA_HOST_COMPILER)
  set(SPHERELAB_NVCC_FLAGS -std=c++17 -I${PROJECT_SOURCE_DIR})
  if(SPHERELAB_CUDA_HOST_COMPILER)
    list(APPEND SPHERELAB_NVCC_FLAGS -ccbin=${SPHERELAB_CUDA_HOST_COMPILER})
  endif()
endif()

list(JOIN SPHERELAB_ARCHITECTURES ", " SPHERELAB_ARCHITECTURE_LIST)
set(SPHERELAB_HAS_RECORDING_KERNEL false)
if(SPHERELAB_HAS_CUDA AND SPHERELAB_RECORDING)
  set(SPHERELAB_HAS_RECORDING_KERNEL true)
endif()
configure_file(support/build_config.h.in include/support/build_config.h @ONLY)

# Each may use those before it, but api does not use app.
add_subdirectory(kernels)
add_subdirectory(support)
add_subdirectory(scenes)
add_subdirectory(backends)
add_subdirectory(instruments)
add_subdirectory(app)
add_subdirectory(api)

if(SKBUILD)
  add_subdirectory(python)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
else()
  set_target_properties(spherelab_cli spherelab PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(SPHERELAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/Lint.cmake)
endif()
