"""From any library's arrays to NumPy's, with errors that name the argument."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

# DLPack's kinds of device.
CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13
FOREIGN_ERRORS = (BufferError, RuntimeError, TypeError, ValueError)


def detached(value: Any) -> Any:
    """PyTorch exports no tensor that has a gradient."""
    return value.detach() if getattr(value, "requires_grad", False) else value


def is_on_gpu(name: str, value: Any) -> bool:
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack_device__"):
        return False
    try:
        kind = int(value.__dlpack_device__()[0])
    except FOREIGN_ERRORS as error:
        raise InputError(f"{name} is on no device that can be read: {error}") from error
    if kind not in (CPU, CUDA, CUDA_HOST, CUDA_MANAGED):
        raise InputError(f"{name} must be on the CPU or an NVIDIA GPU, not DLPack device {kind}")
    return kind in (CUDA, CUDA_MANAGED)


def on_host(name: str, value: Any) -> NDArray[Any]:
    value = detached(value)
    if is_on_gpu(name, value):
        # PyTorch and CuPy will not copy unless they are asked to.
        fetch = getattr(value, "cpu", None) or getattr(value, "get", None)
        value = fetch() if fetch else value
    try:
        if np.ma.is_masked(value):
            value = np.where(value.mask, np.array(None), value.data)
        return np.asarray(value)
    except FOREIGN_ERRORS as error:
        raise InputError(f"{name} cannot be made an array: {error}") from error


def has_words(array: NDArray[Any]) -> bool:
    if array.dtype.kind == "O":
        return any(isinstance(item, str | bytes) for item in array.flat)
    return array.dtype.kind in "UST"


def numbers_of(name: str, value: Any) -> NDArray[Any]:
    """Real numbers. A missing one is NaN."""
    array = on_host(name, value)
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind != "O" or has_words(array):
        kind = "text" if has_words(array) else array.dtype
        raise InputError(f"{name} must be real numbers, not {kind}")
    try:
        return array.astype(np.float64)
    except FOREIGN_ERRORS as error:
        raise InputError(f"{name} must be real numbers: {error}") from error


def flat_floats(array: NDArray[Any]) -> NDArray[np.float32]:
    with np.errstate(over="ignore"):  # The library refuses infinities, and says where they are.
        return np.ascontiguousarray(array, np.float32).reshape(-1)


def refuse_shape(name: str, expected: str, shape: Any, hint: str = "") -> InputError:
    return InputError(f"{name} must have the shape {expected}, not {tuple(shape)}{hint}")


def label_of(item: object) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="surrogateescape")
    if isinstance(item, float):
        return "" if np.isnan(item) else repr(float(item)).removesuffix(".0")
    return "" if item is None else str(item)


def words_of(name: str, value: Any) -> tuple[list[str], NDArray[np.uint32]]:
    """Each different word once, and which of them each particle has."""
    array = on_host(name, value)
    if array.ndim != 1:
        raise refuse_shape(name, "(N,)", array.shape)
    if array.dtype.kind == "O":
        array = np.array([label_of(item) for item in array], str)
    if array.dtype.kind not in "biufUST":
        raise InputError(f"{name} must be words or numbers, not {array.dtype}")
    words, indices = np.unique(array, return_inverse=True)
    return [label_of(word) for word in words.tolist()], indices.astype(np.uint32)
