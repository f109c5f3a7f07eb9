# Builds the kernel with nvcc, once for each math mode.

# The register limit of every build of the kernel, unless a variant gives maxregs.
set(SPHERELAB_MAX_REGISTERS 64)

file(GLOB_RECURSE SPHERELAB_KERNEL_FILES CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/kernels/*.h ${PROJECT_SOURCE_DIR}/kernels/*.cu)
list(FILTER SPHERELAB_KERNEL_FILES EXCLUDE REGEX "/kernels/(steps/[^/]*|post/develop.h)$")

# Sets OUT to the architectures that were asked for and that this nvcc knows, oldest first.
function(spherelab_choose_architectures out)
  set(wanted ${SPHERELAB_CUDA_ARCHITECTURES})
  if(wanted STREQUAL "native")
    execute_process(COMMAND ${CUDAToolkit_BIN_DIR}/__nvcc_device_query
      OUTPUT_VARIABLE found ERROR_QUIET RESULT_VARIABLE failed)
    string(REGEX MATCH "^[0-9]+" wanted "${found}")
    if(failed OR NOT wanted)
      set(wanted 90)
      message(STATUS "There is no GPU to build for, so building for sm_${wanted}")
    endif()
  endif()
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE known)
  set(chosen "")
  foreach(architecture IN LISTS wanted)
    if(known MATCHES "sm_${architecture}(\n|$)")
      list(APPEND chosen ${architecture})
    else()
      message(STATUS "nvcc ${CUDAToolkit_VERSION} does not know sm_${architecture}; leaving it out")
    endif()
  endforeach()
  if(NOT chosen)
    message(FATAL_ERROR "nvcc knows none of SPHERELAB_CUDA_ARCHITECTURES (${wanted})")
  endif()
  list(SORT chosen COMPARE NATURAL)
  set(${out} ${chosen} PARENT_SCOPE)
endfunction()

# CUDA 12 also knows some before sm_70, which lack __grid_constant__.
function(spherelab_oldest_architecture out)
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-arch OUTPUT_VARIABLE known)
  string(REGEX MATCH "compute_([7-9][0-9]|[0-9][0-9][0-9])" oldest "${known}")
  set(${out} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

# Links kernels/ENTRY.cu into TARGET in every mode. Appends to the list EMBED a NAME=PATH pair for
# the PTX, cubin and ptxas log of each architecture, and for the library that `lto` links.
function(spherelab_add_kernel target entry architectures embed)
  set(table ${PROJECT_SOURCE_DIR}/backends/math_modes.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  spherelab_oldest_architecture(oldest)
  file(READ ${table} text)
  string(REGEX MATCHALL "  MODE\\([^)]+\\)" rows "${text}")

  foreach(row IN LISTS rows)
    string(REGEX MATCHALL "[a-z]+" cells "${row}")
    list(POP_FRONT cells mode fmad ftz prec_div prec_sqrt)
    set(flags -std=c++17 -I${PROJECT_SOURCE_DIR} --fmad=${fmad} --ftz=${ftz} --prec-div=${prec_div}
      --prec-sqrt=${prec_sqrt} --maxrregcount=${SPHERELAB_MAX_REGISTERS})
    if(SPHERELAB_WERROR)
      list(APPEND flags --Werror=all-warnings)
    endif()

    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${entry}-${mode})
    set(outputs ${folder}/linked.o)
    foreach(architecture IN LISTS architectures)
      foreach(file sm_${architecture}.ptx sm_${architecture}.cubin sm_${architecture}.log)
        list(APPEND outputs ${folder}/${file})
        list(APPEND ${embed} ${entry}-${mode}/${file}=${folder}/${file})
      endforeach()
    endforeach()

    add_custom_command(OUTPUT ${outputs}
      COMMAND ${CMAKE_COMMAND} -DNVCC=${CUDAToolkit_NVCC_EXECUTABLE} "-DFLAGS=${flags}"
        -DSOURCE=${PROJECT_SOURCE_DIR}/kernels/${entry}.cu -DENTRY=${entry} -DMODE=${mode}
        "-DARCHITECTURES=${architectures}" -DFOLDER=${folder} -DOBJCOPY=${CMAKE_OBJCOPY}
        -P ${PROJECT_SOURCE_DIR}/cmake/RunNvcc.cmake
      DEPENDS ${SPHERELAB_KERNEL_FILES} ${PROJECT_SOURCE_DIR}/cmake/RunNvcc.cmake
      COMMENT "Building kernels/${entry}.cu with math=${mode}"
      VERBATIM)
    target_sources(${target} PRIVATE ${folder}/linked.o)

    # LTO-IR for the oldest architecture links for any newer one.
    add_custom_command(OUTPUT ${folder}/library.fatbin
      COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
      COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${flags} -DSPHERELAB_LINKED -rdc=true -fatbin
        -Wno-deprecated-gpu-targets -gencode=arch=compute_${oldest},code=lto_${oldest}
        ${PROJECT_SOURCE_DIR}/kernels/${entry}.cu -o ${folder}/library.fatbin
      DEPENDS ${SPHERELAB_KERNEL_FILES}
      COMMENT "Building the LTO library of kernels/${entry}.cu with math=${mode}"
      VERBATIM)
    list(APPEND ${embed} ${entry}-${mode}/library.fatbin=${folder}/library.fatbin)
  endforeach()
  set(${embed} ${${embed}} PARENT_SCOPE)
endfunction()

# Links SOURCE into TARGET with strict math. Every backend relies on it, nvrtc on any GPU, so it
# also has PTX for the oldest architecture that nvcc knows.
function(spherelab_add_cuda_source target source architectures)
  spherelab_oldest_architecture(oldest)
  set(flags -std=c++17 -O2 -I${PROJECT_SOURCE_DIR} --fmad=false --compiler-options=-fPIC
    -Wno-deprecated-gpu-targets -gencode=arch=compute_${oldest},code=compute_${oldest})
  foreach(architecture IN LISTS architectures)
    list(APPEND flags -gencode=arch=compute_${architecture},code=sm_${architecture})
  endforeach()
  if(SPHERELAB_WERROR)
    list(APPEND flags --Werror=all-warnings)
  endif()
  cmake_path(GET source STEM stem)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${stem}.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${flags} -MD -MF ${object}.d
      -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${object}
    DEPENDS ${source}
    DEPFILE ${object}.d
    COMMENT "Building ${source}"
    VERBATIM)
  target_sources(${target} PRIVATE ${object})
endfunction()
