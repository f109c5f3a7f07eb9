# A plugin backend, built apart from spherelab:
#
#   cmake -S assets/plugins/persistent -B build-plugin && cmake --build build-plugin
#   spherelab diff weekend --plugin build-plugin/persistent.so --backend=cpu,persistent

cmake_minimum_required(VERSION 3.22)
set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "Newer GPUs compile the PTX")
project(persistent LANGUAGES CXX CUDA)

# In spherelab's source, or where it is installed.
find_path(SPHERELAB_INCLUDE_DIR backends/plugin/spherelab_plugin.h REQUIRED PATH_SUFFIXES spherelab
  HINTS ${CMAKE_CURRENT_SOURCE_DIR}/../../.. ${CMAKE_CURRENT_SOURCE_DIR}/../../../../../../include)

add_library(persistent MODULE plugin.cu render.cu record.cu)
target_include_directories(persistent PRIVATE ${SPHERELAB_INCLUDE_DIR})
# Without --fmad=false, nvcc's arithmetic is not strict.
target_compile_options(persistent PRIVATE --fmad=false --maxrregcount=64)
set_target_properties(persistent PROPERTIES
  PREFIX "" CUDA_STANDARD 17 CUDA_VISIBILITY_PRESET hidden CUDA_RUNTIME_LIBRARY Static)
