# One nvcc run, for cmake/Kernels.cmake. It gives the object that `aot` links. Its intermediate
# files are kept, so that `ptx` loads, and `spherelab kernel` shows, the very code that is linked.

set(work ${FOLDER}/work)
file(REMOVE_RECURSE ${work})
file(MAKE_DIRECTORY ${work})

set(targets "")
foreach(architecture IN LISTS ARCHITECTURES)
  list(APPEND targets -gencode=arch=compute_${architecture},code=sm_${architecture})
endforeach()
list(GET ARCHITECTURES -1 newest)
list(APPEND targets -gencode=arch=compute_${newest},code=compute_${newest})

execute_process(
  COMMAND ${NVCC} ${FLAGS} ${targets} --keep --keep-dir=${work} --compiler-options=-fPIC
    --ptxas-options=--verbose,--warn-on-double-precision-use -c ${SOURCE} -o ${work}/kernel.o
  OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE failed)
if(failed)
  message(NOTICE "${log}")
  message(FATAL_ERROR "nvcc failed")
elseif(log MATCHES "warning")
  message(NOTICE "${log}")
endif()

# Every mode defines the same names. Changing them on the host side alone, after compiling, keeps
# the device code the same as in a module.
set(handle spherelab_${ENTRY}_${MODE})
execute_process(
  COMMAND ${OBJCOPY} --redefine-sym spherelab_render=${handle} --wildcard
    --localize-symbol=*device_stub* --localize-symbol=spherelab_params_version
    --localize-symbol=spherelab_shares_pixels
    ${work}/kernel.o ${FOLDER}/linked.o
  COMMAND_ERROR_IS_FATAL ANY)

list(LENGTH ARCHITECTURES count)
foreach(architecture IN LISTS ARCHITECTURES)
  foreach(extension ptx cubin)
    # nvcc names the architecture in these only when there are several.
    if(count EQUAL 1)
      file(GLOB made ${work}/*.${extension})
    else()
      file(GLOB made ${work}/*_${architecture}.${extension})
    endif()
    file(RENAME ${made} ${FOLDER}/sm_${architecture}.${extension})
  endforeach()
  string(REGEX MATCH "for 'sm_${architecture}'\n([^\n]*\n[^\n]*\n[^\n]*\n)" report "${log}")
  file(WRITE ${FOLDER}/sm_${architecture}.log "${CMAKE_MATCH_1}")
endforeach()
file(REMOVE_RECURSE ${work})
