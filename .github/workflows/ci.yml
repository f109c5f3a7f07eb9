name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    container:
      # The layout that scripts/lint checks is that of Debian 12's clang-format.
      image: debian:12
      # The sanitizers run under setarch -R, which Docker's default profile refuses.
      options: --security-opt seccomp=unconfined
    timeout-minutes: 40
    steps:
      - name: Install git and the CUDA compilers, which need no GPU
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
          curl -fsSLO https://developer.download.nvidia.com/compute/cuda/repos/debian12/x86_64/cuda-keyring_1.1-1_all.deb
          dpkg -i cuda-keyring_1.1-1_all.deb
          apt-get update
          apt-get install -y --no-install-recommends cuda-nvcc-13-0 cuda-cudart-dev-13-0 cuda-nvrtc-dev-13-0 \
            libnvjitlink-dev-13-0 libcurand-dev-13-0 cuda-nvtx-13-0 cuda-nvdisasm-13-0
          echo /usr/local/cuda-13.0/bin >>"$GITHUB_PATH"
      - name: Install micromamba, which fetches Open Image Denoise
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/checkout@v4
      - run: .ci/run
