# Which GPUs nvcc builds for. Architectures are numbers: 90 for sm_90.

# Sets OUT to those that this nvcc knows, oldest first. CUDA 12 also knows some before sm_70, which
# lack __grid_constant__.
function(spherelab_known_architectures out)
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE listed)
  string(REGEX MATCHALL "[0-9]+" known "${listed}")
  list(FILTER known EXCLUDE REGEX "^[1-6][0-9]$")
  list(SORT known COMPARE NATURAL)
  set(${out} ${known} PARENT_SCOPE)
endfunction()

function(spherelab_oldest_architecture out)
  spherelab_known_architectures(known)
  list(GET known 0 oldest)
  set(${out} ${oldest} PARENT_SCOPE)
endfunction()

# Sets OUT to the nearest that nvcc knows for each GPU of this machine, or else to sm_90.
function(spherelab_native_architectures out)
  execute_process(COMMAND ${CUDAToolkit_BIN_DIR}/__nvcc_device_query
    OUTPUT_VARIABLE answer ERROR_QUIET RESULT_VARIABLE failed)
  if(failed)  # Not every packaging of the toolkit has that program.
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
      OUTPUT_VARIABLE answer ERROR_QUIET RESULT_VARIABLE failed)
  endif()
  set(gpus "")
  if(NOT failed)
    string(REPLACE "." "" answer "${answer}")
    string(REGEX MATCHALL "[0-9]+" gpus "${answer}")
  endif()

  spherelab_known_architectures(known)
  list(REVERSE known)
  set(tegras 72 87 88 101 110)  # No other GPU runs their machine code.
  set(native "")
  foreach(gpu IN LISTS gpus)
    foreach(architecture IN LISTS known)
      if(architecture EQUAL gpu OR (architecture LESS gpu AND NOT architecture IN_LIST tegras))
        list(APPEND native ${architecture})
        break()
      endif()
    endforeach()
  endforeach()
  if(NOT native)
    set(native 90)
    message(NOTICE "There is no GPU here that nvcc builds for (the kernel needs sm_70 or newer), so "
      "building for sm_${native}. SPHERELAB_CUDA_ARCHITECTURES names others.")
  endif()
  set(${out} ${native} PARENT_SCOPE)
endfunction()

# Sets OUT to the architectures that were asked for and that this nvcc knows, oldest first.
function(spherelab_choose_architectures out)
  set(wanted ${SPHERELAB_CUDA_ARCHITECTURES})
  if(wanted STREQUAL "native")
    spherelab_native_architectures(wanted)
  endif()
  spherelab_known_architectures(known)
  set(chosen "")
  foreach(architecture IN LISTS wanted)
    if(architecture IN_LIST known)
      list(APPEND chosen ${architecture})
    else()
      message(STATUS "nvcc ${CUDAToolkit_VERSION} does not know sm_${architecture}; leaving it out")
    endif()
  endforeach()
  if(NOT chosen)
    message(FATAL_ERROR "nvcc knows none of SPHERELAB_CUDA_ARCHITECTURES (${wanted})")
  endif()
  list(REMOVE_DUPLICATES chosen)
  list(SORT chosen COMPARE NATURAL)
  set(${out} ${chosen} PARENT_SCOPE)
endfunction()
