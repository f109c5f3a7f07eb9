# Two programs that use spherelab as a library: installed, or else from -DSPHERELAB_GIT=URL.

cmake_minimum_required(VERSION 3.22)
project(examples LANGUAGES CXX)

if(SPHERELAB_GIT)
  include(FetchContent)
  FetchContent_Declare(spherelab GIT_REPOSITORY ${SPHERELAB_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(spherelab)
else()
  find_package(spherelab 0.1 REQUIRED)
endif()

add_executable(helix helix.cpp)
target_link_libraries(helix PRIVATE spherelab::spherelab)

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  add_executable(in_situ in_situ.cu)
  target_link_libraries(in_situ PRIVATE spherelab::spherelab)
  set_target_properties(in_situ PROPERTIES CUDA_STANDARD 17)
endif()
