add_library(spherelab_support STATIC)
spherelab_sources(spherelab_support COLD failure "files/(file_series|json_file|output_file)" process/ report/)
spherelab_embed(spherelab_support embedded_fonts font=${SPHERELAB_FONT})
target_include_directories(spherelab_support PUBLIC ${PROJECT_BINARY_DIR}/include)
target_include_directories(spherelab_support SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(spherelab_support
  PUBLIC spherelab_kernels fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::deflate PkgConfig::xxhash TBB::tbb ZLIB::ZLIB LibArchive::LibArchive
          OpenEXR::OpenEXR Iconv::Iconv ${CMAKE_DL_LIBS})
