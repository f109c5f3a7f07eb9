import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import spherelab

SMALL = {"size": (48, 32), "samples": 2}


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def small():
    return dict(SMALL)


@pytest.fixture
def centers():
    return np.random.default_rng(0).uniform(0, 10, (60, 3)).astype(np.float32)


@pytest.fixture
def command():
    """Runs the installed command, and gives its JSON."""

    def run(*words):
        program = Path(sys.executable).with_name("spherelab")
        done = subprocess.run([program, *words, "--json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def hash_of(command):
    """Of the command's small picture."""
    flags = ("--size=48x32", "--samples=2", "--backend=cpu", "-o", "out.png")
    return lambda *words: command("render", *flags, *words)["hash"]


@pytest.fixture
def table():
    """Writes centres and further columns as table.csv."""

    def write(centers, **columns):
        columns = {**dict(zip("xyz", np.asarray(centers, float).T, strict=True)), **columns}
        rows = zip(*(np.asarray(column).tolist() for column in columns.values()), strict=True)
        Path("table.csv").write_text("\n".join(",".join(map(str, row)) for row in [columns, *rows]))
        return "table.csv"

    return write


@pytest.fixture
def run_file():
    """A trajectory of five frames, which spreads and speeds up."""
    lines = []
    for frame in range(5):
        lines += ["3", "Properties=species:S:1:pos:R:3:heat:R:1"]
        lines += [f"Ar {i * (2 + frame)} {i % 2} {frame} {i * frame + 0.5}" for i in range(3)]
    Path("run.xyz").write_text("\n".join(lines) + "\n")
    return "run.xyz"


@pytest.fixture(scope="session")
def gpu():
    if "nvrtc" not in spherelab.backends():
        (pytest.fail if os.environ.get("SPHERELAB_REQUIRE_GPU") else pytest.skip)("there is no GPU")
