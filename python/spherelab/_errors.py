import re
import sys
import warnings
from collections.abc import Iterable

from . import _core

SETTING_KEYS = frozenset(setting.key for setting in _core.known_settings())


class Error(Exception):
    """Any failure of spherelab's. `code` is what the command would exit with."""

    __module__ = "spherelab"
    code: int


class InputError(Error, ValueError, TypeError):
    """An array, a setting or a file is wrong, or a file cannot be written."""

    __module__ = "spherelab"
    code = 2


class UnavailableError(Error):
    """The backend or the denoiser does not work on this machine."""

    __module__ = "spherelab"
    code = 3


class BuildError(Error):
    """A kernel or shader did not compile, link or load."""

    __module__ = "spherelab"
    code = 4


class DeviceError(Error):
    """The device faulted or ran out of memory."""

    __module__ = "spherelab"
    code = 5


class Note(UserWarning):
    """A guess about the data, a setting that has no effect, or a compiler's warning."""

    __module__ = "spherelab"


def in_keywords(message: str) -> str:
    """The library names a setting by its flag."""

    def keyword(found: re.Match[str]) -> str:
        key = (found["flag"] or "").replace("-", "_")
        if key not in SETTING_KEYS:
            return found[0]
        value = found["value"]
        if value is None:
            return f"`{key}`"
        is_literal = re.fullmatch(r"[-\d.]+|true|false", value)
        return f"`{key}={value.capitalize() if is_literal else repr(value)}`"

    flag = r"(?<![^\s(])--(?P<flag>[a-z][a-z-]*)(?:=(?P<value>[^\s;)]*[^\s;,)]))?(?![^\s;:,)])"
    # A file's name, a quotation, and the lines that show an expression are the user's, and stay.
    users_text = r'^[^:]*\.\w+:|"[^"]*"|\n.*'
    return re.sub(f"{users_text}|{flag}", keyword, message)


def error_with(code: int, message: str) -> Error:
    kinds = (InputError, UnavailableError, BuildError, DeviceError)
    kind = next(kind for kind in kinds if kind.code == code)
    return kind(message if kind is BuildError else in_keywords(message))


def warn_of(notes: Iterable[str]) -> None:
    """Each note points at the user's own line."""
    for note in notes:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == "spherelab":
            level, frame = level + 1, frame.f_back
        warnings.warn(in_keywords(note), Note, stacklevel=level)
