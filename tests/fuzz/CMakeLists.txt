# spherelab-fuzz-FORMAT for each format, and spherelab-fuzz-any, which guesses it from the content.

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "SPHERELAB_FUZZ needs libFuzzer: configure with -DCMAKE_CXX_COMPILER=clang++")
endif()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
foreach(target spherelab_support spherelab_scenes)
  target_compile_options(${target} PUBLIC ${sanitizers} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
target_link_options(spherelab_scenes INTERFACE ${sanitizers})

add_library(spherelab_fuzz OBJECT read_fuzzer.cpp)
target_link_libraries(spherelab_fuzz PUBLIC spherelab_scenes)
foreach(format any csv dcd gro gsd lammps lammps-data mmcif mol2 netcdf npy pdb pdb1 sdf trr xtc xyz)
  add_executable(spherelab-fuzz-${format})
  target_link_libraries(spherelab-fuzz-${format} PRIVATE spherelab_fuzz)
  target_link_options(spherelab-fuzz-${format} PRIVATE -fsanitize=fuzzer)
endforeach()

# Selections, and the rules of --style.
add_executable(spherelab-fuzz-expression expression_fuzzer.cpp)
target_link_libraries(spherelab-fuzz-expression PRIVATE spherelab_scenes)
target_link_options(spherelab-fuzz-expression PRIVATE -fsanitize=fuzzer)
