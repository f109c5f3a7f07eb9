# shellcheck shell=bash
# Sourced by the other scripts. Everything here talks on standard error, which leaves standard
# output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build pkg-config fonts-dejavu-core
  libarchive-dev libcxxopts-dev libdeflate-dev libfmt-dev libgtest-dev libopenexr-dev libstb-dev
  libtbb-dev libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev gemmi-dev tao-pegtl-dev zlib1g-dev
  liblz4-dev libzstd-dev xz-utils
)

viewer_packages=(libgl-dev libglfw3-dev libimgui-dev)
# The tests run the viewer on a virtual screen, with OpenGL in software, and a movie under mpirun.
# They make movie files too.
test_packages=(ffmpeg libgl1-mesa-dri openmpi-bin xdotool xvfb)
# What CPack needs for a .deb.
packaging_packages=(dpkg-dev file)

# Where fetch_denoiser puts Open Image Denoise. Once it is there, all that the scripts run uses it.
denoiser=$root/build/denoiser
has_denoiser() { [[ -e $denoiser/lib/libOpenImageDenoise.so.2 ]]; }
if has_denoiser; then export SPHERELAB_OIDN=${SPHERELAB_OIDN:-$denoiser}; fi

# Where fetch_chemfiles puts the library: as in an installed tree, so that build/bin/spherelab finds
# it. The variable is for the programs of other build folders.
chemfiles=$root/build/lib/spherelab
has_chemfiles() { [[ -e $chemfiles/libchemfiles.so ]]; }
if has_chemfiles; then export SPHERELAB_CHEMFILES=${SPHERELAB_CHEMFILES:-$chemfiles}; fi

say() { echo "spherelab: $*" >&2; }

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Whether the environment of environment.yml is active, and not just any of conda's.
in_conda() {
  compgen -G "${CONDA_PREFIX-}/conda-meta/gxx_linux-*" >/dev/null &&
    compgen -G "${CONDA_PREFIX-}/conda-meta/tomlplusplus-*" >/dev/null
}

suggest_conda() {
  say "environment.yml has all that the build needs, and takes no root (see docs/installing.md):"
  say "  micromamba create -f environment.yml && micromamba activate spherelab"
}

# Installs those of the named Debian packages that are missing. It does nothing without apt, or in
# the conda environment.
install_packages() {
  if in_conda || ! has_apt; then return 0; fi
  # Scripts run side by side, and a second apt would fail instead of waiting.
  (flock 8 && install_missing "$@") 8<"$root/scripts/setup.sh"
}

list_missing() {
  local package
  for package in "$@"; do
    dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
  done
}

