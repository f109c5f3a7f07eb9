# The one set of flags under which scripts/lint has clang-tidy read every source.

set(flags -xc++ -std=c++20 -Wall -Wextra -I${PROJECT_SOURCE_DIR} -I${PROJECT_BINARY_DIR}/include
  -I${PROJECT_SOURCE_DIR}/api/include
  -DTOML_HEADER_ONLY=0 "-DSPHERELAB_SOURCE_DIR=\"\"")
# At its usual budget the analyzer spends minutes exploring the insides of the libraries.
list(APPEND flags -Xclang -analyzer-config -Xclang max-nodes=20000)
get_target_property(exr_folders OpenEXR::OpenEXRConfig INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(imath_folders Imath::ImathConfig INTERFACE_INCLUDE_DIRECTORIES)
foreach(folder ${STB_INCLUDE_DIR} ${exr_folders} ${imath_folders} ${CUDAToolkit_INCLUDE_DIRS}
    ${imgui_INCLUDE_DIRS} ${IMGUI_BACKENDS_DIR})
  if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    list(APPEND flags -isystem${folder})
  endif()
endforeach()
list(JOIN flags "\n" text)
file(WRITE ${PROJECT_BINARY_DIR}/lint/compile_flags.txt "${text}\n")
