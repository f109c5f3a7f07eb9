add_library(spherelab_app STATIC
  image/display.cpp
  image/exr.cpp
  image/image_file.cpp
  image/netpbm.cpp
  image/png.cpp
  image/stb.cpp
  image/summary.cpp)
target_include_directories(spherelab_app SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${TINYEXR_INCLUDE_DIR})
target_link_libraries(spherelab_app
  PUBLIC spherelab_backends
  PRIVATE PkgConfig::deflate PkgConfig::xxhash ${TINYEXR_LIBRARY})

add_executable(spherelab
  cli/arguments.cpp
  cli/console.cpp
  cli/help.cpp
  cli/info.cpp
  cli/interrupt.cpp
  cli/kernel.cpp
  cli/main.cpp
  cli/progress_bar.cpp
  cli/render.cpp
  cli/shared_flags.cpp)
target_link_libraries(spherelab PRIVATE spherelab_app cxxopts::cxxopts nlohmann_json::nlohmann_json)
