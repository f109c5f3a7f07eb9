"""From Python's values to the texts of flags."""

import difflib
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _core
from ._errors import InputError
from ._numpy import on_host

Keywords = dict[str, Any]
Flags = list[tuple[str, str]]

TABLE = {setting.key: setting for setting in _core.known_settings()}
CODE = {
    "kernel": "CUDA source, or a file, in place of the built-in kernel",
    "shader": "CUDA source, or a file, in place of the surface shading",
    "launch": "A launch file, or its text, for a kernel that has its own signature",
    "link": "More device code, as source or files",
    "define": "Macros for that code, as a dict",
    "include": "Folders for its includes",
}
KNOWN = frozenset([*TABLE, *CODE, "backend"])
DISPLACED = {
    "eye": ["view"],
    "view": ["eye"],
    "size": ["width", "height"],
    "environment": ["background"],
    "background": ["environment"],
}
# What is taken for a setting, but belongs to a call.
ARGUMENTS = {
    "radii": "Scene and move",
    "materials": "Scene and move",
    "device": "Scene and load",
    "progress": "load, render, movie, diff and bench",
    "backends": "diff and bench",
    "explain": "diff",
    "tolerance": "diff and bench",
}
# What is often given a value for each particle, and where those go.
PER_PARTICLE = {
    "radius": "radii=",
    "color_by": 'columns={"value": ...}, with color_by="value"',
    "select": 'columns={"chosen": ...}, with select="chosen == 1"',
}


def settings() -> dict[str, str]:
    """Every keyword that `Scene`, `load`, `render`, `diff` and `bench` take, with what it does."""
    described = {
        key: f"{setting.placeholder or 'True|False'}: {setting.help}"
        for key, setting in TABLE.items()
    }
    return {"backend": "VARIANT: What runs the kernel (default auto)", **described, **CODE}


def merged(earlier: Keywords, later: Keywords) -> Keywords:
    """`later` over `earlier`. None takes a setting away."""
    for key in later.keys() - KNOWN:
        near = difflib.get_close_matches(key.lower(), [*KNOWN, *ARGUMENTS], n=1)
        if near == [key]:
            raise InputError(f"{key} is not a setting, but an argument of {ARGUMENTS[key]}")
        hint = f'(did you mean "{near[0]}"?)' if near else "(spherelab.settings() lists them)"
        raise InputError(f'unknown setting "{key}" {hint}')
    given = {key: value for key, value in later.items() if value is not None}
    gone = {*later, *(other for key in given for other in DISPLACED.get(key, []))}
    return {key: value for key, value in earlier.items() if key not in gone} | given


def word_of(name: str, value: object) -> str:
    """Of a string or a path."""
    if not isinstance(value, str | bytes | os.PathLike):
        raise InputError(f"{name} must be a string or a path, not {type(value).__name__}")
    text = os.fsdecode(value)
    if "\0" in text:
        raise InputError(f"{name} must not have a null character")
    return text


def path_of(name: str, value: object) -> str:
    # A Path would also drop the "./" that tells a file from a built-in scene.
    return os.path.expanduser(word_of(name, value))  # noqa: PTH111


def is_triple(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value.shape == (3,))
    return isinstance(value, list | tuple) and len(value) == 3


def color_text(name: str, parts: Any) -> str:
    """Of three numbers, which mean what they do in an array of colours."""
    array = on_host(name, parts)
    if array.dtype == np.uint8:
        return "#" + array.tobytes().hex()
    if array.dtype.kind in "iu" and array.max() > 1:
        raise InputError(
            f"{name} has the colour {tuple(array.tolist())}; give floats for linear RGB, "
            'or sRGB as uint8 or "#rrggbb"'
        )
    return ",".join(text_of(name, part) for part in array.tolist())


def text_of(name: str, value: Any) -> str:
    if name in ("background", "colors", "style") and is_triple(value):
        return color_text(name, value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, numbers.Real):
        return str(value) if isinstance(value, int) else repr(float(value))
    if isinstance(value, str | bytes | os.PathLike):
        return word_of(name, value)
    if isinstance(value, Mapping):
        return ",".join(assignments(name, value))
    if isinstance(value, list | tuple | set | frozenset | range):
        return ",".join(text_of(name, item) for item in value)
    raise InputError(f"{name} cannot be {type(value).__name__}")


def assignments(name: str, values: Mapping[Any, Any]) -> list[str]:
    return [f"{text_of(name, key)}={text_of(name, value)}" for key, value in values.items()]


def listed(value: Any) -> list[Any]:
    """One value, or several."""
    if value is None:
        return []
    is_one = isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable)
    return [value] if is_one else list(value)


def spaced(name: str, value: Any) -> str:
    """Such as "color=red opacity=0.2"."""
    return (
        " ".join(assignments(name, value)) if isinstance(value, Mapping) else word_of(name, value)
    )


def texts_of(key: str, value: Any) -> list[str]:
    """One for each time that the flag would be given."""
    if isinstance(value, list | tuple | set | Mapping) and not value:
        return []
    if key in PER_PARTICLE and (isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0):
        raise InputError(
            f"{key} takes no array; Scene and move take one for each particle as "
            + PER_PARTICLE[key]
        )
    if key == "colors" and not isinstance(value, Mapping) and "=" not in str(value):
        raise InputError(
            'the setting colors takes a dict by type; for one colour, give style="all: color=red"'
        )
    if key == "size":
        return [text_of(key, value).replace(",", "x")]
    if key == "key":
        return [spaced(key, item) for item in listed(value)]
    if key != "style":
        return [text_of(key, value)]
    rules = []
    for item in listed(value):
        if isinstance(item, Mapping):
            rules += [f"{selection}: {spaced(key, look)}" for selection, look in item.items()]
        else:
            rules.append(word_of(key, item))
    return rules


def flags_of(keywords: Keywords) -> Flags:
    keys = sorted(keywords.keys() & TABLE.keys())
    return [(key, text) for key in keys for text in texts_of(key, keywords[key])]
