# spherelab_sources(TARGET [GLOB...] [EXCEPT REGEX...] [ALONE REGEX...] [COLD REGEX...]) gives the
# target every .cpp file under this folder, or those that the globs find. Each expression is matched
# against the start of a path.
#
# A unity build compiles them as a few large files, which is much quicker from scratch, because most
# of the time goes into library headers. ALONE sources have options of their own, and stay apart.
# COLD ones have no loop over spheres, pixels or a file's bytes, and are barely optimised there.
function(spherelab_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "EXCEPT;ALONE;COLD")
  set(globs ${given_UNPARSED_ARGUMENTS})
  if(NOT globs)
    set(globs *.cpp)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${globs})
  foreach(pattern IN LISTS given_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "^(${pattern})")
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  if(NOT SPHERELAB_UNITY)
    return()
  endif()

  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(pattern IN LISTS given_ALONE)
    list(FILTER sources EXCLUDE REGEX "^(${pattern})")
  endforeach()
  set(cold "")
  # A build that is not optimised would only read the headers twice.
  if(given_COLD AND CMAKE_BUILD_TYPE STREQUAL "Release")
    list(JOIN given_COLD "|" pattern)
    set(cold ${sources})
    list(FILTER cold INCLUDE REGEX "^(${pattern})")
    list(FILTER sources EXCLUDE REGEX "^(${pattern})")
  endif()
  spherelab_unify(${target} hot "" ${sources})
  spherelab_unify(${target} cold -Og ${cold})
endfunction()

# Puts each source into the first unity file that has none of its file-local names yet.
function(spherelab_unify target kind options)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(source IN LISTS ARGN)
    spherelab_local_names(${source} names)
    foreach(number RANGE 1 99)
      set(group ${kind}${number})
      set(unused ${names})
      list(REMOVE_ITEM unused ${taken_in_${group}})
      if("${unused}" STREQUAL "${names}")
        break()
      endif()
    endforeach()
    list(APPEND taken_in_${group} ${names})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    set_source_files_properties(
      ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS "${options}")
  endforeach()
endfunction()

# The names in a source's unnamed namespace. clang-format starts each declaration at the margin, and
# its name is the last word before a bracket, a colon or an equals sign. Macros are in capitals.
function(spherelab_local_names source result)
  file(READ ${source} text)
  string(REGEX MATCH "\nnamespace {\n.*\n}  // namespace\n" text "${text}")
  string(REGEX REPLACE "\n(namespace|template|static_assert|using [a-z])[^\n]*| final|[][]" "" text "${text}")
  string(REPLACE "::" " " text "${text}")
  string(REGEX MATCHALL "\n[A-Za-z][^\n({=:;]*" heads "${text}")
  list(TRANSFORM heads STRIP)
  list(TRANSFORM heads REPLACE ".*[^A-Za-z0-9_]" "")
  list(FILTER heads INCLUDE REGEX "[a-z]")
  set(${result} "${heads}" PARENT_SCOPE)
endfunction()
