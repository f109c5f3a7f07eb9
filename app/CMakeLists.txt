add_library(spherelab_app STATIC
  bench/baseline.cpp
  bench/cold_start.cpp
  bench/measure.cpp
  bench/report.cpp
  bench/report_data.cpp
  bench/report_text.cpp
  bench/scene_bench.cpp
  bench/statistics.cpp
  bench/sweep.cpp
  compare/builds.cpp
  compare/causes.cpp
  compare/diff.cpp
  compare/diff_json.cpp
  compare/diff_text.cpp
  compare/metrics.cpp
  compare/overlay_image.cpp
  compare/replay.cpp
  compare/rig.cpp
  failure.cpp
  image/display.cpp
  image/draw.cpp
  image/exr.cpp
  image/image_file.cpp
  image/netpbm.cpp
  image/png.cpp
  image/stb.cpp
  image/summary.cpp
  process/child.cpp
  report/table.cpp)
target_include_directories(spherelab_app SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${TINYEXR_INCLUDE_DIR})
target_link_libraries(spherelab_app
  PUBLIC spherelab_backends
  PRIVATE PkgConfig::deflate PkgConfig::xxhash nlohmann_json::nlohmann_json ${TINYEXR_LIBRARY})

add_executable(spherelab
  cli/arguments.cpp
  cli/bench.cpp
  cli/console.cpp
  cli/diff.cpp
  cli/help.cpp
  cli/info.cpp
  cli/interrupt.cpp
  cli/kernel.cpp
  cli/main.cpp
  cli/progress_bar.cpp
  cli/render.cpp
  cli/shared_flags.cpp)
target_link_libraries(spherelab PRIVATE spherelab_app cxxopts::cxxopts nlohmann_json::nlohmann_json)
