# Compiles each target as one file, which is much quicker, because most of the time goes into
# library headers. scripts/lint reads them the same way. Generated sources, and those with options
# of their own, stay apart.
function(spherelab_unify)
  foreach(target IN LISTS ARGN)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^[a-z].*\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP all)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SPHERELAB_UNITY} UNITY_BUILD_MODE GROUP)
  endforeach()
endfunction()
