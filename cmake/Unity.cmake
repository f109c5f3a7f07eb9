# Compiles each folder of a target as one file, which takes a third of the time, because most of it
# goes into library headers. scripts/lint reads them the same way.
function(spherelab_unify_folders)
  foreach(target IN LISTS ARGN)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^[a-z].*\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER "in_${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SPHERELAB_UNITY} UNITY_BUILD_MODE GROUP)
  endforeach()
endfunction()
