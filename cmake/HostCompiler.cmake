# The compiler that nvcc uses for host code. Each nvcc refuses a g++ that is newer than it knows.

# Sets OUT to the path of the one that CMAKE_CUDA_HOST_COMPILER or $CUDAHOSTCXX names, as CMake's
# own CUDA support would, or to nothing for nvcc's default. Fails unless nvcc accepts it.
function(spherelab_choose_host_compiler out)
  set(named "${CMAKE_CUDA_HOST_COMPILER}")
  if(NOT named)
    set(named "$ENV{CUDAHOSTCXX}")
  endif()
  if(NOT named)
    set(named "${${out}}")  # That of the last run, which may have had another environment.
  endif()
  set(compiler "")
  set(flag "")
  if(named)
    find_program(named_program "${named}" NO_CACHE)
    if(NOT named_program)
      message(FATAL_ERROR "There is no ${named}, which is to be nvcc's host compiler. "
        "Set CUDAHOSTCXX to one that is installed.")
    endif()
    set(compiler ${named_program})
    set(flag -ccbin=${compiler})
  endif()

  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${flag} -E -x cu /dev/null
    OUTPUT_QUIET ERROR_VARIABLE reason RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "nvcc ${CUDAToolkit_VERSION} does not work with its host compiler:\n${reason}"
      "Set CUDAHOSTCXX to one that it accepts, such as g++-12, or build in the conda environment "
      "of environment.yml. -DSPHERELAB_CUDA=OFF builds only the cpu backend.")
  endif()
  set(${out} "${compiler}" CACHE INTERNAL "")
endfunction()
