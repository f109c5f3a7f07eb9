#!/usr/bin/env bash
# Tries scripts/setup.sh on systems that are made of shell scripts.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/../scripts/setup.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{bin,build,conda/conda-meta}
PATH=$work/bin:$PATH
unset CONDA_PREFIX

program() {
  printf '#!/bin/sh\n%s\n' "$2" >"$work/bin/$1"
  chmod +x "$work/bin/$1"
}

# expect STATUS PATTERN COMMAND...: all that the command says must match the pattern.
expect() {
  local wanted=$1 pattern=$2 said status=0
  shift 2
  said=$("$@" 2>&1) || status=$?
  # shellcheck disable=SC2053 # It is a pattern.
  [[ $status == "$wanted" && $said == $pattern ]] && return 0
  echo "$* ended with $status, and said: $said" >&2
  exit 1
}

# As Ubuntu 22.04.
program sudo 'exec "$@"'
program dpkg-query 'exit 1'
program apt-get 'case "$*" in *libtomlplusplus-dev*) exit 100 ;; esac'
program apt-cache 'case "$*" in *libtomlplusplus-dev*) exit 100 ;; esac'
program cmake 'exit 1'
expect 0 '*installing g++*' install_packages g++
expect 1 '*apt has no libtomlplusplus-dev here*environment.yml*' install_packages "${build_packages[@]}"
expect 1 '*environment.yml*' configure

# Another environment of conda's changes nothing.
touch "$work/build/CMakeCache.txt"
CONDA_PREFIX=$work/conda
expect 0 '*installing g++*' install_packages g++
expect 0 '' follow_environment "$work/build"
expect 0 '' test -f "$work/build/CMakeCache.txt"

touch "$CONDA_PREFIX"/conda-meta/{gxx_linux-64-14.json,tomlplusplus-3.json}
expect 0 '' install_packages "${build_packages[@]}"
expect 0 '*starts afresh for */conda' follow_environment "$work/build"
expect 1 '' test -f "$work/build/CMakeCache.txt"
touch "$work/build/CMakeCache.txt"
expect 0 '' follow_environment "$work/build"
unset CONDA_PREFIX
expect 0 '*starts afresh for the system' follow_environment "$work/build"

denoiser=$work/denoiser
program micromamba 'exit 1'
expect 1 '*micromamba could not install*' fetch_denoiser
program micromamba "mkdir -p '$denoiser/lib' && touch '$denoiser/lib/libOpenImageDenoise.so.2'"
expect 0 '*fetching Open Image Denoise with micromamba' fetch_denoiser
expect 0 '' fetch_denoiser

chemfiles=$work/chemfiles
unset SPHERELAB_CHEMFILES
expect 0 '' wants_chemfiles
program python3 'exit 1'
expect 1 '*pip could not fetch chemfiles*scripts/fetch-chemfiles*' fetch_chemfiles
expect 1 '' wants_chemfiles
# shellcheck disable=SC2016 # The variables are the program's.
program python3 'while [ "$1" != --target ]; do shift; done; cd "$2" && mkdir chemfiles chemfiles-1.dist-info &&
  touch chemfiles/libchemfiles.so chemfiles-1.dist-info/LICENSE'
expect 0 '*fetching chemfiles with pip' fetch_chemfiles
expect 0 '' test -f "$chemfiles/chemfiles-licence"
expect 0 '' fetch_chemfiles

program setarch 'echo "setarch $*"'
expect 0 '*setarch -R ctest' without_aslr ctest
program setarch 'exit 1' # As in a container.
expect 7 '*setarch -R is refused*' without_aslr sh -c 'exit 7'
