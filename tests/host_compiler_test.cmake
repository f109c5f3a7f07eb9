# Tries cmake/HostCompiler.cmake on an nvcc that accepts only g++-12. Both are made in FOLDER.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../cmake/HostCompiler.cmake)
set(CUDAToolkit_NVCC_EXECUTABLE ${FOLDER}/nvcc)
if(CHOOSE)
  spherelab_choose_host_compiler(chosen)
  message(NOTICE "chose ${chosen}.")
  return()
endif()

foreach(name nvcc g++-12 g++-15)
  file(WRITE ${FOLDER}/${name}
    "#!/bin/sh\n[ \"$1\" = '-ccbin=${FOLDER}/g++-12' ] || { echo unsupported GNU version >&2; exit 1; }\n")
  file(CHMOD ${FOLDER}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()

# A refusal ends CMake, so each case has a process of its own. ARGN goes to it.
function(expect variable pattern)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env PATH=${FOLDER} CUDAHOSTCXX=${variable}
    ${CMAKE_COMMAND} -DCHOOSE=ON -DFOLDER=${FOLDER} ${ARGN} -P ${CMAKE_CURRENT_LIST_FILE}
    ERROR_VARIABLE said)
  if(NOT said MATCHES "${pattern}")
    message(SEND_ERROR "CUDAHOSTCXX=${variable} ${ARGN} gave: ${said}")
  endif()
endfunction()

set(accepted "^chose /.*-12\\.")
expect(g++-12 ${accepted})
expect(${FOLDER}/g++-12 ${accepted})
expect(g++-15 ${accepted} -DCMAKE_CUDA_HOST_COMPILER=g++-12)
expect("" ${accepted} -Dchosen=${FOLDER}/g++-12)
expect("" "unsupported GNU version.*Set CUDAHOSTCXX")
expect(g++-15 "unsupported GNU version.*Set CUDAHOSTCXX")
expect(g++-99 "There is no g..-99")
