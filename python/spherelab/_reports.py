"""`diff` and `bench`."""

import json
import operator
import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _core
from ._errors import BuildError, InputError
from ._picture import Picture
from ._progress import Progress, reporting
from ._scene import Scene, load
from ._settings import assignments, listed, text_of, word_of

Name = str | os.PathLike[str]


class Report(dict[str, Any]):
    """The JSON that the command prints, as a dict whose keys are also attributes.

    `print(report)` gives the command's table.
    """

    __module__ = "spherelab"
    _text = ""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f'the report has no "{name}", only {", ".join(self)}')
        return self[name]

    def __str__(self) -> str:
        return self._text or repr(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))


def report_of(texts: _core.ReportTexts) -> Report:
    report: Report = json.loads(texts.json, object_hook=Report)
    report._text = texts.text.rstrip("\n")
    return report


def scene_of(subject: Scene | Name, settings: dict[str, Any]) -> Scene:
    if "backend" in settings:
        raise InputError('name the variants as backends=["aot", "nvrtc"]')
    return subject if isinstance(subject, Scene) else load(subject, **settings)


def variants_of(backends: str | Sequence[str] | None) -> list[str]:
    """A string may list several, as --backend does."""
    if isinstance(backends, str):
        return [text.strip() for text in re.split(r"(?<!\\),", backends)]
    return [word_of("a backend", backend) for backend in listed(backends)]


def pixel_of(pixel: Any) -> tuple[int, int] | None:
    if pixel is None:
        return None
    try:
        x, y = map(operator.index, pixel)
    except (TypeError, ValueError):
        x = y = -1
    if not (0 <= x < 2**31 and 0 <= y < 2**31):
        raise InputError(f"pixel must be (x, y), from the top left, not {pixel!r}")
    return x, y


def diff_with_files(sides: list[Picture | Name], request: _core.DiffRequest) -> _core.ReportTexts:
    """A picture is saved as the file beside it was, so that both have the same rounding."""
    suffix = next(Path(side).suffix for side in sides if not isinstance(side, Picture))
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch, "picture" + suffix)
        for side in sides:
            if isinstance(side, Picture):
                side.save(saved)
        first, second = (
            word_of("an image", saved if isinstance(it, Picture) else it) for it in sides
        )
        return _core.diff_image_files(first, second, request)


def diff_two(
    reference: Any, other: Any, request: _core.DiffRequest, needs_scene: bool, progress: Progress
) -> _core.ReportTexts:
    for side in (reference, other):
        if not isinstance(side, Picture | str | os.PathLike):
            raise InputError(f"diff takes two pictures or image files, not {type(side).__name__}")
    if not (isinstance(reference, Picture) and isinstance(other, Picture)):
        return diff_with_files([reference, other], request)
    sides = (reference._rendering, other._rendering)
    if not needs_scene:
        with reporting(progress):
            return _core.diff_pictures(*sides, request)
    scene = reference._scene()
    if scene is None:
        raise InputError("to explain a difference takes the pictures' scene, which is gone")
    return scene._call(lambda: scene._core.explain(*sides, request), progress)


def diff(
    reference: Picture | Scene | Name,
    other: Picture | Name | None = None,
    *,
    backends: str | Sequence[str] | None = None,
    tolerance: float | str = 0,
    explain: bool = False,
    pixel: tuple[int, int] | None = None,
    output: Name | None = None,
    overlay: str = "heat",
    progress: Progress = None,
    **settings: Any,
) -> Report:
    """Says whether two pictures differ, or the pictures that several backends make of a scene.

    `diff(picture, other)` gives one result, with `differing`, `max_ulp`, `flip` and more. Either
    side may be an image file. `diff(scene, backends=[...])` gives one in `results` for each backend
    after the first; by default it tries all that work here. Both have `identical`.

    Args:
        tolerance: What still counts as the same, such as 1e-4 or "4ulp".
        explain: Adds `causes`, the `lines` of source to blame, and a `replay` of the worst pixel.
            Two pictures must be of one scene as it is now, with the same settings.
        pixel: Replays this (x, y).
        output: A PNG file for the `overlay`: "heat", "mask", "signed", "flip" or "relative".
        settings: For a scene, as for `Scene.render`.
    """
    request = _core.DiffRequest(
        text_of("tolerance", tolerance),
        bool(explain),
        pixel_of(pixel),
        "" if output is None else word_of("output", output),
        word_of("overlay", overlay),
    )
    if other is None:
        if isinstance(reference, Picture):
            raise InputError("name a second picture to compare it with")
        scene, variants = scene_of(reference, settings), variants_of(backends)
        return report_of(
            scene._with(settings, lambda: scene._core.diff(variants, request), progress)
        )
    for name in [*settings, *([] if backends is None else ["backends"])]:
        raise InputError(f"{name} is for a scene, and these are two pictures")
    whole = report_of(diff_two(reference, other, request, explain or pixel is not None, progress))
    (result,) = whole.results
    if result.get("failed"):
        raise BuildError(result.reason)
    report = Report(result, reference=whole.reference, identical=whole.identical, notes=whole.notes)
    report._text = str(whole)
    return report


def bench(
    scene: Scene | Name,
    backends: str | Sequence[str] | None = None,
    *,
    seconds: float = 2,
    sweep: Mapping[str, Sequence[Any]] | None = None,
    tune: bool = False,
    tolerance: float | str = 0,
    flush_l2: bool = False,
    baseline: Name | None = None,
    progress: Progress = None,
    **settings: Any,
) -> Report:
    """Times backends on a scene. `results` has a row for each, with `kernel_ms.median` and more.

    Args:
        backends: The first is the reference. By default, all that work here.
        seconds: The most kernel time that is spent on one row.
        sweep: Variant options and the values to try, such as {"block": ["8x8", "16x8"]}.
        tune: Searches for the fastest variant whose picture is within `tolerance`, as `best`.
        flush_l2: Empties the GPU's L2 cache before each timed frame.
        baseline: A file with the JSON of an earlier report, to compare with.
        settings: As for `Scene.render`.
    """
    if not isinstance(seconds, int | float):
        raise InputError(f"seconds must be a number, not {seconds!r}")
    if not isinstance(sweep, Mapping | None):
        raise InputError('sweep must be a dict, such as {"block": ["8x8", "16x8"]}')
    request = _core.BenchRequest(
        float(seconds),
        assignments("sweep", sweep or {}),
        bool(tune),
        text_of("tolerance", tolerance),
        bool(flush_l2),
        "" if baseline is None else word_of("baseline", baseline),
    )
    timed, variants = scene_of(scene, settings), variants_of(backends)
    return report_of(timed._with(settings, lambda: timed._core.bench(variants, request), progress))
