"""scikit-build-core, and then auditwheel, so that every wheel carries its libraries."""

import subprocess
import sys
import tempfile
from pathlib import Path

from scikit_build_core import build
from scikit_build_core.build import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]

# Only the viewer needs these, and they must be the ones that go with the system's driver.
OPENGL = ["libGL.so.1", "libGLX.so.0", "libOpenGL.so.0"]


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, list[str] | str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            plain = Path(scratch, build.build_wheel(scratch, config_settings, metadata_directory))
        except SystemExit:
            subprocess.run(["bash", "scripts/install-packages", "--explain"], check=False)
            raise
        repaired = Path(scratch, "repaired")
        excluded = [f"--exclude={library}" for library in OPENGL]
        command = [sys.executable, "-m", "auditwheel", "repair", "-w", str(repaired), *excluded]
        subprocess.run([*command, str(plain)], check=True)
        (wheel,) = repaired.iterdir()
        Path(wheel_directory).mkdir(parents=True, exist_ok=True)
        Path(wheel_directory, wheel.name).write_bytes(wheel.read_bytes())
        return wheel.name