install_missing() {
  local package missing as_root=()
  mapfile -t missing < <(list_missing "$@")
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "there is no sudo here; ask an administrator to run: apt-get install ${missing[*]}"
      suggest_conda
      return 1
    fi
    as_root=(sudo)
  fi
  say "installing ${missing[*]}${as_root:+ (with sudo)}"
  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 && return 0

  local unknown=()
  for package in "${missing[@]}"; do
    apt-cache show "$package" &>/dev/null || unknown+=("$package")
  done
  ((${#unknown[@]} == 0)) ||
    say "apt has no ${unknown[*]} here; Ubuntu 22.04 and Debian 11, for example, are too old"
  suggest_conda
  return 1
}

# Debian has no package of it.
fetch_denoiser() {
  if has_denoiser; then return 0; fi
  local client
  for client in micromamba mamba conda; do
    command -v "$client" >/dev/null || continue
    say "fetching Open Image Denoise with $client"
    rm -rf "$denoiser"
    "$client" create --yes --quiet --prefix "$denoiser" --override-channels --channel conda-forge \
      openimagedenoise=2 >&2 && has_denoiser && return 0
    rm -rf "$denoiser"
    say "$client could not install openimagedenoise from conda-forge"
    return 1
  done
  say "Open Image Denoise comes from conda-forge; install micromamba, mamba or conda first"
  return 1
}

has_pip() { python3 -m pip --version &>/dev/null; }

# Debian has no package of it either, but its makers' wheel holds the plain C library.
fetch_chemfiles() {
  if has_chemfiles; then return 0; fi
  local wheel status=1
  wheel=$(mktemp -d)
  mkdir -p "$chemfiles"
  say "fetching chemfiles with pip"
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check \
    --no-deps --only-binary=:all: --retries 1 --target "$wheel" chemfiles==0.10.4 >&2 &&
    cp "$wheel"/chemfiles-*.dist-info/LICENSE "$chemfiles/chemfiles-licence" &&
    cp "$wheel/chemfiles/libchemfiles.so" "$chemfiles/part" &&
    mv "$chemfiles/part" "$chemfiles/libchemfiles.so" && status=0
  rm -rf "$wheel"
  ((status == 0)) || say "pip could not fetch chemfiles, which XTC, DCD and six other formats" \
    "need; scripts/fetch-chemfiles tries again"
  return "$status"
}

# What the python3 on the PATH lacks for building a module and for virtual environments.
python_packages() {
  python3 -c 'import ensurepip, os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' \
    2>/dev/null || printf '%s\n' python3-dev python3-venv
}

# A virtual environment with the tools that build and check the Python package.
python_tools=$root/build/python-tools
fetch_python_tools() {
  local packages wanted=$root/python/requirements-dev.txt
  mapfile -t packages < <(python_packages)
  install_packages "${packages[@]}"
  mkdir -p "$root/build"
  (
    flock 9
    if cmp -s "$wanted" "$python_tools/fetched"; then exit 0; fi
    say "fetching the Python tools with pip"
    python3 -m venv "$python_tools"
    "$python_tools/bin/pip" install --quiet --disable-pip-version-check -r "$wanted" >&2
    cp "$wanted" "$python_tools/fetched"
  ) 9>"$root/build/.python-lock"
}

# A build tries once, so that it is not held up every time where there is no network.
wants_chemfiles() { [[ ! -d $chemfiles && -z ${SPHERELAB_CHEMFILES-} ]] && ! in_conda; }

# Runs a command with its addresses not randomised, or as it is where that is refused, as it is in
# a Docker container.
without_aslr() {
  if setarch -R true &>/dev/null; then
    setarch -R "$@"
  else
    say "setarch -R is refused here. If a sanitizer cannot map its shadow, give the container" \
      "--security-opt seccomp=unconfined, or set vm.mmap_rnd_bits=28 on its host"
    "$@"
  fi
}

# Arguments go to cmake.
configure() {
  cmake -S "$root" --preset default --log-level=NOTICE "$@" \
    ${SPHERELAB_CUDA_ARCHITECTURES:+"-DSPHERELAB_CUDA_ARCHITECTURES=$SPHERELAB_CUDA_ARCHITECTURES"} \
    ${SPHERELAB_WERROR:+"-DSPHERELAB_WERROR=$SPHERELAB_WERROR"} >/dev/null && return 0
  in_conda && return 1
  has_apt || say "install your system's equivalents of these Debian packages:" \
    "${build_packages[*]} (and for the viewer: ${viewer_packages[*]})"
  suggest_conda
  return 1
}

# CMake keeps the compiler and the libraries that it found first. It must forget them when the named
# build folder enters or leaves the conda environment.
follow_environment() {
  local now='' before=''
  if in_conda; then now=$CONDA_PREFIX; fi
  [[ ! -f $1/.environment ]] || before=$(<"$1/.environment")
  [[ $now != "$before" ]] || return 0
  [[ ! -f $1/CMakeCache.txt ]] ||
    say "$1 was set up for ${before:-the system}, so it starts afresh for ${now:-the system}"
  rm -rf "$1"/{CMakeCache.txt,CMakeFiles,build.ninja,tests/persistent-prefix}
  echo "$now" >"$1/.environment"
}

is_cached() { grep -qs "^$1" "$root/build/CMakeCache.txt"; }

# Installs what the named target needs (spherelab, spherelab-view or all), and builds it into build/.
build() {
  local packages=("${build_packages[@]}")
  [[ $1 == spherelab ]] || packages+=("${viewer_packages[@]}")
  [[ $1 != all ]] || packages+=("${test_packages[@]}" "${packaging_packages[@]}")
  if wants_chemfiles && ! has_pip; then packages+=(python3-pip); fi
  install_packages "${packages[@]}"
  mkdir -p "$root/build"
  (
    flock 9 # Two of these scripts may start at once.
    follow_environment "$root/build"
    if wants_chemfiles; then fetch_chemfiles & fi
    # A first run builds only the GPU code that it needs. Packages are made from `all`.
    local options=()
    if [[ $1 == all ]]; then
      # File by file, so that an edit is quick to rebuild and a missing include shows.
      options=(-DSPHERELAB_RECORDING=ON "-DSPHERELAB_UNITY=${SPHERELAB_UNITY:-OFF}")
      if is_cached 'SPHERELAB_CUDA_ARCHITECTURES:STRING=native$'; then
        options+=(-USPHERELAB_CUDA_ARCHITECTURES)
      fi
    elif [[ ! -f $root/build/CMakeCache.txt ]]; then
      options=(-DSPHERELAB_RECORDING=OFF -DSPHERELAB_CUDA_ARCHITECTURES=native)
    fi
    # Configuring again notices a CUDA Toolkit, or the viewer's libraries, that have come since.
    if [[ $1 != spherelab || ! -f $root/build/build.ninja || -n ${SPHERELAB_CUDA_ARCHITECTURES-} ]] ||
      ! is_cached 'CUDAToolkit_NVCC_EXECUTABLE:FILEPATH=/'; then
      configure -B "$root/build" "${options[@]}"
    fi
    # Ninja talks even when there is nothing to do, so what it says shows only if there is.
    ninja -C "$root/build" "$1" | sed -u '/Entering directory\|Re-checking globbed\|no work to do/d' >&2
    wait
  ) 9>"$root/build/.lock"
}
