# spherelab_unify(TARGET [COLD REGEX...]) compiles the target as one file, which is much quicker,
# because most of the time goes into library headers. scripts/lint reads them the same way. Generated
# sources, and those with options of their own, stay apart.
#
# Sources whose paths begin with a COLD expression have no loop over spheres, pixels or a file's
# bytes. They make a second file, which is barely optimised and so compiles in half the time.
function(spherelab_unify target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" COLD)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "^[a-z].*\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP all)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SPHERELAB_UNITY} UNITY_BUILD_MODE GROUP)

  # A build that is not optimised would only read the headers twice.
  if(NOT given_COLD OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  list(JOIN given_COLD "|" cold)
  list(FILTER sources INCLUDE REGEX "^(${cold})")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP cold)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_cold_cxx.cxx
    PROPERTIES COMPILE_OPTIONS -Og)
endfunction()
