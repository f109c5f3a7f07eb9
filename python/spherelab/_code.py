"""Users' kernels and shaders, as files or as source."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from . import _core
from ._settings import Keywords, listed, text_of, word_of


class Code(NamedTuple):
    kernel: str = ""
    shader: str = ""
    launch: str = ""
    links: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    include_folders: tuple[str, ...] = ()


written = lru_cache(maxsize=256)(_core.file_with_source)


def file_of(key: str, value: Any) -> str:
    """A string with a line break or a brace in it is source. Any other is a file's name."""
    if value is None:
        return ""
    text = word_of(key, value)
    if not isinstance(value, str) or not ("\n" in text or "{" in text):
        return text
    is_ptx = any(line.lstrip().startswith(".target ") for line in text.splitlines())
    name = key + (".toml" if key == "launch" else ".ptx" if is_ptx else ".cu")
    path = written(text, name)
    # Someone may have emptied the cache since.
    return path if Path(path).exists() else _core.file_with_source(text, name)


def defines_of(value: Any) -> tuple[str, ...]:
    if not isinstance(value, Mapping):
        return tuple(word_of("define", macro) for macro in listed(value))
    # The preprocessor's truth is 1.
    return tuple(
        f"{name}={text_of('define', int(text) if isinstance(text, bool) else text)}"
        for name, text in value.items()
    )


def code_of(keywords: Keywords) -> Code:
    return Code(
        kernel=file_of("kernel", keywords.get("kernel")),
        shader=file_of("shader", keywords.get("shader")),
        launch=file_of("launch", keywords.get("launch")),
        links=tuple(file_of("link", link) for link in listed(keywords.get("link"))),
        defines=defines_of(keywords.get("define")),
        include_folders=tuple(word_of("include", it) for it in listed(keywords.get("include"))),
    )
