# Compiles through ccache, if it is installed and no other launcher was asked for.

find_program(SPHERELAB_CCACHE_PROGRAM ccache)
if(SPHERELAB_CCACHE_PROGRAM AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # Where it cannot write its folder, it fails instead of compiling.
  set(trial ${PROJECT_BINARY_DIR}/CMakeFiles/ccache_trial.cpp)
  file(WRITE ${trial} "int trial;\n")
  execute_process(COMMAND ${SPHERELAB_CCACHE_PROGRAM} ${CMAKE_CXX_COMPILER} -c ${trial} -o ${trial}.o
    RESULT_VARIABLE failed ERROR_VARIABLE reason)
  if(failed)
    message(NOTICE "Building without ccache, which does not work here: ${reason}")
  else()
    set(CMAKE_CXX_COMPILER_LAUNCHER ${SPHERELAB_CCACHE_PROGRAM})
  endif()
endif()
