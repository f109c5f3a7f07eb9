# What goes into the wheel. The GPU code is most of its size, so the module, the command and the
# viewer share one library that has everything.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})

# Sets OUT to the folder of a package that is installed for the build.
function(spherelab_find_python_package name out)
  execute_process(COMMAND ${Python_EXECUTABLE} -c
    "import importlib.util; print(importlib.util.find_spec('${name}').submodule_search_locations[0])"
    OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${out} ${folder} PARENT_SCOPE)
endfunction()
spherelab_find_python_package(chemfiles chemfiles_folder)
spherelab_find_python_package(nanobind nanobind_folder)
find_package(nanobind CONFIG REQUIRED PATHS ${nanobind_folder}/cmake NO_DEFAULT_PATH)

# The shared libarchive would bring ICU, for formats that are never read.
find_library(SPHERELAB_STATIC_ARCHIVE libarchive.a)
if(SPHERELAB_STATIC_ARCHIVE)
  set(static_archive ${SPHERELAB_STATIC_ARCHIVE} bz2 lzma zstd)
endif()

add_library(spherelab_whole SHARED $<TARGET_OBJECTS:spherelab_api_objects>)
set(parts spherelab_cli spherelab_app spherelab_instruments spherelab_backends)
foreach(part IN LISTS parts)
  list(APPEND archives $<TARGET_FILE:${part}>)
endforeach()
target_link_libraries(spherelab_whole PRIVATE
  -Wl,--whole-archive ${archives} -Wl,--no-whole-archive ${static_archive} ${parts})
# A notebook has a CUDA runtime of its own, so only this project's names are exported.
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: *spherelab*; local: *; };\n")
target_link_options(spherelab_whole PRIVATE LINKER:--as-needed LINKER:--no-undefined
  LINKER:-Bsymbolic-functions LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN spherelab ${sources})
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/api/include)
target_link_libraries(_core PRIVATE spherelab_whole)
get_directory_property(libraries BUILDSYSTEM_TARGETS)
list(FILTER libraries INCLUDE REGEX ^nanobind)
set_property(TARGET ${libraries} APPEND PROPERTY COMPILE_OPTIONS -w)

add_executable(wheel_spherelab $<TARGET_OBJECTS:spherelab_main>)
set_target_properties(wheel_spherelab PROPERTIES OUTPUT_NAME spherelab)
set(programs wheel_spherelab)
if(SPHERELAB_HAS_VIEWER)
  add_executable(wheel_view $<TARGET_OBJECTS:spherelab_window>)
  set_target_properties(wheel_view PROPERTIES OUTPUT_NAME spherelab-view)
  target_link_libraries(wheel_view PRIVATE PkgConfig::imgui glfw OpenGL::GL ${CMAKE_DL_LIBS})
  list(APPEND programs wheel_view)
endif()
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE spherelab_whole fmt::fmt)
endforeach()
set_target_properties(${programs} PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} INSTALL_RPATH $ORIGIN/../lib)
set_target_properties(_core PROPERTIES INSTALL_RPATH $ORIGIN/lib)
set_target_properties(spherelab_whole PROPERTIES INSTALL_RPATH $ORIGIN/spherelab)
# auditwheel follows these to the libraries of a conda environment.
set_target_properties(${programs} spherelab_whole PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

add_custom_target(spherelab_wheel DEPENDS _core ${programs})

set(only_here COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS _core DESTINATION spherelab ${only_here})
install(TARGETS spherelab_whole DESTINATION spherelab/lib ${only_here})
install(TARGETS ${programs} DESTINATION spherelab/bin ${only_here})
install(FILES ${chemfiles_folder}/libchemfiles.so DESTINATION spherelab/lib/spherelab ${only_here})

spherelab_install_licences(spherelab/licences ${only_here})
foreach(package chemfiles nanobind)
  file(GLOB_RECURSE licence ${${package}_folder}-*.dist-info/LICENSE)
  install(FILES ${licence} DESTINATION spherelab/licences RENAME ${package} ${only_here})
endforeach()
