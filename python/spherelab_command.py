"""Starts the `spherelab` program. It is outside the package, whose import would slow that down."""

import importlib.util
import os
import signal
import sys
from pathlib import Path


def folders_of(package: str) -> list[str]:
    spec = importlib.util.find_spec(package)
    return list(spec.submodule_search_locations or []) if spec else []


def announce_nvidia_wheels() -> None:
    """Tells the library where pip has put NVRTC, nvJitLink and the CUDA headers."""
    if folders := folders_of("nvidia"):
        os.environ["SPHERELAB_NVIDIA_WHEELS"] = ":".join(folders)


def main() -> None:
    announce_nvidia_wheels()
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    # An editable install has two folders.
    programs = [Path(folder, "bin", "spherelab") for folder in folders_of("spherelab")]
    os.execv(max(programs, key=Path.exists), ["spherelab", *sys.argv[1:]])
