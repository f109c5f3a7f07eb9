from __future__ import annotations

import numbers
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn, TypeVar

import numpy as np

from . import _core
from ._adapters import particles_in
from ._code import Code, code_of
from ._errors import InputError, warn_of
from ._materials import Materials
from ._particles import Particles, columns_of
from ._picture import Picture
from ._progress import Progress, reporting
from ._settings import Flags, Keywords, flags_of, listed, merged, path_of, word_of

Result = TypeVar("Result")


def setting_in(name: str, value: object) -> str | None:
    """Some arguments take an array, or else are a setting. This gives its key if it is one."""
    if not isinstance(value, bool | np.bool_ if name in ("bonds", "cell") else Mapping):
        return None
    return "radius" if name == "radii" else name


def particles_from(source: Any, columns: Any, **given: Any) -> Particles:
    particles = particles_in(source)
    particles.columns |= columns_of(columns)
    if given["bonds"] is not None:
        particles.has_more_bonds = False
    return replace(particles, **{name: it for name, it in given.items() if it is not None})


class Scene:
    """Particles, a camera and settings. It keeps kernels and GPU memory from picture to picture.

    Args:
        centers: Shape (N, 3), from NumPy, CuPy, PyTorch or JAX, or a list. Or else an ASE `Atoms`,
            or an MDAnalysis group or universe, which bring their own types, columns and cell.
        radii: One number, one for each particle, or a dict by type. By default the elements' radii,
            or half of the usual distance between neighbours.
        colors: One colour or one for each particle: linear RGB from 0 to 1, sRGB as uint8, or names
            such as "teal" and "#e69f00". A dict gives colours to types.
        types: A word or a number for each particle. Symbols such as "Fe" are elements.
        columns: Named arrays, for `color_by`, `select` and `style`. "velocity" also gives "speed".
        bonds: Pairs of indices, which are drawn as ball and stick. True finds them by distance.
        materials: A `Material` or a name such as "metal"; one for each particle; or a dict by type.
        cell: The box, which is outlined: three lengths, three edges, or edges and then an origin.
        device: Which GPU renders. By default that of `centers`, or else the first.
        settings: Any that `spherelab.settings()` lists.

    The arrays are copied. Calls from several threads take turns.
    """

    __module__ = "spherelab"

    def __init__(
        self,
        centers: Any,
        radii: Any = None,
        colors: Any = None,
        *,
        types: Any = None,
        columns: Any = None,
        bonds: Any = None,
        materials: Materials | None = None,
        cell: Any = None,
        device: int | None = None,
        **settings: Any,
    ) -> None:
        given = {"radii": radii, "colors": colors, "types": types, "bonds": bonds, "cell": cell}
        for name, value in given.items():
            if key := setting_in(name, value):
                settings[key], given[name] = value, None
            elif value is not None and name in ("bonds", "cell"):
                settings[name] = True
        particles = particles_from(centers, columns, materials=materials, **given)
        if particles.centers is None:
            raise InputError("centers must be an array of shape (N, 3), not None")
        arrays = particles.arrays()
        self._open(lambda flags: _core.scene_from_arrays(arrays, flags), settings, device, None)

    def _open(
        self,
        make: Callable[[Flags], _core.SphereScene],
        settings: Keywords,
        device: int | None,
        progress: Progress,
    ) -> None:
        if device is not None and not (isinstance(device, numbers.Integral) and 0 <= device < 9999):
            raise InputError(f"device must be the number of a GPU, not {device!r}")
        self._lock = threading.RLock()
        self._is_busy = False
        self._settings = merged({}, settings)
        self._flags: Flags | None = flags_of(self._settings)  # Those that the core has.
        self._code = Code()
        self._movie: object = None  # The one that the core is in the middle of.
        with reporting(progress):
            self._core = make(self._flags)
        if device is not None:
            self._core.use_gpu(int(device))
        self._call(lambda: self._apply(self._settings))

    def _call(self, work: Callable[[], Result], progress: Progress = None) -> Result:
        with self._lock:
            if self._is_busy:
                raise InputError("a scene cannot be used from its own progress function")
            self._is_busy = True
            try:
                with reporting(progress):
                    result = work()
                notes = self._core.take_notes()
            finally:
                self._is_busy = False
        warn_of(notes)
        return result

    def _apply(self, settings: Keywords) -> None:
        flags, code = flags_of(settings), code_of(settings)
        if flags != self._flags:
            self._core.configure(flags)
            self._flags, self._movie = flags, None
        if code != self._code:
            self._core.use_code(_core.UserCodeFiles(*code))
            self._code, self._movie = code, None

    def _with(self, settings: Keywords, work: Callable[[], Result], progress: Progress) -> Result:
        """Does `work` with those settings over the scene's own."""

        def configured() -> Result:
            self._apply(merged(self._settings, settings))
            return work()

        return self._call(configured, progress)

    def _render(self, backend: str | None) -> Picture:
        variant = self._settings.get("backend", "auto") if backend is None else backend
        return Picture(self._core.render_in_place(word_of("backend", variant)), self)

    def render(
        self, backend: str | None = None, *, progress: Progress = None, **settings: Any
    ) -> Picture:
        """Renders a picture, with `settings` over the scene's own for this picture only.

        Args:
            backend: A variant, such as "cpu" or "nvrtc:math=fast". By default "auto".
            progress: True or False shows or hides a bar. By default a terminal or a notebook gets
                one after a second. A function gets the task and the fraction that is done.
        """
        return self._with(settings, lambda: self._render(backend), progress)

    def movie(
        self,
        frames: slice | range | None = None,
        backend: str | None = None,
        *,
        progress: Progress = None,
        **settings: Any,
    ) -> Iterator[Picture]:
        """Renders a file's frames one by one, with one camera and one colour range for them all.

        `frames` is a slice or a range; by default all. Camera keys (`key=`) move the camera. Over a
        scene of one frame they make a movie by themselves, as `movie(range(60), key=[...])` does.
        """
        if not isinstance(frames, slice | range | None):
            raise InputError(f"frames must be a slice or a range, not {frames!r}")
        everything = merged(self._settings, settings)
        count = self._with(settings, self._core.movie_length, progress)
        if count == 1 and frames is None:
            warn_of(
                ["the scene has one frame; to film a simulation, call move and render in a loop"]
            )
        elif count > self.frame_count and isinstance(frames, range) and frames:
            count = max(frames) + 1  # Only the camera moves, so any length will do.
        chosen = frames if isinstance(frames, range) else range(count)[frames or slice(None)]
        if not chosen or min(chosen[0], chosen[-1]) < 0 or max(chosen[0], chosen[-1]) >= count:
            raise InputError(f"frames is {frames}, but the scene has frames 0 to {count - 1}")
        token = object()

        def picture_of(frame: int) -> Picture:
            # Between two frames the caller may have used the scene for something else.
            if self._movie is not token:
                self._apply(everything)
                self._flags = None
                self._core.begin_movie(*sorted((chosen[0], chosen[-1])))
                self._movie = token
            if count > 1:
                self._core.set("frame", str(frame))
            return self._render(backend)

        return (self._call(partial(picture_of, frame), progress) for frame in chosen)

    def set(self, **settings: Any) -> None:
        """Changes settings for all later pictures. None takes one away."""

        def change() -> None:
            wanted = merged(self._settings, settings)
            self._apply(wanted)
            self._settings = wanted

        self._call(change)

    def move(
        self,
        centers: Any = None,
        radii: Any = None,
        colors: Any = None,
        *,
        types: Any = None,
        columns: Any = None,
        bonds: Any = None,
        materials: Materials | None = None,
        cell: Any = None,
    ) -> None:
        """Gives the particles new centres, or any of the other arrays that `Scene` takes.

        Centres on the GPU stay there, unless other arrays come with them or the style depends on
        positions. It waits for the work that writes them, and is done with them on return. The
        camera stays where the first picture framed it. A failure leaves the scene as it was.
        """
        given = {"radii": radii, "colors": colors, "types": types, "bonds": bonds, "cell": cell}
        for name, value in given.items():
            if key := setting_in(name, value):
                raise InputError(f"{key}={value!r} is a setting; give it to set or render")
        arrays = particles_from(centers, columns, materials=materials, **given).arrays()

        def update() -> None:
            self._core.update(arrays)
            self._movie = None

        self._call(update)

    def reframe(self) -> None:
        """Frames the particles where they are now."""

        def frame_anew() -> None:
            self._core.reframe()
            self._movie = None

        self._call(frame_anew)

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of those that were given to the constructor and to `set`."""
        return dict(self._settings)

    @property
    def columns(self) -> list[str]:
        """The names that `color_by`, `select` and `style` can use."""
        return self._call(self._core.column_names)

    @property
    def frame_count(self) -> int:
        """How many frames there are. The first time, this reads through the files."""
        return self._call(self._core.frame_count)

    def __len__(self) -> int:
        """How many particles `move` takes: with hidden ones, and without periodic copies."""
        return self._call(self._core.particle_count)

    def __reduce__(self) -> NoReturn:
        raise InputError("a scene cannot be copied or pickled; make another from the same data")

    def __repr__(self) -> str:
        return f"<spherelab.Scene of {len(self):,} particles>"


def load(
    name: str | os.PathLike[str] | Any,
    *more: str | os.PathLike[str],
    device: int | None = None,
    progress: Progress = None,
    **settings: Any,
) -> Scene:
    """Reads a data file, a scene file, or a built-in scene such as "weekend".

    Several files, a list of them, or a name with `*` or `%d` are a series of frames. One of them
    may be the topology of the rest, as in `load("md.gro", "md.xtc")`. `frame=` picks a frame.
    """
    if not isinstance(name, str | bytes | os.PathLike | list | tuple | Iterator):
        raise InputError(f"load takes files; for {type(name).__name__}, use spherelab.Scene")
    names = [path_of("a file's name", item) for item in (*listed(name), *more)]
    scene = Scene.__new__(Scene)
    scene._open(lambda flags: _core.open_scene(names, flags), settings, device, progress)
    return scene
