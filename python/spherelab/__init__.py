"""Renders spheres, molecules and particle data, on an NVIDIA GPU or the CPU.

    scene = spherelab.Scene(centers, radii=0.5)  # NumPy, CuPy, PyTorch or JAX
    scene = spherelab.load("4hhb.pdb", color_by="chain")
    picture = scene.render(size=(800, 600), samples=16)
    picture.save("a.png")

Every flag of the `spherelab` command for the camera, the picture and the particles is a keyword
here. `settings()` lists them.
"""

import spherelab_command as _command

from . import _core
from ._errors import BuildError, DeviceError, Error, InputError, Note, UnavailableError
from ._materials import Material
from ._picture import Picture
from ._reports import Report, bench, diff
from ._scene import Scene, load
from ._settings import settings

__all__ = [
    "BuildError",
    "DeviceError",
    "Error",
    "InputError",
    "Material",
    "Note",
    "Picture",
    "Report",
    "Scene",
    "UnavailableError",
    "backends",
    "bench",
    "diff",
    "load",
    "settings",
]

__version__: str = _core.library_version()

_command.announce_nvidia_wheels()


def backends(device: int = 0) -> list[str]:
    """The backends that work here, with that GPU. `spherelab doctor` says why others do not."""
    return _core.available_backends(device)
