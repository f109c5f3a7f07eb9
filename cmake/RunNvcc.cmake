# One nvcc run, for cmake/Kernels.cmake. It gives the OBJECT that `aot` links, if one is named. Its
# intermediate files are kept, so that `ptx` loads, and `spherelab kernel` shows, that very code.

set(work ${FOLDER}/work)
file(REMOVE_RECURSE ${work})
file(MAKE_DIRECTORY ${work})

set(targets "")
foreach(architecture IN LISTS ARCHITECTURES)
  list(APPEND targets -gencode=arch=compute_${architecture},code=sm_${architecture})
endforeach()
list(GET ARCHITECTURES -1 newest)
list(APPEND targets -gencode=arch=compute_${newest},code=compute_${newest})
set(product -fatbin -o ${work}/kernels.fatbin)
if(OBJECT)
  set(product -c -o ${work}/kernels.o)
endif()

execute_process(
  COMMAND ${NVCC} ${FLAGS} ${targets} --keep --keep-dir=${work} --compiler-options=-fPIC
    --ptxas-options=--verbose,--warn-on-double-precision-use ${SOURCE} ${product}
  OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE failed)
if(failed)
  message(NOTICE "${log}")
  message(FATAL_ERROR "nvcc failed")
elseif(log MATCHES "warning")
  message(NOTICE "${log}")
endif()

# Every mode defines the same names. Changing them on the host side alone, after compiling, keeps
# the device code the same as in a module.
if(OBJECT)
  execute_process(
    COMMAND ${OBJCOPY} --redefine-sym spherelab_find_entry=spherelab_find_entry_${MODE} --wildcard
      --localize-symbol=*spherelab_render_* --localize-symbol=spherelab_params_version
      --localize-symbol=spherelab_shares_pixels
      ${work}/kernels.o ${OBJECT}
    COMMAND_ERROR_IS_FATAL ANY)
endif()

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
  string(REGEX MATCHALL "for 'sm_${architecture}'\n[^\n]*\n[^\n]*\n[^\n]*\n" reports "${log}")
  list(TRANSFORM reports REPLACE "for 'sm_${architecture}'\n" "")
  file(WRITE ${FOLDER}/sm_${architecture}.log ${reports})
endforeach()
file(REMOVE_RECURSE ${work})
