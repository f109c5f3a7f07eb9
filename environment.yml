# All that builds spherelab, on an x86-64 Linux with glibc 2.28 or newer and with no root:
#
#   micromamba create -f environment.yml && micromamba activate spherelab
#   scripts/run doctor
name: spherelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # nvcc 12.9 accepts g++ up to 14.
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake>=3.22
  - ninja
  - pkg-config
  # For pip install.
  - pip
  - python
  - xz

  # The last release that runs on a driver for CUDA 12.
  - cuda-version=12.9
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-nvcc
  - cuda-nvdisasm
  - cuda-nvrtc-dev
  - cuda-nvtx-dev
  - libcurand-dev
  - libnvjitlink-dev

  - cxxopts=3
  - fmt=12
  - fonts-conda-forge
  - gemmi=0.7
  - gtest
  - libarchive=3
  - libdeflate
  - libiconv
  - lz4-c
  - nlohmann_json=3
  - openexr=3
  - tbb-devel
  - tomlplusplus=3
  - xxhash
  - zlib
  - zstd
  # conda-forge has no package of stb. These two carry the headers that are needed of it.
  - imgui=1.92
  - mlpack=4.7

  # For --denoise. It is opened at run time.
  - openimagedenoise=2
  # For XTC, DCD and others. So is this.
  - chemfiles-lib=0.10.4
  # For -o run.mp4.
  - ffmpeg

  # The viewer, with imgui.
  - glfw=3
  - libgl-devel
