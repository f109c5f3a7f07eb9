add_library(spherelab_scenes STATIC
  builtins/builtins.cpp
  builtins/classic.cpp
  builtins/cornell.cpp
  builtins/crowds.cpp
  builtins/flake.cpp
  builtins/weekend.cpp
  checked.cpp
  files/input_file.cpp
  files/output_file.cpp
  formats/csv.cpp
  formats/csv_columns.cpp
  formats/csv_table.cpp
  formats/particle_style.cpp
  formats/toml.cpp
  formats/toml_writer.cpp
  host_memory.cpp
  layout/lights.cpp
  layout/loose.cpp
  load.cpp
  parallel.cpp
  scene.cpp
  shot/framing.cpp
  shot/projection.cpp
  shot/settings.cpp
  statistics.cpp
  text/cells.cpp
  text/line_reader.cpp
  text/names.cpp
  text/numbers.cpp)
target_link_libraries(spherelab_scenes
  PUBLIC spherelab_kernels fmt::fmt
  PRIVATE TBB::tbb tomlplusplus::tomlplusplus)
