# The installed tree, the package that find_package reads, and the .deb and tarball.

include(CMakePackageConfigHelpers)

set(programs spherelab)
if(SPHERELAB_HAS_VIEWER)
  list(APPEND programs spherelab-view)
endif()

# It has chemfiles, and in the tarball the other libraries too. As an RPATH, and not a RUNPATH, it
# also serves what they need.
set(bundled ${CMAKE_INSTALL_LIBDIR}/spherelab)
file(RELATIVE_PATH from_programs /${CMAKE_INSTALL_BINDIR} /${bundled})
set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/${from_programs})
set_target_properties(spherelab_api PROPERTIES INSTALL_RPATH $ORIGIN/spherelab)
set_property(TARGET ${programs} spherelab_api APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

install(TARGETS ${programs} RUNTIME_DEPENDENCY_SET libraries)
install(TARGETS spherelab_api EXPORT spherelab)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${bundled} COMPONENT bundled EXCLUDE_FROM_ALL
  PRE_INCLUDE_REGEXES "^lib(deflate|fmt|gemmi|glfw|stb|tbb|tomlplusplus|xxhash|OpenEXR|Iex|IlmThread|Imath)"
    "^lib(archive|acl|bz2|icu|lz4|lzma|nettle|xml2|zstd)"
  PRE_EXCLUDE_REGEXES ".")

# scripts/fetch-chemfiles puts these there. The library is opened at run time.
set(fetched ${PROJECT_BINARY_DIR}/lib/spherelab)
install(FILES ${fetched}/libchemfiles.so DESTINATION ${bundled} OPTIONAL)
install(FILES ${fetched}/chemfiles-licence DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME chemfiles OPTIONAL)

spherelab_install_licences(${CMAKE_INSTALL_DOCDIR}/licences)

# Headers for the library, and for users' kernels and plugins.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/spherelab)
install(FILES api/include/spherelab/spherelab.h DESTINATION ${headers})
install(DIRECTORY kernels DESTINATION ${headers} PATTERN CMakeLists.txt EXCLUDE)
install(FILES backends/plugin/spherelab_plugin.h DESTINATION ${headers}/backends/plugin)
install(DIRECTORY assets docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CONTRIBUTING.md LICENSE environment.yml DESTINATION ${CMAKE_INSTALL_DOCDIR})

# What the manual links to.
foreach(file api/include/spherelab/spherelab.h backends/compile/nvrtc_prelude.h
    backends/plugin/spherelab_plugin.h kernels/params_layout.h kernels/shader.h scripts/setup.sh)
  cmake_path(GET file PARENT_PATH folder)
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder})
endforeach()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/spherelab)
install(EXPORT spherelab NAMESPACE spherelab:: FILE spherelab-config.cmake DESTINATION ${package})
write_basic_package_version_file(spherelab-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/spherelab-config-version.cmake DESTINATION ${package})

# Installs what `spherelab ARGN` prints as `path`.
function(spherelab_install_output path)
  set(made ${PROJECT_BINARY_DIR}/generated/${path})
  cmake_path(GET made PARENT_PATH made_folder)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${made_folder})
  add_custom_command(OUTPUT ${made} COMMAND spherelab ${ARGN} > ${made} DEPENDS spherelab VERBATIM)
  target_sources(spherelab_manuals PRIVATE ${made})
  install(FILES ${made} DESTINATION ${folder})
endfunction()
add_custom_target(spherelab_manuals ALL)
spherelab_install_output(${CMAKE_INSTALL_MANDIR}/man1/spherelab.1 --man-page)
spherelab_install_output(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/spherelab --completion bash)
spherelab_install_output(${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_spherelab --completion zsh)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The spherelab authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It renders scenes, molecules and particle trajectories, on an NVIDIA GPU or the CPU.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackByGenerator.cmake)
file(CONFIGURE OUTPUT ${CPACK_PROJECT_CONFIG_FILE} @ONLY CONTENT [[
if("@SPHERELAB_CUDA_ARCHITECTURES@" STREQUAL "native")
  message(WARNING "This build is for one machine's GPU. Run scripts/test to build for all of them.")
endif()
if(NOT EXISTS "@fetched@/libchemfiles.so")
  message(WARNING "The package will lack chemfiles. scripts/fetch-chemfiles puts it in build/lib/spherelab.")
endif()
if(CPACK_GENERATOR STREQUAL "TGZ")
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "@PROJECT_BINARY_DIR@;spherelab;bundled;/")
endif()
]])
include(CPack)
