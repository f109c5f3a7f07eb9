if(SPHERELAB_HAS_CUDA)
  set(unbuilt registry/absent_)
else()
  set(unbuilt aot/ ptx/ nvrtc/ lto/ gpu/ device/cuda/ registry/cuda_ "compile/(jit_link|nvrtc|prebuilt|toolchain)")
endif()
add_library(spherelab_backends STATIC)
spherelab_sources(spherelab_backends EXCEPT ${unbuilt} ALONE cpu/cpu_kernel
  COLD aot/ ptx/ nvrtc/ lto/ code/ compile/ launch/ gpu/module plugin/ registry/
    "session/(adaptive|batch|display|estimate|film|finisher|frame|oidn|picture|recorded|session)")
target_link_libraries(spherelab_backends PUBLIC spherelab_scenes
  PRIVATE tomlplusplus::tomlplusplus PkgConfig::lz4 PkgConfig::xxhash PkgConfig::zstd TBB::tbb ${CMAKE_DL_LIBS})

set(embedded "")
file(GLOB preludes CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/compile/nvrtc_prelude*.h)
foreach(path IN LISTS preludes SPHERELAB_KERNEL_FILES)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
  list(APPEND embedded ${name}=${path})
endforeach()

if(SPHERELAB_HAS_CUDA)
  # The runtime is static and the rest is opened on first use, so the program starts without them.
  target_link_libraries(spherelab_backends PRIVATE CUDA::cudart_static)
  # nvcc's jobs belong to a target of their own, or they would wait for all that the library links.
  add_custom_target(spherelab_gpu_code)
  add_dependencies(spherelab_backends spherelab_gpu_code)
  spherelab_add_kernel(spherelab_backends render "${SPHERELAB_ARCHITECTURES}" embedded)
  spherelab_add_lto_library(render embedded)
  spherelab_add_lto_library(record embedded)
  if(SPHERELAB_RECORDING)
    # Few runs record, and on a newer GPU they can wait for the driver to compile this one's PTX.
    list(GET SPHERELAB_ARCHITECTURES 0 oldest)
    spherelab_add_kernel(spherelab_backends record ${oldest} embedded)
  endif()
  spherelab_add_cuda_source(spherelab_backends device/cuda/gpu_steps.cu "${SPHERELAB_ARCHITECTURES}")
endif()
spherelab_embed(spherelab_backends embedded_files ${embedded})

if(SPHERELAB_SANITIZE)
  # Unoptimised, the tests would take minutes. It is linked first, because the linker keeps the
  # first copy of an inline function.
  set_source_files_properties(cpu/cpu_kernel.cpp PROPERTIES COMPILE_OPTIONS -O2)
  target_link_options(spherelab_backends INTERFACE
    $<FILTER:$<TARGET_OBJECTS:spherelab_backends>,INCLUDE,cpu_kernel>)
endif()
if(SPHERELAB_SANITIZE MATCHES address)
  target_compile_options(spherelab_backends PRIVATE -O1)  # Many of its tests build large indexes.
endif()
