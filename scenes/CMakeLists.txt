add_library(spherelab_scenes STATIC)
spherelab_sources(spherelab_scenes ALONE formats/cif_document formats/assemblies_pdb
  COLD settings/ load/toml_writer "formats/(chemfiles_library|dcd|foreign|header_columns|netcdf)"
    "formats/(npy_header|spaced_names|xtc_trr)" select/expression
    "model/(annotation_layout|camera_path|captions|clipping|label|round_numbers)")
set_source_files_properties(formats/cif_document.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)
target_include_directories(spherelab_scenes SYSTEM PRIVATE ${GEMMI_INCLUDE_DIR})
target_link_libraries(spherelab_scenes PUBLIC spherelab_support PRIVATE tomlplusplus::tomlplusplus)
# The linker keeps the first copy of an inline function that it sees. The readers must not get
# those of cold sources, which are barely optimised.
target_link_options(spherelab_scenes INTERFACE LINKER:--whole-archive
  $<TARGET_FILE:spherelab_scenes> $<TARGET_FILE:spherelab_support> LINKER:--no-whole-archive)
