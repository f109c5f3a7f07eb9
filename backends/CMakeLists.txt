add_library(spherelab_backends STATIC
  compile/code_cache.cpp
  compile/embedded.cpp
  compile/entry_points.cpp
  compile/gpu_code.cpp
  compile/image_check.cpp
  compile/kernel_source.cpp
  compile/occupancy.cpp
  compile/nvcc.cpp
  compile/shared_library.cpp
  compile/toolkit.cpp
  compile/user_code.cpp
  cpu/cpu_backend.cpp
  cpu/cpu_kernel.cpp
  cpu/host_device.cpp
  cpu/host_steps.cpp
  cpu/radix_sort.cpp
  darkroom.cpp
  device.cpp
  estimate.cpp
  film.cpp
  frame.cpp
  index/grid_builder.cpp
  index/index.cpp
  index/sample.cpp
  index/tile_plan.cpp
  index/tiling.cpp
  index/tree_builder.cpp
  pacer.cpp
  plugin/plugin_backend.cpp
  process/child.cpp
  recorded_frame.cpp
  registry.cpp
  renderer.cpp
  traits.cpp
  variant.cpp
  world.cpp)
target_include_directories(spherelab_backends PUBLIC ${PROJECT_BINARY_DIR}/include)
target_link_libraries(spherelab_backends PUBLIC spherelab_scenes PRIVATE PkgConfig::xxhash TBB::tbb ${CMAKE_DL_LIBS})

set(embedded backends/compile/nvrtc_prelude.h=${CMAKE_CURRENT_SOURCE_DIR}/compile/nvrtc_prelude.h)
foreach(path IN LISTS SPHERELAB_KERNEL_FILES)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
  list(APPEND embedded ${name}=${path})
endforeach()

set(SPHERELAB_HAS_RECORDING_KERNEL false)
if(SPHERELAB_HAS_CUDA)
  target_sources(spherelab_backends PRIVATE
    compile/jit_link.cpp
    compile/nvrtc.cpp
    compile/prebuilt.cpp
    compile/toolchain.cpp
    cuda/aot_backend.cpp
    cuda/cuda_backends.cpp
    cuda/driver.cpp
    cuda/gpu.cpp
    cuda/gpu_renderer.cpp
    cuda/module.cpp
    cuda/nvrtc_backend.cpp
    cuda/profiler.cpp
    cuda/ptx_backend.cpp
    cuda/survey.cpp)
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
    set(SPHERELAB_HAS_RECORDING_KERNEL true)
  endif()
  spherelab_add_cuda_source(spherelab_backends cuda/gpu_steps.cu "${SPHERELAB_ARCHITECTURES}")
else()
  target_sources(spherelab_backends PRIVATE cuda/absent_backends.cpp)
endif()
spherelab_embed(spherelab_backends embedded_files ${embedded})

list(JOIN SPHERELAB_ARCHITECTURES ", " SPHERELAB_ARCHITECTURE_LIST)
configure_file(build_config.h.in ${PROJECT_BINARY_DIR}/include/backends/build_config.h @ONLY)
set_source_files_properties(cpu/cpu_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(SPHERELAB_SANITIZE)
  # Unoptimised, the tests would take minutes. With weak symbols, the linker would take other
  # files' unoptimised copies of the kernel's inline functions. Without them, GCC warns that
  # constants get copies, which is harmless.
  set_source_files_properties(cpu/cpu_kernel.cpp PROPERTIES
    COMPILE_OPTIONS "-O2;$<$<CXX_COMPILER_ID:GNU>:-fno-weak;-w>")
endif()
spherelab_unify(spherelab_backends
  COLD compile/ "cuda/[a-z]+_backend" cuda/module cuda/survey plugin/ process/ registry variant)
