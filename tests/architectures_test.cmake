# Tries cmake/Architectures.cmake on a toolkit of shell scripts, which it makes in FOLDER.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../cmake/Architectures.cmake)

function(write_program name body)
  file(WRITE ${FOLDER}/${name} "#!/bin/sh\n${body}\n")
  file(CHMOD ${FOLDER}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

function(expect asked query smi expected)
  write_program(__nvcc_device_query "${query}")
  write_program(nvidia-smi "${smi}")
  set(SPHERELAB_CUDA_ARCHITECTURES ${asked})
  spherelab_choose_architectures(chosen)
  if(NOT chosen STREQUAL expected)
    message(SEND_ERROR "'${asked}' with '${query}' and '${smi}' gave ${chosen}, not ${expected}")
  endif()
endfunction()

set(CUDAToolkit_BIN_DIR ${FOLDER})
set(CUDAToolkit_NVCC_EXECUTABLE ${FOLDER}/nvcc)
set(ENV{PATH} ${FOLDER})
write_program(nvcc "printf 'sm_%s\\n' 61 75 86 87 100 101 90")

expect("100;75;120" "echo 86" "" "75;100")
expect(native "echo 86" "echo 7.5" 86)
expect(native "echo 100,86,86" "" "86;100")
expect(native "exit 1" "echo 7.5" 75)
expect(native "echo 120" "" 100)  # Newer than nvcc.
expect(native "echo 87" "" 87)
expect(native "echo 89,103" "" "86;100")  # Not the Tegras before them.
expect(native "echo 61" "" 90)  # Too old for the kernel.
expect(native "echo error 100 && exit 1" "echo 0 devices && exit 6" 90)
