"""What a user says of particles, checked for shape and type."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import InputError, warn_of
from ._materials import Materials, set_materials
from ._numpy import (
    FOREIGN_ERRORS,
    detached,
    flat_floats,
    has_words,
    is_on_gpu,
    numbers_of,
    on_host,
    refuse_shape,
    words_of,
)

LEGACY_DEFAULT_STREAM = 1
VELOCITY_NAMES = ("v", "vel", "velo", "velocity", "velocities")


@dataclass
class Particles:
    """None says nothing."""

    centers: Any = None
    radii: Any = None
    colors: Any = None
    types: Any = None
    columns: dict[str, Any] = field(default_factory=dict)
    bonds: Any = None
    materials: Materials | None = None
    cell: Any = None
    has_more_bonds: bool = False

    def arrays(self) -> _core.Arrays:
        # To the library an empty array says nothing, which would hide a mistake.
        for name in ("radii", "colors", "types", "materials"):
            if is_empty(getattr(self, name)) and not is_empty(self.centers):
                raise InputError(f"{name} is empty")
        arrays = _core.Arrays()
        if self.centers is not None:
            arrays.set_centers(centers_of(self.centers))
        if self.radii is not None:
            radii = radii_of(self.radii)
            if self.materials is None and (radii < 0).any():
                warn_of(["a negative radius makes a cavity in glass, and elsewhere loses its sign"])
            arrays.set_radii(radii)
        if self.colors is not None:
            arrays.set_colors(colors_of(self.colors))
        if self.types is not None:
            arrays.set_types(*words_of("types", self.types))
        for name, values in self.columns.items():
            add_column(arrays, name, values)
        if self.bonds is not None:
            arrays.set_bonds(bonds_of(self.bonds), self.has_more_bonds)
        if self.materials is not None:
            set_materials(arrays, self.materials, self.types)
        if self.cell is not None:
            arrays.set_cell(*cell_of(self.cell))
        return arrays


def is_empty(value: Any) -> bool:
    if hasattr(value, "shape"):
        return 0 in value.shape
    return isinstance(value, list | tuple) and not value


def refuse_centers(shape: tuple[int, ...]) -> InputError:
    hint = ""
    if len(shape) == 3:
        hint = "; for a trajectory, give one frame at a time to Scene.move"
    elif len(shape) == 2 and shape[0] == 3:
        hint = "; centers.T has that shape"
    elif len(shape) == 2 and shape[1] > 3:
        hint = "; centers[:, :3] has that shape"
    return refuse_shape("centers", "(N, 3)", shape, hint)


def centers_of(value: Any) -> Any:
    """A NumPy array, or the DLPack capsule of one on a GPU."""
    if isinstance(value, str) or hasattr(value, "__fspath__"):
        raise InputError("centers must be an array; spherelab.load reads files and built-in scenes")
    if is_on_gpu("centers", value):
        shape = tuple(getattr(value, "shape", (0, 3)))
        if shape[1:] != (3,):
            raise refuse_centers(shape)
        try:
            # That is the library's stream, which the producer puts behind its own work.
            return detached(value).__dlpack__(stream=LEGACY_DEFAULT_STREAM)
        except FOREIGN_ERRORS as error:
            raise InputError(f"centers cannot be shared through DLPack: {error}") from error
    array = numbers_of("centers", value)
    if array.shape == (0,):
        array = array.reshape(0, 3)
    if array.shape[1:] == (2,):
        array = np.pad(array, ((0, 0), (0, 1)))
    if array.shape[1:] != (3,):
        raise refuse_centers(array.shape)
    return np.require(array, np.float32 if array.dtype == np.float32 else np.float64, ["C", "A"])


def radii_of(value: Any) -> NDArray[np.float32]:
    array = numbers_of("radii", value)
    if array.shape[1:] not in ((), (1,)):
        raise refuse_shape("radii", "(N,), or be one number", array.shape)
    return flat_floats(array)


@cache
def linear_of_bytes() -> NDArray[np.float32]:
    return np.array([_core.linear_rgb(f"#0000{byte:02x}")[2] for byte in range(256)], np.float32)


def colors_of(value: Any) -> NDArray[np.float32]:
    array = on_host("colors", value)
    if has_words(array):
        words, indices = words_of("colors", np.atleast_1d(array))
        return flat_floats(np.array([_core.linear_rgb(word) for word in words])[indices])
    array = numbers_of("colors", array)
    if array.ndim not in (1, 2) or array.shape[-1] != 3:
        hint = "; leave out alpha with colors[:, :3]" if array.shape[1:] == (4,) else ""
        if array.ndim == 1:
            hint = '; to colour by a number, give columns={"value": ...} and color_by="value"'
        raise refuse_shape("colors", "(N, 3) or (3,)", array.shape, hint)
    if array.dtype.kind in "iu" and array.dtype != np.uint8 and array.max(initial=0) > 1:
        raise InputError("colors must be from 0 to 1, or else uint8, which is sRGB from 0 to 255")
    return flat_floats(linear_of_bytes()[array] if array.dtype == np.uint8 else array)


def columns_of(value: Any) -> dict[str, Any]:
    """Of a dict, a data frame or a structured array."""
    if value is None:
        return {}
    if names := getattr(getattr(value, "dtype", None), "names", None):
        return {name: value[name] for name in names}
    if not hasattr(value, "items"):
        raise InputError(f"columns must be a dict of arrays, not {type(value).__name__}")
    return {str(name): column for name, column in value.items()}


def add_column(arrays: _core.Arrays, name: str, value: Any) -> None:
    title = f'the column "{name}"'
    array = on_host(title, value)
    is_categorical = str(getattr(value, "dtype", "")) == "category" and array.dtype.kind == "O"
    if has_words(array) or is_categorical:
        arrays.add_words(name, *words_of(title, array))
        return
    array = numbers_of(title, array)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,), (2,), (3,)):
        raise refuse_shape(title, "(N,) or (N, 3)", array.shape)
    if array.shape[1:] in ((), (1,)):
        arrays.add_numbers(name, np.require(array.reshape(-1), np.float64, ["C", "A"]))
        return
    stem = "v" if name.lower() in VELOCITY_NAMES else name + "."
    for axis, part in zip("xyz", array.T, strict=False):
        arrays.add_numbers(stem + axis, np.require(part, np.float64, ["C", "A"]))


def bonds_of(value: Any) -> NDArray[np.uint32]:
    array = on_host("bonds", list(value) if isinstance(value, set) else value)
    if array.size == 0:
        return np.zeros(0, np.uint32)
    if array.shape[1:] != (2,):
        raise refuse_shape("bonds", "(M, 2)", array.shape)
    if array.dtype.kind not in "iu":
        raise InputError(f"bonds must be integers, not {array.dtype}")
    for index in (array.min(), array.max()):
        if not 0 <= int(index) < 2**32:
            raise InputError(f"bonds has the index {index}, which no sphere has")
    return np.ascontiguousarray(array, np.uint32).reshape(-1)


def cell_of(value: Any) -> tuple[list[list[float]], list[float]]:
    """Its edges and its origin."""
    array = numbers_of("cell", value).astype(np.float64)
    if array.shape in ((), (3,)):
        array = np.eye(3) * array
    if array.shape not in ((3, 3), (4, 3)):
        hint = "; that is three lengths, three edges, or three edges and an origin"
        raise refuse_shape("cell", "(3,), (3, 3) or (4, 3)", array.shape, hint)
    return array[:3].tolist(), array[3].tolist() if len(array) == 4 else [0.0, 0.0, 0.0]
