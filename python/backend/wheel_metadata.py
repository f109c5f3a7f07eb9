"""The version, and the extra that brings NVIDIA's compilers."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def cuda_release() -> str | None:
    """Such as "13.0": that of the nvcc which CMake will find."""
    root = os.environ.get("CUDAToolkit_ROOT")  # noqa: SIM112
    for folders in (f"{root}/bin" if root else "", os.environ["PATH"], "/usr/local/cuda/bin"):
        if nvcc := shutil.which("nvcc", path=folders):
            said = subprocess.run([nvcc, "--version"], capture_output=True, text=True, check=True)
            return str(re.findall(r"release (\d+\.\d+)", said.stdout)[0])
    return None


def dynamic_metadata(_settings: Mapping[str, Any], _project: Mapping[str, Any]) -> dict[str, Any]:
    (version,) = re.findall(r"^  VERSION (\S+)", Path("CMakeLists.txt").read_text(), re.MULTILINE)
    extras = {}
    # nvJitLink must be no older than the nvcc that built the kernel, and a newer NVRTC writes PTX
    # that the driver may not read. So the extra is that very release.
    if release := cuda_release():
        headers = "cudart,cccl,curand," + ("nvcc" if release.startswith("12.") else "crt")
        extras["cuda"] = [f"cuda-toolkit[nvrtc,nvjitlink,{headers}]=={release}.*"]
    return {"version": version, "optional-dependencies": extras}
