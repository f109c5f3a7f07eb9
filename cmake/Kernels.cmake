# Builds the kernel with nvcc, once for each math mode.

# The register limit of every build of the kernel, unless a variant gives maxregs.
set(SPHERELAB_MAX_REGISTERS 64)

file(GLOB_RECURSE SPHERELAB_KERNEL_FILES CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/kernels/*.h ${PROJECT_SOURCE_DIR}/kernels/*.cu)
list(FILTER SPHERELAB_KERNEL_FILES EXCLUDE REGEX "/kernels/(steps/[^/]*|post/develop.h)$")

set(table ${PROJECT_SOURCE_DIR}/backends/compile/math_modes.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(READ ${table} text)
string(REGEX MATCHALL "  MODE\\([^)]+\\)" SPHERELAB_MATH_ROWS "${text}")

# Sets `mode`, nvcc's `flags` and the output `folder` for a row of that table. ENTRY is `render` or
# `record`.
function(spherelab_read_mode entry row)
  string(REGEX MATCHALL "[a-z]+" cells "${row}")
  list(POP_FRONT cells mode fmad ftz prec_div prec_sqrt)
  set(flags ${SPHERELAB_NVCC_FLAGS} --fmad=${fmad} --ftz=${ftz} --prec-div=${prec_div}
    --prec-sqrt=${prec_sqrt} --maxrregcount=${SPHERELAB_MAX_REGISTERS})
  if(entry STREQUAL "record")
    list(APPEND flags -DSPHERELAB_RECORDS)
  endif()
  if(SPHERELAB_WERROR)
    list(APPEND flags --Werror=all-warnings)
  endif()
  set(mode ${mode} PARENT_SCOPE)
  set(flags ${flags} PARENT_SCOPE)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${entry}-${mode} PARENT_SCOPE)
endfunction()

# Builds every pipeline in every mode. Appends to the list EMBED a NAME=PATH pair for the PTX, cubin
# and ptxas log of each architecture. Those of `render` are also linked into TARGET.
function(spherelab_add_kernel target entry architectures embed)
  set(source ${PROJECT_SOURCE_DIR}/backends/aot/prebuilt_kernels.cu)
  foreach(row IN LISTS SPHERELAB_MATH_ROWS)
    spherelab_read_mode(${entry} "${row}")
    set(object "")
    if(entry STREQUAL "render")
      set(object ${folder}/linked.o)
      target_sources(${target} PRIVATE ${object})
    endif()
    set(outputs ${object})
    foreach(architecture IN LISTS architectures)
      foreach(file sm_${architecture}.ptx sm_${architecture}.cubin sm_${architecture}.log)
        list(APPEND outputs ${folder}/${file})
        if(SPHERELAB_PACK_GPU_CODE AND NOT file MATCHES "log$")
          add_custom_command(OUTPUT ${folder}/${file}.xz COMMAND xz --keep --force ${folder}/${file}
            DEPENDS ${folder}/${file} spherelab_gpu_code COMMENT "Packing ${entry}-${mode}/${file}" VERBATIM)
          string(APPEND file .xz)
        endif()
        list(APPEND ${embed} ${entry}-${mode}/${file}=${folder}/${file})
      endforeach()
    endforeach()

    add_custom_command(OUTPUT ${outputs}
      COMMAND ${CMAKE_COMMAND} -DNVCC=${CUDAToolkit_NVCC_EXECUTABLE} "-DFLAGS=${flags}"
        -DSOURCE=${source} -DOBJECT=${object} -DMODE=${mode}
        "-DARCHITECTURES=${architectures}" -DFOLDER=${folder} -DOBJCOPY=${CMAKE_OBJCOPY}
        -P ${PROJECT_SOURCE_DIR}/cmake/RunNvcc.cmake
      DEPENDS ${source} ${SPHERELAB_KERNEL_FILES} ${PROJECT_SOURCE_DIR}/cmake/RunNvcc.cmake
      COMMENT "Building the ${entry} kernels with math=${mode}"
      VERBATIM)
    target_sources(spherelab_gpu_code PRIVATE ${outputs})
  endforeach()
  set(${embed} ${${embed}} PARENT_SCOPE)
endfunction()

# Likewise for the library that `lto` links. LTO-IR for the oldest architecture links for any newer.
function(spherelab_add_lto_library entry embed)
  spherelab_oldest_architecture(oldest)
  foreach(row IN LISTS SPHERELAB_MATH_ROWS)
    spherelab_read_mode(${entry} "${row}")
    add_custom_command(OUTPUT ${folder}/library.fatbin
      COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
      COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${flags} -DSPHERELAB_LINKED -rdc=true -fatbin
        -Wno-deprecated-gpu-targets -gencode=arch=compute_${oldest},code=lto_${oldest}
        ${PROJECT_SOURCE_DIR}/kernels/pipelines.cu -o ${folder}/library.fatbin
      DEPENDS ${SPHERELAB_KERNEL_FILES}
      COMMENT "Building the LTO library of the ${entry} kernels with math=${mode}"
      VERBATIM)
    target_sources(spherelab_gpu_code PRIVATE ${folder}/library.fatbin)
    list(APPEND ${embed} ${entry}-${mode}/library.fatbin=${folder}/library.fatbin)
  endforeach()
  set(${embed} ${${embed}} PARENT_SCOPE)
endfunction()

# Links SOURCE into TARGET with strict math. Every backend relies on it, nvrtc on any GPU, so it
# also has PTX for the oldest architecture that nvcc knows.
function(spherelab_add_cuda_source target source architectures)
  spherelab_oldest_architecture(oldest)
  set(flags ${SPHERELAB_NVCC_FLAGS} -O2 --fmad=false --compiler-options=-fPIC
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
  target_sources(spherelab_gpu_code PRIVATE ${object})
  target_sources(${target} PRIVATE ${object})
endfunction()
