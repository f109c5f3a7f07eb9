from __future__ import annotations

import os
import weakref
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._errors import InputError
from ._numpy import CPU, CUDA
from ._settings import path_of

if TYPE_CHECKING:
    from ._scene import Scene


class Picture:
    """A finished picture, which never changes. A notebook shows it.

    `numpy.asarray(picture)` is float32, of shape (height, width, 4): linear red, green, blue and
    premultiplied alpha, in rows from the top. `cupy.from_dlpack`, `torch.from_dlpack` and
    `jax.numpy.from_dlpack` give the same numbers on the device that rendered them.
    """

    __module__ = "spherelab"

    def __init__(self, rendering: _core.Rendering, scene: Scene) -> None:
        self._rendering = rendering
        self._scene = weakref.ref(scene)  # A picture must not keep a scene's GPU memory.

    @property
    def width(self) -> int:
        return self._rendering.width()

    @property
    def height(self) -> int:
        return self._rendering.height()

    @property
    def shape(self) -> tuple[int, int, int]:
        return (self.height, self.width, 4)

    @property
    def hash(self) -> str:
        """Of the floats, as `spherelab render --json` gives it."""
        return self._rendering.hash()

    @property
    def backend(self) -> str:
        """The variant that rendered it; never "auto"."""
        return self._rendering.variant()

    @property
    def kernel_ms(self) -> float:
        """What tracing it took on the device."""
        return self._rendering.kernel_ms()

    @property
    def tree_ms(self) -> float:
        """What building the scene's grid or tree took, since the picture before."""
        return self._rendering.tree_ms()

    @property
    def denoiser(self) -> str | None:
        """What denoised it, with `denoise=True`."""
        return self._rendering.denoiser() or None

    @property
    def layers(self) -> dict[str, NDArray[Any]]:
        """Those of "normal", "depth", "albedo" and "index" that `layers=` asked for."""
        own = self._rendering
        found = {
            "normal": own.normals(),
            "depth": own.depths(),
            "albedo": own.albedos(),
            "index": own.indices(),
        }
        return {name: layer for name, layer in found.items() if layer is not None}

    def to_8_bits(self) -> NDArray[np.uint8]:
        """What a PNG shows: tone mapped RGBA with straight alpha, and with legends and labels."""
        return self._rendering.to_8_bits()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes .png, .ppm, .pfm or .exr. A failure leaves an existing file as it was."""
        self._rendering.save(path_of("path", path))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        pixels = self._rendering.pixels()
        if copy is False and dtype is not None and np.dtype(dtype) != pixels.dtype:
            raise ValueError("a picture is float32, so another type needs a copy")
        return pixels.astype(pixels.dtype if dtype is None else dtype, copy=bool(copy))

    def __dlpack_device__(self) -> tuple[int, int]:
        gpu = self._rendering.gpu()
        return (CPU, 0) if gpu is None else (CUDA, gpu)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """A copy, which is finished on return and so ready for any `stream`."""
        if copy is False:
            raise BufferError("a picture never changes, so it exports only copies")
        own = self.__dlpack_device__()
        wanted = own if dl_device is None else (int(dl_device[0]), dl_device[1])
        if wanted not in (own, (CPU, 0)):
            raise BufferError(f"the picture is on the DLPack device {own}, not {wanted}")
        array = self._rendering.copy_on_gpu() if wanted[0] == CUDA else np.array(self)
        return array.__dlpack__()

    def __copy__(self) -> Picture:
        return self

    def __deepcopy__(self, memo: object) -> Picture:
        return self

    def __reduce__(self) -> NoReturn:
        raise InputError(
            "a picture cannot be pickled; send np.asarray(picture) or picture.to_8_bits()"
        )

    def _repr_png_(self) -> bytes:
        return self._rendering.to_png()

    def __repr__(self) -> str:
        return f"<spherelab.Picture {self.width}x{self.height} from {self.backend}>"
