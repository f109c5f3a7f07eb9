add_library(spherelab_scenes STATIC
  builtins/builtins.cpp
  builtins/classic.cpp
  builtins/cornell.cpp
  builtins/crowds.cpp
  builtins/flake.cpp
  builtins/specimens.cpp
  builtins/weekend.cpp
  checked.cpp
  data_file.cpp
  files/byte_stream.cpp
  files/file_series.cpp
  files/input_file.cpp
  files/output_file.cpp
  formats/cif_document.cpp
  formats/columns.cpp
  formats/csv.cpp
  formats/csv_header.cpp
  formats/foreign.cpp
  formats/gro.cpp
  formats/header_columns.cpp
  formats/lammps.cpp
  formats/mmcif.cpp
  formats/npy.cpp
  formats/npy_header.cpp
  formats/npy_plain_rows.cpp
  formats/open_frames.cpp
  formats/pdb.cpp
  formats/text_frames.cpp
  formats/text_row.cpp
  formats/toml.cpp
  formats/toml_writer.cpp
  formats/xyz.cpp
  formats/xyz_comment.cpp
  frame_queue.cpp
  host_memory.cpp
  layout/lights.cpp
  layout/loose.cpp
  load.cpp
  parallel.cpp
  particles/atom_kinds.cpp
  particles/cell.cpp
  particles/elements.cpp
  particles/frame_builder.cpp
  particles/label_list.cpp
  particles/particles.cpp
  particles/trajectory.cpp
  particles/type_labels.cpp
  scene.cpp
  sequence.cpp
  shot/framing.cpp
  shot/orientation.cpp
  shot/projection.cpp
  shot/settings.cpp
  statistics.cpp
  style/cell_outline.cpp
  style/color_map.cpp
  style/palette.cpp
  style/style_settings.cpp
  style/stylist.cpp
  style/stylist_account.cpp
  text/cells.cpp
  text/line_reader.cpp
  text/names.cpp
  text/numbers.cpp
  text/shell.cpp
  text/text_stream.cpp)
set_source_files_properties(formats/cif_document.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)
target_include_directories(spherelab_scenes SYSTEM PRIVATE ${GEMMI_INCLUDE_DIR})
target_link_libraries(spherelab_scenes
  PUBLIC spherelab_kernels fmt::fmt
  PRIVATE TBB::tbb tomlplusplus::tomlplusplus ZLIB::ZLIB)
spherelab_unify(spherelab_scenes)
# The linker keeps the first copy of an inline function that it sees. The readers must not get
# those of cold sources, which are barely optimised.
target_link_options(spherelab_scenes INTERFACE
  LINKER:--whole-archive $<TARGET_FILE:spherelab_scenes> LINKER:--no-whole-archive)
