find_package(GTest REQUIRED)

set(unbuilt fuzz/ plugins/ read_bench/ sanitize/)
if(NOT SPHERELAB_HAS_CUDA)
  list(APPEND unbuilt "backends/(driver|fake_driver|gpu|oldest_toolkit|pipeline)" "cli/(inspect|headers|link|toolkit|user_code)")
endif()
if(NOT SPHERELAB_HAS_VIEWER)
  list(APPEND unbuilt viewer/.*window)
endif()
set(optimised "")
if(SPHERELAB_SANITIZE MATCHES address)
  # Their brute force would take minutes.
  set(optimised backends/accel_test.cpp backends/tiling_test.cpp kernels/loose_test.cpp)
  set_source_files_properties(${optimised} PROPERTIES COMPILE_OPTIONS -O1)
endif()
add_executable(spherelab-tests)
spherelab_sources(spherelab-tests EXCEPT ${unbuilt} ALONE ${optimised})
target_compile_definitions(spherelab-tests PRIVATE SPHERELAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The tests' own code is not worth the time that full optimisation takes.
target_compile_options(spherelab-tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(spherelab-tests SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(spherelab-tests PRIVATE
  spherelab_app spherelab_api GTest::gtest_main PkgConfig::xxhash ZLIB::ZLIB OpenEXR::OpenEXR
  LibArchive::LibArchive)
add_dependencies(spherelab-tests spherelab)

if(SPHERELAB_SANITIZE STREQUAL "thread")
  get_target_property(sources spherelab_support SOURCES)
  list(TRANSFORM sources REPLACE "^parallel.cpp$" ${CMAKE_CURRENT_SOURCE_DIR}/sanitize/plain_threads.cpp)
  set_target_properties(spherelab_support PROPERTIES SOURCES "${sources}")
endif()

add_library(serial MODULE plugins/host_plugin.cpp)
add_library(old_linker MODULE plugins/old_linker.cpp)
target_link_libraries(serial PRIVATE spherelab_kernels)
set_target_properties(serial old_linker PROPERTIES
  PREFIX "" CXX_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(spherelab-tests serial old_linker)

# With SPHERELAB_PLUGINS, the conformance suite also runs on those backends.
function(spherelab_test_plugin name path)
  add_test(NAME Conformance/${name} COMMAND spherelab-tests --gtest_filter=On/*/${name})
  set_tests_properties(Conformance/${name} PROPERTIES ENVIRONMENT SPHERELAB_PLUGINS=${path}
    FAIL_REGULAR_EXPRESSION "Running 0 tests" SKIP_REGULAR_EXPRESSION "PASSED  . 0 tests")
endfunction()
spherelab_test_plugin(serial ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/serial.so)

if(SPHERELAB_HAS_CUDA)
  include(ExternalProject)
  list(GET SPHERELAB_ARCHITECTURES 0 oldest)
  set(compilers -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
  if(SPHERELAB_CUDA_HOST_COMPILER)
    list(APPEND compilers -DCMAKE_CUDA_HOST_COMPILER=${SPHERELAB_CUDA_HOST_COMPILER})
  endif()
  ExternalProject_Add(persistent SOURCE_DIR ${PROJECT_SOURCE_DIR}/assets/plugins/persistent
    CMAKE_ARGS -DCMAKE_CUDA_COMPILER=${CUDAToolkit_NVCC_EXECUTABLE} -DCMAKE_CUDA_ARCHITECTURES=${oldest}
      ${compilers}
      -DCMAKE_LIBRARY_OUTPUT_DIRECTORY=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    BUILD_ALWAYS ON INSTALL_COMMAND "")
  spherelab_test_plugin(persistent ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/persistent.so)

  target_link_libraries(spherelab-tests PRIVATE CUDA::toolkit)
endif()

if(SPHERELAB_HAS_VIEWER)
  add_dependencies(spherelab-tests spherelab-view)
endif()

add_test(NAME Build.ChoosesThisMachinesArchitectures
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/toolkit
    -P ${CMAKE_CURRENT_SOURCE_DIR}/architectures_test.cmake)

add_test(NAME Build.ChoosesNvccsHostCompiler
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/host_compiler
    -P ${CMAKE_CURRENT_SOURCE_DIR}/host_compiler_test.cmake)
add_test(NAME Build.ScriptsSuitTheSystem COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/setup_test.sh)

add_executable(spherelab-read-bench read_bench/main.cpp scenes/writing.cpp)
target_link_libraries(spherelab-read-bench PRIVATE spherelab_scenes)

option(SPHERELAB_FUZZ "Build fuzzers for the readers, under ASan and UBSan; needs clang" OFF)
if(SPHERELAB_FUZZ)
  add_subdirectory(fuzz)
endif()

include(GoogleTest)
function(spherelab_discover_tests filter)
  gtest_discover_tests(spherelab-tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
    TEST_FILTER ${filter} PROPERTIES TIMEOUT 300 ${ARGN})
endfunction()

# These need the whole GPU. They keep their order because a kernel's fault can make the driver
# stall windows that open later: see docs/troubleshooting.md.
set(in_turn
  Soak.TenThousandFramesAndTwoHundredReloadsGrowNoMemory
  ViewerOnAGpu.StartsEveryDefaultVariantWithNothingCached
  ViewerOnAGpu.ReloadsAKernelAndKeepsTheOldOneIfItDoesNotCompile
  ViewerOnAGpu.SurvivesAReloadedKernelThatFaultsOrHangs
  Faulting.AFaultOrATimeoutLeavesNoPictureAndSparesOtherVariants)
set(after "")
foreach(test IN LISTS in_turn)
  spherelab_discover_tests(${test} RUN_SERIAL ON ${after})
  set(after DEPENDS ${test})
endforeach()
list(JOIN in_turn : serial)
spherelab_discover_tests(-${serial} ENVIRONMENT SPHERELAB_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
