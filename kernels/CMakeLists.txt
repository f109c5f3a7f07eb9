add_library(spherelab_kernels INTERFACE)
target_include_directories(spherelab_kernels INTERFACE ${PROJECT_SOURCE_DIR})
# A fused multiply-add that the source does not ask for would make the CPU's bits its own.
target_compile_options(spherelab_kernels INTERFACE -ffp-contract=off -fno-math-errno)
