from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _core
from ._errors import InputError
from ._numpy import label_of, numbers_of, on_host, words_of


@dataclass(frozen=True)
class Material:
    """A material, as in a scene file. Its colour is that of the particle.

    `type` is "diffuse", "metal" or "glass". `roughness`, from 0 to 1, is for metal and glass;
    `fuzz` is for metal; `ior` and `transparency` are for glass. `emission` makes a lamp: one
    number, or linear red, green and blue.
    """

    type: str = "diffuse"
    roughness: float = 0.0
    fuzz: float = 0.0
    ior: float = 1.5
    transparency: float = 1.0
    emission: float | Sequence[float] = 0.0

    def __post_init__(self) -> None:
        emission = numbers_of("emission", self.emission)
        if emission.shape not in ((), (3,)):
            raise InputError("emission must be one number or three")
        # So that equal materials have equal hashes.
        object.__setattr__(self, "emission", tuple(np.broadcast_to(emission, 3).tolist()))
        for name in ("roughness", "fuzz", "ior", "transparency"):
            number = numbers_of(name, getattr(self, name))
            if number.ndim != 0:
                raise InputError(f"{name} must be one number")
            object.__setattr__(self, name, float(number))


Materials = Material | str | Sequence[Material | str] | Mapping[Any, Material | str]


def require_material(item: object) -> Material | str:
    if isinstance(item, Material | str):
        return item
    raise InputError(f'a material is a Material or a name such as "metal", not {item!r}')


def add_material(arrays: _core.Arrays, item: object) -> None:
    given = require_material(item)
    material = Material(given) if isinstance(given, str) else given
    arrays.add_material(
        str(material.type),
        material.roughness,
        material.fuzz,
        material.ior,
        material.transparency,
        np.asarray(material.emission, float).tolist(),
    )


def set_materials(arrays: _core.Arrays, materials: Materials, types: Any) -> None:
    if isinstance(materials, Material | str):
        add_material(arrays, materials)
        return
    if isinstance(materials, Mapping):
        if types is None:
            raise InputError("materials by type need types, in the same call")
        words, indices = words_of("types", types)
        by_type = {label_of(key): material for key, material in materials.items()}
        for unknown in by_type.keys() - set(words):
            raise InputError(f'materials has the type "{unknown}", which no particle has')
        distinct = [by_type.get(word, "diffuse") for word in words]
    else:
        each = on_host("materials", materials).reshape(-1).tolist()
        places: dict[Material | str, int] = {}
        numbered = [places.setdefault(require_material(item), len(places)) for item in each]
        distinct, indices = list(places), np.array(numbered, np.uint32)
    for material in distinct:
        add_material(arrays, material)
    arrays.set_material_indices(indices)
