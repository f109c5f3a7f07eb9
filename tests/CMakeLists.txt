find_package(GTest REQUIRED)

add_executable(spherelab-tests
  app/bench_test.cpp
  app/explain_test.cpp
  app/image_read_test.cpp
  app/image_write_test.cpp
  app/metrics_test.cpp
  app/quirky_backend.cpp
  backends/code_cache_test.cpp
  backends/frame_test.cpp
  backends/index_test.cpp
  backends/traits_test.cpp
  backends/variant_test.cpp
  cli/compare_test.cpp
  cli/render_test.cpp
  conformance/index_test.cpp
  conformance/physics_test.cpp
  conformance/precision_test.cpp
  conformance/presenting_test.cpp
  conformance/reference_test.cpp
  conformance/same_bits_test.cpp
  kernels/intersection_test.cpp
  kernels/loose_test.cpp
  kernels/math_test.cpp
  scenes/csv_test.cpp
  scenes/gro_test.cpp
  scenes/lammps_test.cpp
  scenes/mmcif_test.cpp
  scenes/npy_test.cpp
  scenes/open_frames_test.cpp
  scenes/output_file_test.cpp
  scenes/pdb_test.cpp
  scenes/reading.cpp
  scenes/round_trip_test.cpp
  scenes/samples_test.cpp
  scenes/shot_test.cpp
  scenes/toml_test.cpp
  scenes/toml_writer_test.cpp
  scenes/trajectory_test.cpp
  scenes/writing.cpp
  scenes/xyz_test.cpp
  support/program.cpp
  support/rendering.cpp
  support/scratch.cpp
  viewer/model_test.cpp
  viewer/worker_test.cpp)
target_compile_definitions(spherelab-tests PRIVATE SPHERELAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The tests' own code is not worth the time that full optimisation takes.
target_compile_options(spherelab-tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(spherelab-tests SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${TINYEXR_INCLUDE_DIR})
target_link_libraries(spherelab-tests PRIVATE
  spherelab_app GTest::gtest_main nlohmann_json::nlohmann_json ZLIB::ZLIB ${TINYEXR_LIBRARY})
add_dependencies(spherelab-tests spherelab)

if(SPHERELAB_HAS_CUDA)
  target_sources(spherelab-tests PRIVATE
    backends/driver_test.cpp
    backends/fake_driver.cpp
    backends/gpu_code_test.cpp)
  target_link_libraries(spherelab-tests PRIVATE CUDA::toolkit)
endif()

if(SPHERELAB_HAS_VIEWER)
  target_sources(spherelab-tests PRIVATE viewer/window_test.cpp)
  add_dependencies(spherelab-tests spherelab-view)
endif()

add_executable(spherelab-read-bench read_bench/main.cpp scenes/writing.cpp)
target_link_libraries(spherelab-read-bench PRIVATE spherelab_scenes)

option(SPHERELAB_FUZZ "Build fuzzers for the readers, under ASan and UBSan; needs clang" OFF)
if(SPHERELAB_FUZZ)
  add_subdirectory(fuzz)
endif()

include(GoogleTest)
gtest_discover_tests(spherelab-tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
