import sys
import warnings
from collections.abc import Iterable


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


def error_with(code: int, message: str) -> Error:
    kinds = (InputError, UnavailableError, BuildError, DeviceError)
    return next(kind for kind in kinds if kind.code == code)(message)


def warn_of(notes: Iterable[str]) -> None:
    """Each note points at the user's own line."""
    for note in notes:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == "spherelab":
            level, frame = level + 1, frame.f_back
        warnings.warn(note, Note, stacklevel=level)
